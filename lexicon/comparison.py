"""What differs between two releases, or between one and the lexicon as it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import unified_diff
from itertools import zip_longest

from django.contrib.auth.models import User

from lexicon.errors import Refusal
from lexicon.formats.patch import unified_patch
from lexicon.formats.problems import Problems
from lexicon.formats.tdl import read_entries
from lexicon.models import Language, Release, Role
from lexicon.progress import Progress, as_stage, silent
from lexicon.releases import released_formats
from lexicon.roles import require
from lexicon.text import fold
from lexicon.transfer.exporting import export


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
    """Forms are given as lemma, form and features. `lexicons` are the two TDL exports."""

    added: list[EntryDifference]
    removed: list[EntryDifference]
    changed: list[EntryDifference]
    forms_added: list[list[str]]
    forms_removed: list[list[str]]
    lexicons: list[bytes] = field(repr=False)

    def patch(self) -> bytes:
        return _patch(self.lexicons)

    @property
    def summary(self) -> str:
        return (
            f"Entries: {len(self.added):,} added, {len(self.removed):,} removed, "
            f"{len(self.changed):,} changed. "
            f"Forms: {len(self.forms_added):,} added, {len(self.forms_removed):,} removed. "
            "Not compared: glosses, comments, defective cells, bare lexemes and the profile."
        )


def compare(
    user: User | None, old: Release, new: Release | None = None, progress: Progress = silent
) -> Comparison:
    language = old.language
    progress("Comparing entries", 0)
    texts = _lexicons(user, old, new)
    before, after = map(_entries, texts) if texts[0] != texts[1] else ({}, {})
    of_forms = as_stage("Comparing forms", progress)
    removed, added = _unshared(*(_lines(_blocks(language, it, "unimorph", of_forms)) for it in (old, new)))
    return Comparison(
        added=[EntryDifference(name, "", text) for key, (name, text) in after.items() if key not in before],
        removed=[EntryDifference(name, text, "") for key, (name, text) in before.items() if key not in after],
        changed=[
            EntryDifference(name, before[key][1], text)
            for key, (name, text) in after.items()
            if key in before and before[key][1] != text
        ],
        forms_added=[line.decode().split("\t") for line in added],
        forms_removed=[line.decode().split("\t") for line in removed],
        lexicons=texts,
    )


def patch(user: User | None, old: Release, new: Release | None = None) -> bytes:
    """What turns the old TDL export into the new one."""
    return _patch(_lexicons(user, old, new))


def _patch(lexicons: list[bytes]) -> bytes:
    return b"".join(unified_patch("lexicon.tdl", *lexicons))


def _lexicons(user: User | None, old: Release, new: Release | None) -> list[bytes]:
    require(user, old.language, Role.VIEWER)
    if new and new.language_id != old.language_id:
        raise Refusal("Only releases of the same language can be compared.")
    return [b"".join(_blocks(old.language, release, "tdl", silent)) for release in (old, new)]


def _blocks(language: Language, release: Release | None, format: str, progress: Progress) -> Iterator[bytes]:
    held = release.files.values_list("format", flat=True) if release else released_formats(language)
    if format in held:
        yield from export(language, None, format, release=release, progress=progress).stream()


def _entries(tdl: bytes) -> dict[str, tuple[str, str]]:
    entries = read_entries([tdl.decode()], "", Problems(), [])
    return {fold(it.identifier): (it.identifier, f"{it.before}{it.tdl}{it.after}".strip()) for it in entries}


def _lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        *lines, rest = (rest + block).split(b"\n")
        yield from lines


def _unshared(old: Iterator[bytes], new: Iterator[bytes]) -> tuple[list[bytes], list[bytes]]:
    """The lines that only the old has, and those that only the new has.

    Both come in one order, so a shared line is soon crossed off and memory follows the difference.
    """
    surplus: dict[bytes, int] = {}
    for pair in zip_longest(old, new):
        if pair[0] != pair[1]:
            for line, sign in zip(pair, (-1, 1), strict=True):
                if line and (count := surplus.pop(line, 0) + sign):
                    surplus[line] = count
    ordered = sorted(surplus)
    return [line for line in ordered if surplus[line] < 0], [line for line in ordered if surplus[line] > 0]
