"""Freezing releases and comparing them."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff

from django.contrib.auth.models import User
from django.utils.module_loading import import_string

from lexicon.errors import Refusal
from lexicon.formats.problems import Problems
from lexicon.formats.tdl import read_lexicon
from lexicon.formats.tdl_text import fold
from lexicon.languages import locked
from lexicon.models import Language, Release, ReleaseFile, Role
from lexicon.progress import Progress, silent
from lexicon.roles import require
from lexicon.transfer.exporting import export
from lexicon.transfer.registry import exporters
from lexicon.validation import Finding, validate

MAX_NOTES_LENGTH = 10_000
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,59}")
_GZIP = 31
_LISTED = 20


class Blocked(Refusal):
    """The lexicon has errors, which `findings` lists."""

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings
        more = [f"and {len(findings) - _LISTED:,} more"] if len(findings) > _LISTED else []
        super().__init__("\n".join(["Errors block the release.", *map(str, findings[:_LISTED]), *more]))


@dataclass(frozen=True)
class EntryDifference:
    """`old` is empty for an entry that was added, and `new` for one that was removed."""

    identifier: str
    old: str
    new: str

    @property
    def diff(self) -> list[str]:
        """Its lines, each after a plus, a minus or a space."""
        lines = unified_diff(self.old.splitlines(), self.new.splitlines(), n=100, lineterm="")
        return [line for line in list(lines)[2:] if not line.startswith("@@")]


@dataclass(frozen=True)
class Comparison:
    """Forms are given as lemma, form and features."""

    added: list[EntryDifference]
    removed: list[EntryDifference]
    changed: list[EntryDifference]
    forms_added: list[list[str]]
    forms_removed: list[list[str]]

    @property
    def summary(self) -> str:
        return (
            f"Entries: {len(self.added):,} added, {len(self.removed):,} removed, "
            f"{len(self.changed):,} changed. "
            f"Forms: {len(self.forms_added):,} added, {len(self.forms_removed):,} removed."
        )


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
    require(user, language, Role.MANAGER)
    check_name(name)
    if len(notes) > MAX_NOTES_LENGTH:
        raise Refusal(f"A release's notes may have at most {MAX_NOTES_LENGTH:,} characters.")
    with locked(language):
        if language.releases.filter(name__iexact=name).exists():
            raise Refusal(
                f"There is already a release “{name}”, and a release never changes. Choose another name."
            )
        progress("Checking the entries", 0)
        if errors := [finding for finding in validate(language) if finding.severity == "error"]:
            raise Blocked(errors)
        release = language.releases.create(
            name=name, notes=notes, user=user, entry_count=language.entries.count()
        )
        formats = _released_formats(language)
        for done, format in enumerate(formats):
            progress("Freezing the exports", done / len(formats))
            _store(release, format)
    return release


def compare(user: User | None, old: Release, new: Release | None = None) -> Comparison:
    """What differs between two releases, or between one and the lexicon as it stands."""
    language = old.language
    require(user, language, Role.VIEWER)
    if new and new.language_id != language.pk:
        raise Refusal("Only releases of the same language can be compared.")
    before, after = _entries(language, old), _entries(language, new)
    old_forms, new_forms = set(_forms(language, old)), set(_forms(language, new))
    return Comparison(
        added=[EntryDifference(name, "", text) for key, (name, text) in after.items() if key not in before],
        removed=[EntryDifference(name, text, "") for key, (name, text) in before.items() if key not in after],
        changed=[
            EntryDifference(name, before[key][1], text)
            for key, (name, text) in after.items()
            if key in before and before[key][1] != text
        ],
        forms_added=[line.split("\t") for line in sorted(new_forms - old_forms)],
        forms_removed=[line.split("\t") for line in sorted(old_forms - new_forms)],
    )


def _released_formats(language: Language) -> list[str]:
    return [it.name for it in exporters().values() if it.released and import_string(it.released)(language)]


def _store(release: Release, format: str) -> None:
    result = export(release.language, None, format)
    digest, packer, packed, size = hashlib.sha256(), zlib.compressobj(wbits=_GZIP), bytearray(), 0
    for block in result.stream():
        digest.update(block)
        packed += packer.compress(block)
        size += len(block)
    ReleaseFile.objects.create(
        release=release,
        format=format,
        sha256=digest.hexdigest(),
        size=size,
        omissions=result.omissions(),
        gzipped=bytes(packed + packer.flush()),
    )


def _text(language: Language, release: Release | None, format: str) -> str:
    held = release.files.values_list("format", flat=True) if release else _released_formats(language)
    return (
        b"".join(export(language, None, format, release=release).stream()).decode() if format in held else ""
    )


def _entries(language: Language, release: Release | None) -> dict[str, tuple[str, str]]:
    entries = read_lexicon(_text(language, release, "tdl"), "", Problems()).entries
    return {fold(it.identifier): (it.identifier, f"{it.before}{it.tdl}{it.after}".strip()) for it in entries}


def _forms(language: Language, release: Release | None) -> Iterator[str]:
    return filter(None, _text(language, release, "unimorph").split("\n"))
