"""A sheet with a row for each form."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain

from lexicon.changes import delete_rows, save_row
from lexicon.formats.headings import GLOSSES, NOTES
from lexicon.formats.sheet import Sheet, write_sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey, name_lexeme
from lexicon.models import Lexeme, Origin
from lexicon.text import fold
from lexicon.transfer.entry_table import export_entry_table
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.remark_columns import RemarkColumns
from lexicon.transfer.remarks import Remarks
from lexicon.transfer.runs import ImportRun
from lexicon.transfer.stamps import StampedRows, stamper
from lexicon.transfer.tables import imported_word, key_of, lexeme_key
from paradigms.cells import KEYINGS, cell_key, flat_key
from paradigms.formats.rows import DEFECTIVE, FormRow
from paradigms.formats.tables import read_form, write_form
from paradigms.formats.typed import DASHES
from paradigms.models import Form
from paradigms.transfer.loading import FormLoader, named_pos
from paradigms.transfer.stored import filled_paradigms
from paradigms.transfer.unclassified import Unclassified

COLUMNS = ["lemma", "form", "features", "pos", "homograph", "id"]


def recognises(columns: list[str]) -> bool:
    return {"form", "features"} <= set(columns)


def import_form_table(run: ImportRun, sheet: Sheet) -> None:
    loader, stamps = FormLoader(run, sheet.name), StampedRows[FormRow](run, sheet, COLUMNS)
    remarks, unclassified = Remarks(run, sheet, COLUMNS, only=GLOSSES + NOTES), Unclassified(run)
    wanted, has_ids = Spool[FormRow](), "id" in sheet.columns

    def filled_rows() -> Iterator[FormRow]:
        for line, record in remarks.records():
            with run.problems.at(sheet.name, line):
                row = _read_row(run, record, line)
                if remarks.columns:
                    _remark(remarks, row, record)
                if not record["id"]:
                    unclassified.give_pos(LexemeKey(row.lemma, row.pos, row.homograph), [row.features])
                    row = loader.qualified(row)
                elif stamps.claim(record["id"], line, (_values(row, key) for key in KEYINGS), row):
                    continue
                if row.form is None and has_ids:
                    wanted.append(row)  # Its lemma may be one that the edits are about to give a lexeme.
                else:
                    yield row

    loader.load(filled_rows())
    loader.load_edits(chain(_apply_edits(run, sheet.name, stamps), wanted))
    loader.check(rivals=not has_ids)
    remarks.store()
    unclassified.finish()


def export_form_table(run: ExportRun) -> Iterator[str | bytes]:
    """A language with entries and no cells gets the sheet of its entries."""
    if run.language.entries.exists():
        if not run.language.cells.exists():
            return export_entry_table(run)
        run.leave_out("the entries, which the format entry-table holds", "their types")
    stamp, glosses = stamper(run.language), RemarkColumns(run, GLOSSES.__contains__)

    def rows() -> Iterator[list[str]]:
        for paradigm, glossed, ending in glosses.beside(filled_paradigms(run), lambda it: it[:2]):
            lemma, pos, homograph = paradigm.lexeme
            for cell, pk, form in paradigm.slots:
                row = [lemma, write_form(form), cell.label, pos, str(homograph)]
                if pk:
                    yield [*row, stamp(pk, (lemma, pos, homograph, cell.key, form)) + ending, *glossed]
                else:
                    yield row + [""] * (1 + len(glossed))

    return write_sheet(run.kind, chain([COLUMNS + glosses.headings], rows()))


def _values(row: FormRow, key: Callable[[str], str] = cell_key) -> tuple[str, str, int, str, str | None]:
    return row.lemma, row.pos, row.homograph, key(row.features), row.form


def _read_row(run: ImportRun, record: dict[str, str], line: int) -> FormRow:
    features, form = record["features"], read_form(record["form"])
    if form in DASHES and not record["id"]:
        form = DEFECTIVE
    lemma, pos, homograph = lexeme_key(run, record, "" if record["id"] or named_pos(features) else run.pos)
    return FormRow(lemma, features, form and imported_word("form", form), pos, homograph, line)


def _remark(remarks: Remarks, row: FormRow, record: dict[str, str]) -> None:
    """A gloss is the lexeme's, but a note may be on just this form, and so names it."""
    notes = {
        name: f"{row.form or row.features}: {record[name]}"
        for name in remarks.columns
        if name in NOTES and record[name]
    }
    remarks.add(
        LexemeKey(row.lemma, row.pos or named_pos(row.features), row.homograph),
        record | notes if notes else record,
    )


def _apply_edits(run: ImportRun, file: str, stamps: StampedRows[FormRow]) -> list[FormRow]:
    """Alter forms in place where only their text changed. Return the rows that must be stored anew."""
    anew, moving = [], defaultdict(list)
    for edit in stamps.edits(
        run.language.forms.all(),
        ["lexeme__lemma", "cell__key"],
        lambda row: (row.lemma, cell_key(row.features)),
    ):
        row = edit.row
        form = run.language.forms.filter(pk=edit.pk or 0).select_related("lexeme", "cell").first()
        stored = form and (*key_of(form.lexeme), form.cell.key, form.text)
        if edit.pk is None or (form is None and _is_stored(run, row)):
            anew.append(row)
        elif stored != _values(row):
            with run.problems.at(file, edit.line):
                edit.require_unchanged(
                    str(row), stored, form and (*key_of(form.lexeme), flat_key(form.cell.label), form.text)
                )
                assert form
                moving[form.lexeme].append((form, row))
    for lexeme, edits in moving.items():
        _rename_if_all_agree(run, lexeme, [row for _, row in edits])
        for form, row in edits:
            in_place = _values(row)[:4] == (*key_of(lexeme), form.cell.key)
            if in_place and row.form == form.text:
                continue
            if in_place and row.form is not None and not _is_stored(run, row):
                form.text, form.folded, form.origin, form.batch = (
                    row.form,
                    fold(row.form),
                    Origin.IMPORTED,
                    None,
                )
                save_row(run.change, form)
            else:
                delete_rows(run.change, Form.objects.filter(pk=form.pk))
                anew.append(row)
    return anew


def _is_stored(run: ImportRun, row: FormRow) -> bool:
    """Whether the lexicon says what the row says, as it does when an edited sheet is imported again."""
    key = LexemeKey(row.lemma, row.pos or named_pos(row.features), row.homograph)
    lexeme = run.language.lexemes.filter(**key._asdict()).first()
    if lexeme is None:
        return False
    rows = lexeme.wanted_cells.all() if row.form is None else lexeme.forms.filter(text=row.form)
    return rows.filter(cell__key=cell_key(row.features)).exists()


def _rename_if_all_agree(run: ImportRun, lexeme: Lexeme, rows: list[FormRow]) -> None:
    """A lemma corrected in all of its rows renames the lexeme, which so keeps its entries and history."""
    lemmas = {row.lemma for row in rows}
    whole = len(lemmas) == 1 and len(rows) == lexeme.forms.count()
    if whole and not run.language.lexemes.filter(lemma__in=lemmas, pos=lexeme.pos).exists():
        name_lexeme(run.change, lexeme, rows[0].lemma, lexeme.pos)
