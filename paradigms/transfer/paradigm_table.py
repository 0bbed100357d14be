"""A sheet with a row for each lexeme and a column for each cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from django.db.models import Min

from lexicon.bulk import chunks
from lexicon.changes import delete_rows
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted, refuse
from lexicon.formats.sheet import Sheet, write_sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey, lexeme_ids, name_lexeme
from lexicon.models import Comment
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.importing import ImportRun
from lexicon.transfer.remarks import Remarks, latest_remarks
from lexicon.transfer.stamps import Edit, StampedRows, stamper
from lexicon.transfer.tables import LEXEME_COLUMNS, key_of, lexeme_key, require_same_class
from paradigms.cells import cell_key
from paradigms.formats.rows import FormRow
from paradigms.formats.tables import (
    cell_columns,
    is_cell_heading,
    read_variants,
    write_heading,
    write_variants,
)
from paradigms.transfer.loading import FormLoader, named_pos
from paradigms.transfer.stored import LEXEMES_AT_A_TIME, CellsById, Paradigm, Slot, paradigms, slots_of
from paradigms.transfer.unclassified import Unclassified

COLUMNS = [*LEXEME_COLUMNS, "id"]
_OF_OTHER_LAYOUTS = ("form", "features", "type", "confidence")


class _Row(NamedTuple):
    lexeme: LexemeKey
    forms: list[FormRow]

    @property
    def values(self) -> object:
        return _values(self.lexeme, ((cell_key(row.features), row.form) for row in self.forms))


def recognises(columns: list[str]) -> bool:
    return any(map(is_cell_heading, columns))


def import_paradigm_table(run: ImportRun, sheet: Sheet) -> None:
    features = cell_columns(dict(zip(sheet.columns, sheet.headings, strict=True)))
    keys = {cell_key(label) for label in features.values()}
    if len(keys) < len(features):
        refuse(sheet.name, sheet.header_line, "two columns name the same cell.")
    loader, stamps = FormLoader(run, sheet.name), StampedRows[_Row](run, sheet, COLUMNS)
    bare, remarks = Spool[LexemeKey](), Remarks(run, sheet, [*COLUMNS, *features])
    if remarks.columns or any(";" not in heading for heading in sheet.other_headings(COLUMNS)):
        read_as = ", ".join(features.values())
        run.notes.append(
            f"{sheet.name}: the cells are {read_as}. A heading with a semicolon is always a cell."
        )
    unclassified = Unclassified(run)
    named = {named_pos(label) for label in features.values()}

    def unstamped_forms() -> Iterator[FormRow]:
        for line, record in remarks.records():
            with run.problems.at(sheet.name, line):
                lemma, pos, homograph = key = lexeme_key(record)
                forms: list[FormRow] = []
                for column, label in features.items():
                    if record[column]:
                        try:
                            variants = read_variants(record[column], lemma)
                        except Refusal as refusal:
                            run.problems.add(sheet.name, line, str(refusal))
                        else:
                            forms += (FormRow(lemma, label, form, pos, homograph, line) for form in variants)
                row = _Row(key, forms)
                shown_pos = named_pos(forms[0].features) if forms else ""
                remarks.add(LexemeKey(lemma, pos or shown_pos, homograph), record)
                if record["id"] and stamps.claim(record["id"], line, row.values, row):
                    continue
                unclassified.give_pos(key, keys)
                if forms:
                    named.add(pos)
                else:
                    if "(" in lemma and not pos:
                        raise Refusal(f"{quoted(lemma)} may be a heading. Delete it, or give it a “pos”.")
                    bare.append(key)
                yield from forms if record["id"] else map(loader.qualified, forms)

    loader.load(unstamped_forms())
    for chunk in chunks(bare):
        lexeme_ids(run.change, _with_pos(run, chunk, named, keys))
    cells, edited = CellsById(run.language), []
    for edit in stamps.edits(run.language.lexemes.all()):
        with run.problems.at(sheet.name, edit.line):
            edited += _make_room(loader, edit, keys, cells)
    loader.load_edits(edited)
    loader.check()
    remarks.store()
    unclassified.finish()


def export_paradigm_table(run: ExportRun) -> Iterator[str | bytes]:
    stamp = stamper(run.language)
    headings: dict[str, str] = {}
    for key, label in run.language.cells.order_by("pos", "pk").values_list("key", "label"):
        headings.setdefault(key, write_heading(label))

    remarked = _remark_columns(run)

    def remarked_paradigms() -> Iterator[tuple[Paradigm, dict[str, str]]]:
        for chunk in chunks(paradigms(run), LEXEMES_AT_A_TIME):
            remarks = latest_remarks([paradigm.pk for paradigm in chunk]) if remarked else {}
            yield from ((paradigm, remarks.get(paradigm.pk, {})) for paradigm in chunk)

    def rows() -> Iterator[list[str]]:
        for (pk, lexeme, slots), remarks in remarked_paradigms():
            variants = defaultdict(list)
            for slot in slots:
                variants[slot.cell.key].append(slot.form)
            fields = [write_variants(variants[key]) if key in variants else "" for key in headings]
            yield [
                lexeme.lemma,
                *fields,
                *(remarks.get(column, "") for column in remarked),
                lexeme.pos,
                str(lexeme.homograph),
                stamp(pk, _stored_values(lexeme, slots)),
            ]

    return write_sheet(run.kind, chain([["lemma", *headings.values(), *remarked, *COLUMNS[1:]]], rows()))


def _remark_columns(run: ExportRun) -> list[str]:
    """Those that an import would again read as comments."""
    columns = []
    comments = Comment.objects.filter(lexeme__language=run.language)
    for heading in comments.values_list("heading", flat=True).annotate(first=Min("pk")).order_by("first"):
        if (
            heading in _OF_OTHER_LAYOUTS
            or not heading
            or heading in cell_columns({";": ";", heading: heading})
        ):
            for lemma in comments.filter(heading=heading).values_list("lexeme__lemma", flat=True).iterator():
                run.leave_out("comments that have no column", lemma)
        else:
            columns.append(heading)
    return columns


def _with_pos(run: ImportRun, bare: list[LexemeKey], named: set[str], keys: set[str]) -> list[LexemeKey]:
    """A row with a lemma alone has the part of speech that the sheet or its cells have, if just one."""
    parts = named - {""} or set(run.language.cells.filter(key__in=keys).values_list("pos", flat=True))
    return [key._replace(pos=min(parts)) if not key.pos and len(parts) == 1 else key for key in bare]


def _values(lexeme: LexemeKey, forms: Iterable[tuple[str, str | None]]) -> object:
    return tuple(lexeme), sorted(set(map(ascii, forms)))


def _stored_values(lexeme: LexemeKey, slots: Iterable[Slot]) -> object:
    return _values(lexeme, ((slot.cell.key, slot.form) for slot in slots))


def _make_room(loader: FormLoader, edit: Edit[_Row], columns: set[str], cells: CellsById) -> list[FormRow]:
    """Delete what an edited row no longer holds in the sheet's columns, and return the forms to store."""
    run, (key, forms) = loader.run, edit.row
    if edit.pk is None:
        lexeme_ids(run.change, [key])
        return forms
    lexeme = run.language.lexemes.filter(pk=edit.pk).first()
    slots = slots_of([lexeme.pk], cells).get(lexeme.pk, []) if lexeme else []
    stored = lexeme and key_of(lexeme)
    shown = [slot for slot in slots if slot.cell.key in columns]
    if stored and _stored_values(stored, shown) == edit.row.values:
        return []
    edit.require_unchanged(stored and _stored_values(stored, slots), key.lemma)
    assert lexeme
    classified = key.pos and not lexeme.pos
    require_same_class(lexeme, key._replace(pos="") if classified else key)
    kept = {(cell_key(row.features), row.form) for row in forms}
    gone = [slot for slot in shown if (slot.cell.key, slot.form) not in kept]
    if gone:
        delete_rows(run.change, lexeme.forms.filter(pk__in=[slot.pk for slot in gone]))
        delete_rows(
            run.change, lexeme.wanted_cells.filter(cell__in=[slot.cell for slot in gone if not slot.pk])
        )
    name_lexeme(run.change, lexeme, key.lemma, key.pos)
    rows = (row._replace(homograph=lexeme.homograph) for row in forms)
    return list(map(loader.qualified, rows) if classified else rows)
