"""A sheet of lemmas, which become lexemes with nothing in them yet."""

from lexicon.bulk import chunks
from lexicon.formats.headings import GLOSSES, NOTES
from lexicon.formats.sheet import Sheet
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.transfer.importing import ImportRun
from lexicon.transfer.remarks import Remarks
from lexicon.transfer.tables import LEXEME_COLUMNS, lexeme_key


def recognises(columns: list[str]) -> bool:
    # With any other column, a misspelt heading is likelier than a word list.
    return set(columns) <= {*LEXEME_COLUMNS, *GLOSSES, *NOTES, ""}


def import_word_list(run: ImportRun, sheet: Sheet) -> None:
    remarks = Remarks(run, sheet, LEXEME_COLUMNS)
    for chunk in chunks(remarks.records()):
        keys = []
        for line, record in chunk:
            with run.problems.at(sheet.name, line):
                keys.append(lexeme_key(record, run.pos))
                remarks.add(keys[-1], record)
        # Without a part of speech, a row stands for any lexeme that has its lemma.
        namesakes = run.language.lexemes.filter(lemma__in={key.lemma for key in keys})
        known = {
            LexemeKey(lemma, "", number) for lemma, number in namesakes.values_list("lemma", "homograph")
        }
        lexeme_ids(run.change, (key for key in keys if key not in known))
        run.advance()
    remarks.store()
