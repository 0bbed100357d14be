"""Keeping an imported TDL file from overwriting what was edited in Lexwright after the file was fetched.

A file does not say when that was. It was after an edit if it builds on that edit, or has a later one.
"""

import re
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from lexicon.bulk import chunks
from lexicon.formats.problems import quoted
from lexicon.formats.source import Source
from lexicon.formats.tdl import TdlEntry
from lexicon.models import Change, Entry, Origin
from lexicon.transfer.runs import ImportRun
from lexicon.transfer.superseded import PASSED_OVER, earlier_images


class StoredEntry(NamedTuple):
    pk: int
    position: int
    before: str
    tdl: str
    after: str
    created_in: int


class _Edit(NamedTuple):
    change: int
    # The definition that it replaced.
    old: str


class LocalEdits:
    def __init__(self, run: ImportRun, source: Source) -> None:
        self._run, self._source = run, source
        self._old_texts: set[str] = set()
        self._edits: dict[int, _Edit] = {}
        # The last change that the file is known to have, and its entries that differ from an edited one.
        self._fetched_after = 0
        self._disputed: list[tuple[TdlEntry, StoredEntry]] = []
        imports = self._imports = set(
            run.language.changes.filter(action=Change.Action.IMPORT).values_list("pk", flat=True)
        )
        for chunk in chunks(earlier_images(run.language, Entry)):
            now = Entry.objects.only("tdl", "origin").in_bulk({image["id"] for _, image in chunk})
            for change, image in chunk:
                entry = now.get(image["id"])
                # An edited sheet makes an entry typed. After an edited TDL file, an older one may be meant.
                if change not in imports or (entry and entry.origin == Origin.TYPED):
                    self._old_texts.add(f"{image['before']}{image['tdl']}{image['after']}".strip())
                if entry and entry.tdl != image["tdl"]:
                    self._edits.pop(entry.pk, None)
                    if change not in imports or entry.origin == Origin.TYPED:
                        self._edits[entry.pk] = _Edit(change, image["tdl"])

    def allow(self, entry: TdlEntry, stored: StoredEntry | None) -> bool:
        """Whether to store one of the file's entries. One that is only out of date is passed over."""
        text = f"{entry.before}{entry.tdl}{entry.after}".strip()
        edit = stored and self._edits.get(stored.pk)
        if stored and edit and entry.tdl == stored.tdl:
            self._fetched_after = max(self._fetched_after, edit.change)
        elif stored and stored.created_in not in self._imports:
            self._fetched_after = max(self._fetched_after, stored.created_in)
        if text in self._old_texts and not (
            stored and text == f"{stored.before}{stored.tdl}{stored.after}".strip()
        ):
            self._run.tally.add(PASSED_OVER, entry.identifier)
            return False
        if stored and edit and not _builds_on(edit.old, stored.tdl, entry.tdl):
            self._disputed.append((entry, stored))
        return True

    def report_conflicts(self) -> None:
        """Call after the last entry."""
        for entry, stored in self._disputed:
            edit = self._edits[stored.pk]
            if edit.change <= self._fetched_after:
                continue
            if self._run.options.replace:
                self._run.tally.add(
                    "Replaced by the file's text, though edited in Lexwright", entry.identifier
                )
                continue
            author = Change.objects.get(pk=edit.change).author
            self._run.problems.add(
                self._source.name,
                entry.line,
                f"{quoted(entry.identifier)} was edited both in the file and, by {author}, in Lexwright.\n"
                f"In the file:\n{entry.tdl}\nIn Lexwright:\n{stored.tdl}\n"
                "Put their edit into the file, or give the option “Replace” to take the file's.",
            )


def _builds_on(old: str, edited: str, given: str) -> bool:
    """Whether the edit lies on the shortest way from the old text to the given one."""
    first, second, third = (re.findall(r'"[^"]*"|[^\s\[\]<>,&"]+', text) for text in (old, edited, given))
    if given == old:
        return False
    return Levenshtein.distance(first, third) == Levenshtein.distance(first, second) + Levenshtein.distance(
        second, third
    )
