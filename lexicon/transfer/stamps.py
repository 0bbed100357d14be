"""The `id` column of an exported sheet, by which an edited row finds its record again.

A stamp names the record and sums up what the row held when it was exported. So a row that nobody touched
never undoes a later edit in Lexwright, and a row edited on both sides is refused. Each gloss or note that
the row held has a sum of its own at the end.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2s
from operator import eq
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet

from lexicon.bulk import chunks
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted, refuse
from lexicon.formats.sheet import Sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey
from lexicon.models import Language
from lexicon.transfer.runs import ImportRun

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

    def require_unchanged(self, name: str, *stored_values: object) -> None:
        """Refuse unless the export held one of these values. They are None for a record that is gone."""
        if self.checksum not in map(_sum, stored_values):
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

    def claim(self, stamp: str, line: int, values: Iterable[object], row: R) -> bool:
        """Whether the row is one of them. If it was edited, `edits` will give it.

        `values` are what the row holds, in each way that a version of Lexwright has summed that up.
        """
        match = _STAMP.fullmatch(stamp.lower())
        if match and match[3] in map(_sum, values):
            self._sheet.intact_line = line
        if match is None or match[2] != self._owner:
            return False
        if self._sheet.intact_line == line:
            self._untouched.append(int(match[1]))
        elif self._lacking:
            fault = (
                f"the column {quoted(self._lacking[0])} of the export is gone, so edits cannot be told apart"
            )
            refuse(self._sheet.name, self._sheet.header_line, f"{fault}. Put it back, or delete “id” too.")
        else:
            self._edits.append(Edit(line, int(match[1]), match[3], row))
        return True

    def edits(
        self, records: QuerySet[Any], fields: Sequence[str], names: Callable[[R], Sequence[str]]
    ) -> Iterator[Edit[R]]:
        """Call after the last row. An unedited row whose record is gone is reported, not brought back.

        Of rows that share an id, the record's own is the one whose `names` best fit its `fields`.
        """
        sharing, untouched, missing = defaultdict(list), set[int | None](), 0
        for edit in self._edits:
            sharing[edit.pk].append(edit)
        for pks in map(set, chunks(self._untouched)):
            missing += len(pks) - records.filter(pk__in=pks).count()
            untouched.update(pk for pk in pks if pk in sharing)
        if missing:
            self._run.note(
                f"rows passed over, as their records were deleted or replaced after the export: {missing:,}."
            )
        originals = {
            pk: self._original(edits, records, fields, names)
            for pk, edits in sharing.items()
            if pk not in untouched
        }
        for done, edit in enumerate(self._edits):
            self._run.advance(done / len(self._edits))
            yield edit if originals.get(edit.pk) is edit else edit._replace(pk=None)

    def _original(
        self,
        edits: list[Edit[R]],
        records: QuerySet[Any],
        fields: Sequence[str],
        names: Callable[[R], Sequence[str]],
    ) -> Edit[R]:
        stored = records.filter(pk=edits[0].pk).values_list(*fields).first() if edits[1:] else None
        if stored is None:
            return edits[0]
        best = max(edits, key=lambda edit: list(map(eq, names(edit.row), stored)))
        if names(best.row)[0] != stored[0] and len({names(edit.row)[0] for edit in edits}) > 1:
            lines = " and ".join(str(edit.line) for edit in edits[:2])
            fault = (
                f"lines {lines} both have the id of {quoted(stored[0])}. Empty the id of the row that is new."
            )
            refuse(self._sheet.name, edits[0].line, fault)
        return best


def _owner(language: Language) -> str:
    """Sets this language apart from any other, here or in another installation."""
    first = language.changes.order_by("pk").values_list("at", flat=True).first()
    return _sum((language.pk, first and first.timestamp()))[:6]


def _sum(values: object) -> str:
    return blake2s(ascii(values).encode(), digest_size=4).hexdigest()
