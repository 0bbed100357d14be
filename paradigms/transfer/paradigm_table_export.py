"""Exporting a sheet with a row for each lexeme and a column for each cell."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from lexicon.formats.sheet import write_sheet
from lexicon.lexemes import LexemeKey
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.remark_columns import RemarkColumns
from lexicon.transfer.stamps import stamper
from lexicon.transfer.tables import LEXEME_COLUMNS
from paradigms.cells import cell_key
from paradigms.formats.tables import (
    cell_columns,
    write_heading,
    write_variants,
)
from paradigms.transfer.stored import Slot, paradigms

COLUMNS = [*LEXEME_COLUMNS, "id"]


def export_paradigm_table(run: ExportRun) -> Iterator[str | bytes]:
    stamp = stamper(run.language)
    headings: dict[str, str] = {}
    for key, label in run.language.cells.order_by("pos", "pk").values_list("key", "label"):
        headings.setdefault(key, write_heading(label))
    # Beside a heading with a semicolon, as those of the cells have.
    remarks = RemarkColumns(run, lambda heading: heading not in cell_columns({";": ";", heading: heading}))

    def rows() -> Iterator[list[str]]:
        for (pk, lexeme, slots), remarked, ending in remarks.beside(paradigms(run), lambda it: it[:2]):
            variants = defaultdict(list)
            for slot in slots:
                variants[slot.cell.key].append(slot.form)
            fields = [write_variants(variants[key]) if key in variants else "" for key in headings]
            row_id = stamp(pk, stored_values(lexeme, slots)) + ending
            yield [lexeme.lemma, *fields, *remarked, lexeme.pos, str(lexeme.homograph), row_id]

    header = ["lemma", *headings.values(), *remarks.headings, *COLUMNS[1:]]
    return write_sheet(run.kind, chain([header], rows()))


def row_values(lexeme: LexemeKey, forms: Iterable[tuple[str, str | None]]) -> object:
    """What a row's stamp sums up."""
    return tuple(lexeme), sorted(set(map(ascii, forms)))


def stored_values(lexeme: LexemeKey, slots: Iterable[Slot], key: Callable[[str], str] = cell_key) -> object:
    return row_values(lexeme, ((key(slot.cell.label), slot.form) for slot in slots))
