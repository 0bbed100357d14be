"""A sheet of lemmas, which become lexemes with nothing in them yet."""

from lexicon.bulk import chunks
from lexicon.formats.sheet import Sheet
from lexicon.lexemes import lexeme_ids
from lexicon.transfer.importing import ImportRun
from lexicon.transfer.remarks import REMARK_COLUMNS, Remarks
from lexicon.transfer.tables import LEXEME_COLUMNS, lexeme_key, records


def recognises(columns: list[str]) -> bool:
    # With any other column, a misspelt heading is likelier than a word list.
    return set(columns) <= {*LEXEME_COLUMNS, *REMARK_COLUMNS, ""}


def import_word_list(run: ImportRun, sheet: Sheet) -> None:
    remarks = Remarks(run, sheet)
    for chunk in chunks(records(run, sheet, [*LEXEME_COLUMNS, *remarks.columns])):
        keys = []
        for line, record in chunk:
            with run.problems.at(sheet.name, line):
                keys.append(lexeme_key(record))
                remarks.add(keys[-1], record)
        lexeme_ids(run.change, keys)
        run.advance()
    remarks.store()
