"""Paralex packages, in and out."""

from collections.abc import Iterator
from typing import NamedTuple

import icu

from lexicon.formats.problems import refuse
from lexicon.formats.sheet import Sheet
from lexicon.formats.source import Source
from lexicon.formats.spool import Spool
from lexicon.language_settings import change_settings
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.runs import ImportRun, Reading
from paradigms.formats.paralex_reader import Reader, open_package
from paradigms.formats.paralex_writer import Package, write_paralex
from paradigms.formats.rows import FormRow
from paradigms.transfer.loading import FormLoader
from paradigms.transfer.stored import form_rows


class _Table(NamedTuple):
    name: str
    is_transcribed: bool
    rows: Spool[tuple[FormRow, bool]]


def read_paralex(source: Source, reading: Reading) -> list[_Table]:
    with open_package(source) as tables:
        reader, read = Reader(tables, reading.problems, reading.tally.add), []
        for table in tables["forms"]:
            sheet = reader.sheet(table, "lexeme", "features")
            column = _form_column(reading, sheet)
            read.append(
                _Table(sheet.name, column == "phon form", reading.spool(table, reader.forms(sheet, column)))
            )
        for table in (table for files in tables.values() for table in files):
            reading.alphabet.check_decoding(table)
        return read


def import_paralex(run: ImportRun, source: Source) -> None:
    for name, is_transcribed, rows in run.prepared:
        run.rows = rows
        if is_transcribed and not run.language.spaced_segments:
            change_settings(run.change, spaced_segments=True)
            run.note("it has only transcriptions, so the language now takes a space to part segments.")
        loader = FormLoader(run, name)
        loader.load(row if exact else loader.qualified(row) for row, exact in rows)
        loader.check()


def export_paralex(run: ExportRun) -> Iterator[bytes]:
    language = run.language
    package = Package(
        name=language.code.lower(),
        title=f"{language.name} inflected forms",
        iso639=icu.Locale(language.code).getISO3Language() or "und",
        form_column="phon_form" if language.spaced_segments else "orth_form",
    )
    return write_paralex(package, form_rows(run))


def _form_column(reading: Reading, sheet: Sheet) -> str:
    """A language holds spellings or transcriptions. One without forms takes whichever the package has."""
    language = reading.language
    present = [column for column in ("orth form", "phon form") if column in sheet.columns]
    column = "phon form" if language.spaced_segments or reading.options.spaced_segments else "orth form"
    if present == ["phon form"] and not language.forms.exists():
        return "phon form"
    if column not in present:
        refuse(
            sheet.name,
            sheet.header_line,
            f"the forms of {language} need the column {column.replace(' ', '_')}.",
        )
    return column
