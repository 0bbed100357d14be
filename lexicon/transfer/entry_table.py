"""A sheet with a row for each entry: a lemma and its type."""

from collections import defaultdict
from collections.abc import Container, Iterator
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from lexicon.bulk import chunks
from lexicon.entries import NewEntry, add_entries, retype_entry
from lexicon.entry_conventions import Conventions
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.formats.sheet import Sheet, write_sheet
from lexicon.formats.tdl_text import is_identifier
from lexicon.lexemes import LexemeKey, name_lexeme
from lexicon.models import Entry, Origin
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.remark_columns import RemarkColumns
from lexicon.transfer.remarks import Remarks
from lexicon.transfer.runs import ImportRun
from lexicon.transfer.stamps import Edit, StampedRows, stamper
from lexicon.transfer.superseded import PASSED_OVER, superseded
from lexicon.transfer.tables import imported_word, key_of, lexeme_key, require_same_class

COLUMNS = ["lemma", "type", "preposition", "pos", "homograph", "id"]
_EXPORTED = [*COLUMNS, "identifier"]


class _Row(NamedTuple):
    lexeme: LexemeKey
    type: str
    preposition: str

    @property
    def values(self) -> tuple[str, str, str, str, int]:
        return self.lexeme.lemma, self.type, self.preposition, self.lexeme.pos, self.lexeme.homograph


class _KnownTypes:
    """Catches a mistyped type, for which a profile's catch-all template would write an entry."""

    def __init__(self, run: ImportRun, conventions: Conventions) -> None:
        self._run = run
        self._defined = set(run.language.grammar_types.values_list("name", flat=True))
        self._used = set(run.language.entries.values_list("type", flat=True).distinct())
        self._known = self._defined | self._used
        if self._used and not self._defined:
            self._known |= conventions.profile_types

    def check(self, name: str) -> None:
        if not self._known or name in self._known:
            return
        # Most of a grammar's types are for no entry, so those in use come first.
        near = get_close_matches(name, self._used) or get_close_matches(name, self._known)
        nearest = f" (the nearest: {', '.join(near)})" if near else ""
        if self._defined:
            raise Refusal(f"the grammar has no type {quoted(name)}{nearest}.")
        self._known.add(name)
        self._run.note(f"no entry had the type {quoted(name)} before{nearest}. Is it spelt right?")


def recognises(columns: list[str]) -> bool:
    return "type" in columns


def import_entry_table(run: ImportRun, sheet: Sheet) -> None:
    conventions = Conventions(run.language)
    if not conventions.templates:
        with run.problems.at(sheet.name, sheet.header_line):
            conventions.template("")
    else:
        stamps = StampedRows[_Row](run, sheet, COLUMNS)
        corrected = superseded(run.language, Entry, "lexeme_id", "type")
        remarks = Remarks(run, sheet, _EXPORTED if "id" in sheet.columns else COLUMNS)
        for rows in chunks(_unstamped_rows(run, sheet, conventions, stamps, remarks)):
            _add(run, rows, corrected)
            run.advance()
        for edit in stamps.edits(
            run.language.entries.all(), ["lexeme__lemma", "type"], lambda row: row.values[:2]
        ):
            with run.problems.at(sheet.name, edit.line):
                _apply(run, conventions, edit)
        remarks.store()


def export_entry_table(run: ExportRun) -> Iterator[str | bytes]:
    stamp = stamper(run.language)
    remarks = RemarkColumns(run, lambda heading: heading not in _EXPORTED)
    entries = run.language.entries.order_by("lexeme__sort_key", "position", "pk").values_list(
        "lexeme",
        "pk",
        "identifier",
        "lexeme__lemma",
        "type",
        "preposition",
        "lexeme__pos",
        "lexeme__homograph",
    )

    def rows() -> Iterator[list[str]]:
        described = remarks.beside(run.read(entries), lambda row: (row[0], LexemeKey(row[3], *row[6:])))
        for (_, pk, identifier, *values), remarked, ending in described:
            run.leave_out("feature structures and comments of entries, which only TDL holds", identifier)
            yield [*map(str, values), stamp(pk, tuple(values)) + ending, identifier, *remarked]

    return write_sheet(run.kind, chain([_EXPORTED + remarks.headings], rows()))


