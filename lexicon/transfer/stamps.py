"""The `id` column of an exported sheet, by which an edited row finds its record again.

A stamp names the record and sums up what the row held when it was exported. So a row that nobody touched
never undoes a later edit in Lexwright, and a row edited on both sides is refused. Each gloss or note that
the row held has a sum of its own at the end.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import blake2s
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet

from lexicon.bulk import chunks
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted, refuse
from lexicon.formats.sheet import Sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey
from lexicon.models import Language
from lexicon.transfer.importing import ImportRun

R = TypeVar("R")

_STAMP = re.compile(r"r([0-9]{1,18})x([0-9a-f]{6})([0-9a-f]{8})(?:y[0-9a-f]+)?")


def stamper(language: Language) -> Callable[[int, object], str]:
    """A function from a record's id and values to its stamp."""
    owner = _owner(language)
    return lambda pk, values: f"r{pk}x{owner}{_sum(values)}"


class RemarkSums:
    """Tells which comments a row held when it was exported. Those of another language or lexeme never fit."""

    def __init__(self, language: Language) -> None:
        self._owner = _owner(language)

    def of(self, lexeme: LexemeKey, heading: str, text: str) -> str:
        return _sum((self._owner, *lexeme, heading, text))

    def as_ending(self, lexeme: LexemeKey, remarks: Mapping[str, str]) -> str:
        sums = "".join(self.of(lexeme, *remark) for remark in remarks.items())
        return sums and f"y{sums}"

    @staticmethod
    def ending_of(stamp: str) -> str:
        return stamp.lower().partition("y")[2]

    @staticmethod
    def within(ending: str) -> set[str]:
        return set(re.findall("[0-9a-f]{8}", ending))


class Edit(NamedTuple, Generic[R]):
    """An edited row. `pk` is None where its id was copied from another row, which makes it a new one."""

    line: int
    pk: int | None
    checksum: str
    row: R

    def require_unchanged(self, stored_values: object, name: str) -> None:
        """`stored_values` is None for a record that is gone."""
        if _sum(stored_values) != self.checksum:
            raise Refusal(
                f"{quoted(name)} was edited in the sheet, but has also been changed or deleted in Lexwright "
                "since the export. Export again, and repeat the edit."
            )


class StampedRows(Generic[R]):
    """The rows of a sheet that stand for records of this language."""

    def __init__(self, run: ImportRun, sheet: Sheet, exported_columns: Iterable[str]) -> None:
        self._run, self._sheet, self._owner = run, sheet, _owner(run.language)
        self._lacking = [column for column in exported_columns if column not in sheet.columns]
        self._untouched = Spool[int]()
        self._edits: list[Edit[R]] = []

    def claim(self, stamp: str, line: int, values: object, row: R) -> bool:
        """Whether the row is one of them. If it was edited, `edits` will give it."""
        match = _STAMP.fullmatch(stamp.lower())
        if match is None or match[2] != self._owner:
            return False
        if match[3] == _sum(values):
            self._untouched.append(int(match[1]))
        elif self._lacking:
            fault = (
                f"the column {quoted(self._lacking[0])} of the export is gone, so edits cannot be told apart"
            )
            refuse(self._sheet.name, self._sheet.header_line, f"{fault}. Put it back, or delete “id” too.")
        else:
            self._edits.append(Edit(line, int(match[1]), match[3], row))
        return True

    def edits(self, records: QuerySet[Any]) -> Iterator[Edit[R]]:
        """Call after the last row. An unedited row whose record is gone is reported, not brought back."""
        edited, seen, missing = {edit.pk for edit in self._edits}, set[int | None](), 0
        for pks in map(set, chunks(self._untouched)):
            missing += len(pks) - records.filter(pk__in=pks).count()
            seen |= pks & edited
        if missing:
            self._run.note(
                f"rows passed over, as their records were deleted or replaced after the export: {missing:,}."
            )
        for done, edit in enumerate(self._edits):
            self._run.advance(done / len(self._edits))
            yield edit._replace(pk=None) if edit.pk in seen else edit
            seen.add(edit.pk)


def _owner(language: Language) -> str:
    """Sets this language apart from any other, here or in another installation."""
    first = language.changes.order_by("pk").values_list("at", flat=True).first()
    return _sum((language.pk, first and first.timestamp()))[:6]


def _sum(values: object) -> str:
    return blake2s(ascii(values).encode(), digest_size=4).hexdigest()
