"""Importing a sheet with a row for each lexeme and a column for each cell."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lexicon.bulk import chunks
from lexicon.changes import delete_rows
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted, refuse
from lexicon.formats.sheet import Sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey, lexeme_ids, name_lexeme
from lexicon.transfer.remarks import Remarks
from lexicon.transfer.runs import ImportRun
from lexicon.transfer.stamps import Edit, StampedRows
from lexicon.transfer.tables import key_of, lexeme_key, require_same_class
from paradigms.cells import KEYINGS, cell_key
from paradigms.formats.dimensions import FORM, dimension_columns, features_of, names_dimension
from paradigms.formats.rows import FormRow
from paradigms.formats.tables import (
    cell_columns,
    is_cell_heading,
    read_variants,
)
from paradigms.transfer.homographs import Homographs
from paradigms.transfer.loading import FormLoader, named_pos
from paradigms.transfer.paradigm_table_export import COLUMNS, row_values, stored_values
from paradigms.transfer.stored import CellsById, slots_of
from paradigms.transfer.unclassified import Unclassified


class _Row(NamedTuple):
    lexeme: LexemeKey
    forms: list[FormRow]

    def values(self, key: Callable[[str], str] = cell_key) -> object:
        return row_values(self.lexeme, ((key(row.features), row.form) for row in self.forms))


def recognises(columns: list[str]) -> bool:
    has_dimensions = FORM in columns and any(map(names_dimension, columns))
    return has_dimensions or any(is_cell_heading(column) for column in columns if not names_dimension(column))


def import_paradigm_table(run: ImportRun, sheet: Sheet) -> None:
    headings = dict(zip(sheet.columns, sheet.headings, strict=True))
    features = cell_columns({column: it for column, it in headings.items() if not names_dimension(column)})
    dimensions = dimension_columns(sheet, features.values())
    if dimensions and FORM in headings:
        features = {FORM: ""}
    keys = {cell_key(label) for label in features.values()}
    # Version 0.1.0 stored and exported a cell twice if its brackets were written in two orders.
    if len(keys) < len(features) and "id" not in headings:
        refuse(sheet.name, sheet.header_line, "two columns name the same cell.")
    loader, stamps = FormLoader(run, sheet.name), StampedRows[_Row](run, sheet, COLUMNS)
    bare, remarks = Spool[LexemeKey](), Remarks(run, sheet, [*COLUMNS, *features, *dimensions])
    if dimensions:
        run.notes.append(f"{sheet.name}: these columns give features: {', '.join(dimensions)}.")
    elif remarks.columns or any(";" not in heading for heading in sheet.other_headings(COLUMNS)):
        advice = " To make another column one, end its heading with a semicolon." * bool(remarks.columns)
        run.notes.append(f"{sheet.name}: the cells are {', '.join(features.values())}.{advice}")
    unclassified, homographs = Unclassified(run), Homographs(run, sheet, list(features), dimensions)
    named = {named_pos(label) for label in features.values()}
    default_pos = "" if any(named) else run.pos

    def unstamped_forms() -> Iterator[FormRow]:
        for line, record in remarks.records(alike=features):
            with run.problems.at(sheet.name, line):
                lemma, pos, homograph = key = homographs.numbered(
                    lexeme_key(run, record, default_pos), record
                )
                shared = features_of(tuple(record[column] for column in dimensions))
                forms: list[FormRow] = []
                for column, label in features.items():
                    if record[column]:
                        with run.problems.at(sheet.name, line):
                            variants = read_variants(record[column], lemma)
                            cell = f"{shared};{label}".strip(";") if shared else label
                            forms += (FormRow(lemma, cell, form, pos, homograph, line) for form in variants)
                row = _Row(key, forms)
                shown_pos = named_pos(forms[0].features) if forms else ""
                remarks.add(LexemeKey(lemma, pos or shown_pos, homograph), record)
                if record["id"] and stamps.claim(record["id"], line, map(row.values, KEYINGS), row):
                    continue
                unclassified.give_pos(key, (row.features for row in forms) if shared else features.values())
                if forms:
                    named.add(pos)
                else:
                    if not record["pos"] and ("(" in lemma or not any(map(str.isalnum, lemma))):
                        raise Refusal(f"{quoted(lemma)} may be a heading. Delete it, or give it a “pos”.")
                    bare.append(key)
                yield from forms if record["id"] else map(loader.qualified, forms)

    loader.load(unstamped_forms())
    for chunk in chunks(bare):
        run.lexeme_ids(_with_pos(run, chunk, named, keys))
    cells, edited = CellsById(run.language), []
    for edit in stamps.edits(run.language.lexemes.all(), ["lemma"], lambda row: row.lexeme[:1]):
        with run.problems.at(sheet.name, edit.line):
            edited += _make_room(loader, edit, keys, cells)
    loader.load_edits(edited)
    loader.check(rivals="id" not in headings)
    remarks.store()
    unclassified.finish()


def _with_pos(run: ImportRun, bare: list[LexemeKey], named: set[str], keys: set[str]) -> list[LexemeKey]:
    """A row with a lemma alone has the part of speech that the sheet or its cells have, if just one."""
    parts = named - {""} or set(run.language.cells.filter(key__in=keys).values_list("pos", flat=True))
    return [key._replace(pos=min(parts)) if not key.pos and len(parts) == 1 else key for key in bare]


def _make_room(loader: FormLoader, edit: Edit[_Row], columns: set[str], cells: CellsById) -> list[FormRow]:
    """Delete what an edited row no longer holds in the sheet's columns, and return the forms to store."""
    run, (key, forms) = loader.run, edit.row
    if edit.pk is None:
        lexeme_ids(run.change, [key])
        return forms
    lexeme = run.language.lexemes.filter(pk=edit.pk).first()
    slots = slots_of([lexeme.pk], cells).get(lexeme.pk, []) if lexeme else []
    stored = lexeme and key_of(lexeme)
    shown = [slot for slot in slots if cell_key(slot.cell.label) in columns]
    if stored and stored_values(stored, shown) == edit.row.values():
        return []
    edit.require_unchanged(key.lemma, *(stored and stored_values(stored, slots, it) for it in KEYINGS))
    assert lexeme
    classified = key.pos and not lexeme.pos
    require_same_class(lexeme, key._replace(pos="") if classified else key)
    kept = {(cell_key(row.features), row.form) for row in forms}
    gone = [slot for slot in shown if (cell_key(slot.cell.label), slot.form) not in kept]
    if gone:
        delete_rows(run.change, lexeme.forms.filter(pk__in=[slot.pk for slot in gone]))
        delete_rows(
            run.change, lexeme.wanted_cells.filter(cell__in=[slot.cell for slot in gone if not slot.pk])
        )
    name_lexeme(run.change, lexeme, key.lemma, key.pos)
    rows = (row._replace(homograph=lexeme.homograph) for row in forms)
    return list(map(loader.qualified, rows) if classified else rows)
