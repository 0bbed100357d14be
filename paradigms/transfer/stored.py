"""A language's forms, read for export in a stable order and a few at a time."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists

from lexicon.bulk import chunks
from lexicon.lexemes import LexemeKey
from lexicon.models import Language
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.remark_columns import leave_out_comments
from paradigms.formats.rows import FormRow
from paradigms.forms import same_cell
from paradigms.models import Cell, Form, WantedCell

LEXEMES_AT_A_TIME = 300


class Slot(NamedTuple):
    """A stored form, or a wanted cell that is still empty, which has neither `pk` nor `form`."""

    cell: Cell
    pk: int
    form: str | None


class Paradigm(NamedTuple):
    pk: int
    lexeme: LexemeKey
    slots: list[Slot]

    def row(self, slot: Slot) -> FormRow:
        return FormRow(self.lexeme.lemma, slot.cell.label, slot.form, *self.lexeme[1:])


class CellsById(dict[int, Cell]):
    """Also finds a cell that was added after the export began."""

    def __init__(self, language: Language) -> None:
        super().__init__(language.cells.in_bulk())

    def __missing__(self, pk: int) -> Cell:
        return self.setdefault(pk, Cell.objects.get(pk=pk))


def slots_of(lexeme_ids: list[int], cells: CellsById) -> dict[int, list[Slot]]:
    """Cells in the order in which they were first written, and variants likewise."""
    forms = Form.objects.filter(lexeme__in=lexeme_ids).values_list("lexeme", "cell", "pk", "text")
    wanted = WantedCell.objects.filter(~Exists(same_cell()), lexeme__in=lexeme_ids).values_list(
        "lexeme", "cell"
    )
    rows = sorted([*forms, *((*row, 0, None) for row in wanted)])
    return {
        lexeme: [Slot(cells[cell], pk, text) for _, cell, pk, text in group]
        for lexeme, group in groupby(rows, itemgetter(0))
    }


def paradigms(run: ExportRun) -> Iterator[Paradigm]:
    """Every lexeme in dictionary order, whether or not it has forms."""
    cells = CellsById(run.language)
    lexemes = run.language.lexemes.order_by("sort_key", "lemma", "pos", "homograph")
    for chunk in chunks(run.read(lexemes.values_list("pk", *LexemeKey._fields)), LEXEMES_AT_A_TIME):
        slots = slots_of([row[0] for row in chunk], cells)
        for pk, *key in chunk:
            yield Paradigm(pk, LexemeKey(*key), slots.get(pk, []))


def filled_paradigms(run: ExportRun) -> Iterator[Paradigm]:
    for paradigm in paradigms(run):
        if paradigm.slots:
            yield paradigm
        else:
            run.leave_out("lexemes that have no forms", paradigm.lexeme.lemma)


def form_rows(run: ExportRun) -> Iterator[FormRow]:
    """For a format that holds no comments."""
    leave_out_comments(run)
    return (paradigm.row(slot) for paradigm in filled_paradigms(run) for slot in paradigm.slots)


def has_lexemes(language: Language) -> bool:
    return language.lexemes.exists()


def has_cells(language: Language) -> bool:
    return language.cells.exists()


def has_forms(language: Language) -> bool:
    return language.forms.exists()
