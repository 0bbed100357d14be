"""Importing a spreadsheet, in whichever layout its header shows."""

from collections.abc import Mapping
from typing import Any, NoReturn, cast

from django.utils.module_loading import import_string

from lexicon.errors import Refusal
from lexicon.formats.limits import word_fault
from lexicon.formats.problems import quoted, refuse
from lexicon.formats.sheet import HEADER_SEARCH_ROWS, Sheet, read_sheets
from lexicon.formats.source import Source
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey
from lexicon.models import Lexeme
from lexicon.transfer.registry import Layout, layouts
from lexicon.transfer.runs import ImportRun, Reading

SHOWN_HEADINGS = 6
LEXEME_COLUMNS = ("lemma", "pos", "homograph")


def is_table(source: Source) -> bool:
    def is_header(columns: list[str]) -> bool:
        # “Lemma” is also a word, which may open a text or have a row in a UniMorph file.
        is_word = [";" in column for column in columns] == [False, False, True] or (
            len(columns) == 1 and source.suffix == ".txt"
        )
        return "lemma" in columns and not is_word

    return any(isinstance(sheet, Sheet) for sheet in read_sheets(source, is_header))


def read_table(source: Source, reading: Reading) -> list[Sheet | str]:
    """Read each sheet to its end. One without a header is given by its name."""
    sheets: list[Sheet | str] = []
    for sheet in read_sheets(source, lambda columns: _layout(columns) is not None):
        if isinstance(sheet, Sheet):
            if "confidence" in sheet.columns:
                advice = "Review them in Lexwright, or delete the column “confidence” to vouch for them all."
                refuse(sheet.name, sheet.header_line, f"these are a model's suggestions. {advice}")
            sheet.rows = reading.spool(source, sheet.rows)
        sheets.append(sheet)
    if sheets and not any(isinstance(sheet, Sheet) for sheet in sheets):
        _refuse_header(source)
    return sheets


def import_table(run: ImportRun, source: Source) -> None:
    for sheet in run.prepared:
        if isinstance(sheet, Sheet) and (layout := _layout(sheet.columns)):
            run.rows = cast("Spool[Any]", sheet.rows)
            import_string(layout.function)(run, sheet)
        else:
            run.notes.append(f"{sheet}: passed over, as it has no header that Lexwright knows.")


def _refuse_header(source: Source) -> NoReturn:
    choices = "; ".join(layout.columns for layout in layouts())
    for sheet in read_sheets(source, lambda columns: "lemma" in columns):
        if isinstance(sheet, Sheet):
            others = ", ".join(map(quoted, sheet.other_headings(LEXEME_COLUMNS)[:SHOWN_HEADINGS]))
            fault = f"there is a lemma column, but the headings {others} make no sheet that Lexwright knows"
            refuse(sheet.name, sheet.header_line, f"{fault}. The choices are: {choices}.")
    source.refuse(
        None,
        f"no header with “lemma” in the first {HEADER_SEARCH_ROWS} rows. Head the column of dictionary forms "
        f"so. The choices are: {choices}.",
    )


def lexeme_key(run: ImportRun, record: Mapping[str, str], default_pos: str = "") -> LexemeKey:
    """The lexeme that a row names."""
    number = record["homograph"] or "1"
    if not (number.isascii() and number.isdigit() and len(number) < 7 and int(number)):
        raise Refusal(f"the homograph number must be 1, 2, 3 and so on, not {quoted(number)}.")
    pos = run.pos_of(record["pos"]) or default_pos
    return LexemeKey(imported_word("lemma", record["lemma"]), pos, int(number))


def key_of(lexeme: Lexeme) -> LexemeKey:
    return LexemeKey(lexeme.lemma, lexeme.pos, lexeme.homograph)


def require_same_class(lexeme: Lexeme, key: LexemeKey) -> None:
    if key[1:] != key_of(lexeme)[1:]:
        raise Refusal(
            "a lexeme's part of speech and homograph number are changed on its page, not in a sheet."
        )


def imported_word(role: str, text: str) -> str:
    """A lemma or a form from a file, as it is stored."""
    if fault := word_fault(role, text):
        raise Refusal(fault)
    if word := " ".join(text.split()):
        return word
    raise Refusal(f"the {role} is empty.")


def _layout(columns: list[str]) -> Layout | None:
    fits = (
        layout for layout in layouts() if "lemma" in columns and import_string(layout.recognises)(columns)
    )
    return next(fits, None)
