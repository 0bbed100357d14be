"""A sheet with a row for each entry: a lemma and its type."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from lexicon.bulk import CHUNK, chunks
from lexicon.entries import Conventions, NewEntry, add_entries, retype_entry
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.formats.sheet import Sheet, write_sheet
from lexicon.formats.tdl_text import is_identifier
from lexicon.lexemes import LexemeKey, lexeme_ids, name_lexeme
from lexicon.models import Origin
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.importing import ImportRun
from lexicon.transfer.stamps import Edit, Stamps, require_unchanged
from lexicon.transfer.tables import imported_word, lexeme_key, records

COLUMNS = ["lemma", "type", "preposition", "pos", "homograph", "identifier", "id"]


class _Row(NamedTuple):
    lexeme: LexemeKey
    type: str
    preposition: str

    @property
    def values(self) -> tuple[str, str, str]:
        return self.lexeme.lemma, self.type, self.preposition


def recognises(columns: list[str]) -> bool:
    return "type" in columns


def import_entry_table(run: ImportRun, sheet: Sheet) -> None:
    conventions = Conventions(run.language)
    if not conventions.templates:
        with run.problems.at(sheet.name, sheet.header_line):
            conventions.template("")
    else:
        stamps = Stamps[_Row](run.language)
        for rows in chunks(_unstamped_rows(run, sheet, conventions, stamps)):
            _add(run, rows)
            run.advance()
        stamps.report_missing(run, run.language.entries.all())
        for edit in stamps.edits():
            with run.problems.at(sheet.name, edit.line):
                _apply(run, conventions, edit)


def export_entry_table(run: ExportRun) -> Iterator[str | bytes]:
    stamps = Stamps[_Row](run.language)
    entries = run.language.entries.order_by("lexeme__sort_key", "position", "pk").values_list(
        "lexeme__lemma", "type", "preposition", "lexeme__pos", "lexeme__homograph", "identifier", "pk"
    )

    def rows() -> Iterator[list[str]]:
        for row in entries.iterator(CHUNK):
            run.leave_out("feature structures and comments of entries, which only TDL holds", row[5])
            yield [*map(str, row[:6]), stamps.make(row[6], row[:3])]

    return write_sheet(run.kind, chain([COLUMNS], rows()))


def _unstamped_rows(
    run: ImportRun, sheet: Sheet, conventions: Conventions, stamps: Stamps[_Row]
) -> Iterator[_Row]:
    for line, record in records(run, sheet, COLUMNS):
        with run.problems.at(sheet.name, line):
            key, lexical_type = lexeme_key(record), imported_word("type", record["type"]).lower()
            row = _Row(
                key,
                lexical_type,
                record["preposition"] and imported_word("preposition", record["preposition"]),
            )
            if not stamps.claim(record["id"], line, row.values, row):
                yield _checked(conventions, row)


def _checked(conventions: Conventions, row: _Row) -> _Row:
    if not is_identifier(row.type):
        raise Refusal(f"{quoted(row.type)} is not a legal type name in TDL.")
    conventions.template(row.type, row.preposition)
    lexeme = row.lexeme._replace(pos=row.lexeme.pos or conventions.pos_of_type(row.type))
    return _Row(lexeme, *conventions.normal(row.type, row.preposition))


def _add(run: ImportRun, rows: list[_Row]) -> None:
    lexemes = lexeme_ids(run.change, (row.lexeme for row in rows))
    add_entries(run.change, (NewEntry(lexemes[row.lexeme], *row.values) for row in rows), Origin.IMPORTED)


def _apply(run: ImportRun, conventions: Conventions, edit: Edit[_Row]) -> None:
    row = _checked(conventions, edit.row)
    if edit.pk is None:
        _add(run, [row])
        return
    entry = run.language.entries.filter(pk=edit.pk).first()
    stored = entry and (entry.lexeme.lemma, entry.type, entry.preposition)
    if stored != row.values:
        require_unchanged(edit, stored, row.lexeme.lemma)
        assert entry
        lexeme = entry.lexeme
        respelt = row.lexeme.lemma != lexeme.lemma
        alone = not lexeme.entries.exclude(pk=entry.pk).exists()
        if (
            respelt
            and alone
            and not run.language.lexemes.filter(lemma=row.lexeme.lemma, pos=lexeme.pos).exists()
        ):
            name_lexeme(run.change, lexeme, row.lexeme.lemma, lexeme.pos)
        retype_entry(run.change, entry, row.type, row.preposition, row.lexeme.lemma if respelt else None)
