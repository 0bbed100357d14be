"""Freezing releases."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.contrib.auth.models import User
from django.utils.module_loading import import_string

from lexicon.errors import Refusal
from lexicon.locks import locked
from lexicon.models import Language, Release, Role
from lexicon.packing import pack
from lexicon.progress import Progress, as_stage, silent
from lexicon.roles import require
from lexicon.snapshots import snapshot
from lexicon.transfer.exporting import export
from lexicon.transfer.registry import exporters
from lexicon.validation import ADVICE, Finding, validate

MAX_NOTES_LENGTH = 10_000
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,59}")
_LISTED = 20


class Blocked(Refusal):
    """The lexicon has errors, which `findings` lists."""

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings
        more = [f"and {len(findings) - _LISTED:,} more"] if len(findings) > _LISTED else []
        listed = map(str, findings[:_LISTED])
        super().__init__("\n".join(["Errors block the release.", *listed, *more, ADVICE]))


def existing_release(language: Language, name: str) -> Release:
    if _NAME.fullmatch(name) and (release := language.releases.filter(name__iexact=name).first()):
        return release
    names = ", ".join(language.releases.values_list("name", flat=True)[:_LISTED]) or "none yet"
    raise Refusal(f"{language} has no release “{name}”. Its releases: {names}.")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Refusal(
            "A release's name has up to 60 letters, digits, dots, hyphens and underscores, as in 2027.1."
        )


def freeze(
    language: Language, user: User | None, name: str, notes: str = "", progress: Progress = silent
) -> Release:
    """Store the exports as they stand, or raise Blocked if validation finds an error."""
    with drafted(language, user, name, notes, progress) as store:
        return store()


@contextmanager
def drafted(
    language: Language, user: User | None, name: str, notes: str, progress: Progress
) -> Iterator[Callable[[], Release]]:
    """Check and export one moment's lexicon with no lock held, and give the function that stores it."""
    require(user, language, Role.MANAGER)
    check_name(name)
    if len(notes) > MAX_NOTES_LENGTH:
        raise Refusal(f"A release's notes may have at most {MAX_NOTES_LENGTH:,} characters.")
    _require_free(language, name)
    with ExitStack() as files:
        with snapshot():
            if errors := [finding for finding in validate(language, progress) if finding.severity == "error"]:
                raise Blocked(errors)
            entry_count, exports = language.entries.count(), []
            for format in released_formats(language):
                result = export(language, None, format, progress=as_stage(f"Freezing {format}", progress))
                exports.append((format, files.enter_context(pack(result.stream())), result.omissions()))

        def store() -> Release:
            with locked(language, "Storing a release"):
                _require_free(language, name)
                release = language.releases.create(name=name, notes=notes, user=user, entry_count=entry_count)
                for format, packed, omissions in exports:
                    release.files.create(
                        format=format, omissions=omissions, size=packed.size, sha256=packed.sha256
                    ).write(packed)
            return release

        yield store


def _require_free(language: Language, name: str) -> None:
    if language.releases.filter(name__iexact=name).exists():
        raise Refusal(
            f"There is already a release “{name}”, and a release never changes. Choose another name."
        )


def released_formats(language: Language) -> list[str]:
    return [it.name for it in exporters().values() if it.released and import_string(it.released)(language)]