def _unstamped_rows(
    run: ImportRun, sheet: Sheet, conventions: Conventions, stamps: StampedRows[_Row], remarks: Remarks
) -> Iterator[_Row]:
    types = _KnownTypes(run, conventions)
    for line, record in remarks.records():
        with run.problems.at(sheet.name, line):
            key, lexical_type = lexeme_key(run, record), imported_word("type", record["type"]).lower()
            preposition = record["preposition"] and imported_word("preposition", record["preposition"])
            row = _Row(key, lexical_type, preposition)
            types.check(lexical_type)
            remarks.add(_with_pos(conventions, row), record)
            if not stamps.claim(record["id"], line, [row.values], row):
                yield _checked(conventions, row)


def _checked(conventions: Conventions, row: _Row) -> _Row:
    if not is_identifier(row.type):
        raise Refusal(f"{quoted(row.type)} is not a legal type name in TDL.")
    conventions.template(row.type, row.preposition)
    return _Row(_with_pos(conventions, row), *conventions.normal(row.type, row.preposition))


def _with_pos(conventions: Conventions, row: _Row) -> LexemeKey:
    return row.lexeme._replace(pos=row.lexeme.pos or conventions.pos_of_type(row.type))


def _add(run: ImportRun, rows: list[_Row], corrected: Container[tuple[int, str]] | None = None) -> None:
    """Without `corrected`, the rows are edits, which are newer than any correction."""
    lexemes = run.lexeme_ids((row.lexeme for row in rows), revive=corrected is None)
    held = Entry.objects.filter(lexeme__in=lexemes.values()).exclude(created_in=run.change)
    types = defaultdict(set)
    for lexeme, lexical_type in held.values_list("lexeme", "type"):
        types[lexeme].add(lexical_type)
    entries = []
    run.repeats(held.filter(type__in={row.type for row in rows}))
    for row in (row for row in rows if row.lexeme in lexemes):
        entry = NewEntry(lexemes[row.lexeme], row.lexeme.lemma, row.type, row.preposition)
        own = types[entry.lexeme_id]
        if (entry.lexeme_id, entry.type) not in (corrected or ()):
            entries.append(entry)
            if own and entry.type not in own:
                run.tally.add("Given one more entry", f"{entry.lemma}, which has {', '.join(sorted(own))}")
        elif entry.type not in own:
            run.tally.add(PASSED_OVER, f"{entry.lemma} as {entry.type}")

    def on_held(entry: NewEntry) -> None:
        run.tally.add("Passed over, as the lexicon has that entry", f"{entry.lemma} as {entry.type}")

    add_entries(run.change, entries, Origin.IMPORTED, on_held=on_held)


def _apply(run: ImportRun, conventions: Conventions, edit: Edit[_Row]) -> None:
    row = _checked(conventions, edit.row)
    if edit.pk is None:
        _add(run, [row])
        return
    entry = run.language.entries.filter(pk=edit.pk).first()
    stored = entry and _Row(key_of(entry.lexeme), entry.type, entry.preposition).values
    if stored in (row.values, row._replace(lexeme=edit.row.lexeme).values):
        return
    lemma = row.lexeme.lemma
    edit.require_unchanged(lemma, stored)
    assert entry
    lexeme = entry.lexeme
    require_same_class(lexeme, edit.row.lexeme)
    respelt = lemma != lexeme.lemma
    is_free = not run.language.lexemes.filter(lemma=lemma, pos=lexeme.pos).exists()
    if respelt and is_free and lexeme.entries.count() == 1:
        name_lexeme(run.change, lexeme, lemma, lexeme.pos)
    retype_entry(run.change, entry, row.type, row.preposition, lemma if respelt else None)
