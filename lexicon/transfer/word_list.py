"""A sheet or a plain list of lemmas, which become lexemes with nothing in them yet."""

import re
from itertools import chain, islice

from lexicon.bulk import chunks
from lexicon.formats.headings import DETAILS, GLOSSES, NOTES, column_names
from lexicon.formats.sheet import Sheet
from lexicon.formats.source import Source
from lexicon.lexemes import LexemeKey
from lexicon.transfer.remarks import Remarks
from lexicon.transfer.runs import ImportRun, Reading
from lexicon.transfer.tables import LEXEME_COLUMNS, lexeme_key

_LINES_PROBED = 200
_MOST_WORDS = 5


def recognises(columns: list[str]) -> bool:
    # With any other column, a misspelt heading is likelier than a word list.
    return set(columns) <= {*LEXEME_COLUMNS, *GLOSSES, *NOTES, *DETAILS, ""}


def is_word_list(source: Source) -> bool:
    lines = [line.strip() for _, line in islice(source.lines(), _LINES_PROBED) if line.strip()]
    plain = all(len(line.split()) <= _MOST_WORDS and not re.search("[\t,;|]", line) for line in lines)
    single = sum(" " not in line and line[-1] not in ".!?。" for line in lines)
    return plain and 2 * single > len(lines)


def read_words(source: Source, reading: Reading) -> list[Sheet]:
    """The list as a sheet of one column. It may have a heading."""
    rows = ((number, [line.strip()]) for number, line in source.lines() if line.strip())
    first = list(islice(rows, 1))
    headed = first and column_names(first[0][1]) == ["lemma"]
    words = reading.spool(source, rows if headed else chain(first, rows))
    return [Sheet(source.name, [(1, [])], ["lemma"], words, guarded=False)]


def import_word_list(run: ImportRun, sheet: Sheet) -> None:
    remarks, bare = Remarks(run, sheet, LEXEME_COLUMNS), set[str]()
    for chunk in chunks(remarks.records()):
        keys = []
        for line, record in chunk:
            with run.problems.at(sheet.name, line):
                keys.append(lexeme_key(run, record, run.pos))
                remarks.add(keys[-1], record)
        # Without a part of speech, a row stands for any lexeme that has its lemma.
        namesakes = run.language.lexemes.filter(lemma__in={key.lemma for key in keys}).exclude(pos="")
        known = {
            LexemeKey(lemma, "", number) for lemma, number in namesakes.values_list("lemma", "homograph")
        }
        run.repeats(namesakes)
        bare.update(
            key.lemma for key in run.lexeme_ids(key for key in keys if key not in known) if not key.pos
        )
        run.advance()
    remarks.store()
    if bare:
        run.unclassified += len(bare)
        run.note(
            f"words with no part of speech, which get no table: {len(bare):,}. "
            "Which class are they of? Import the list with the option “Part of speech” to say."
        )
