"""The `id` column of an exported sheet, by which an edited row finds its record again.

A stamp names the record and sums up what the row held when it was exported. So a row that nobody touched
never undoes a later edit in Lexwright, and a row edited on both sides is refused.
"""

import re
from collections.abc import Iterator
from hashlib import blake2s
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet

from lexicon.bulk import chunks
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.models import Language
from lexicon.transfer.importing import ImportRun

R = TypeVar("R")

_STAMP = re.compile(r"r([0-9]{1,18})x([0-9a-f]{6})([0-9a-f]{8})")


class Edit(NamedTuple, Generic[R]):
    """An edited row. `pk` is None where its id was copied from another row, which makes it a new one."""

    line: int
    pk: int | None
    checksum: str
    row: R


class Stamps(Generic[R]):
    def __init__(self, language: Language) -> None:
        first = language.changes.order_by("pk").values_list("at", flat=True).first()
        # Sets this language apart from any other, here or in another installation.
        self._owner = _sum((language.pk, first and first.timestamp()))[:6]
        self._seen: set[int] = set()
        self._edits: list[Edit[R]] = []

    def make(self, pk: int, values: object) -> str:
        return f"r{pk}x{self._owner}{_sum(values)}"

    def claim(self, stamp: str, line: int, values: object, row: R) -> bool:
        """Whether the row stands for a record of this language. If it was edited, `edits` will give it."""
        match = _STAMP.fullmatch(stamp.lower())
        if match is None or match[2] != self._owner:
            return False
        if match[3] == _sum(values):
            self._seen.add(int(match[1]))
        else:
            self._edits.append(Edit(line, int(match[1]), match[3], row))
        return True

    def report_missing(self, run: ImportRun, records: QuerySet[Any]) -> None:
        """Tell of unedited rows whose records are gone. They are not brought back unasked."""
        found = sum(records.filter(pk__in=pks).count() for pks in chunks(self._seen))
        if missing := len(self._seen) - found:
            run.note(
                f"rows passed over, as their records were deleted or replaced after the export: {missing:,}. "
                "To add them again, empty their ids."
            )

    def edits(self) -> Iterator[Edit[R]]:
        for edit in self._edits:
            yield edit._replace(pk=None) if edit.pk in self._seen else edit
            self._seen.add(edit.pk or 0)


def require_unchanged(edit: Edit[R], stored_values: object, name: str) -> None:
    """`stored_values` is None for a record that is gone."""
    if _sum(stored_values) != edit.checksum:
        raise Refusal(
            f"{quoted(name)} was edited in the sheet, but has also been changed or deleted in Lexwright "
            "since the export. Export again, or empty the row's id to add it as new."
        )


def _sum(values: object) -> str:
    return blake2s(repr(values).encode(), digest_size=4).hexdigest()
