"""Paralex packages, in and out."""

from collections.abc import Iterator

import icu

from lexicon.formats.problems import refuse
from lexicon.formats.sheet import Sheet
from lexicon.formats.source import Source
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.importing import ImportRun
from paradigms.formats.paralex_reader import Reader, open_package
from paradigms.formats.paralex_writer import Package, write_paralex
from paradigms.transfer.loading import FormLoader
from paradigms.transfer.stored import form_rows


def import_paralex(run: ImportRun, source: Source) -> None:
    with open_package(source) as tables:
        reader = Reader(tables, run.problems, run.tally.add)
        for table in tables["forms"]:
            sheet = reader.sheet(table, "lexeme", "features")
            loader = FormLoader(run, sheet.name)
            forms = reader.forms(sheet, _form_column(run, sheet))
            loader.load(row if exact else loader.qualified(row) for row, exact in forms)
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


def _form_column(run: ImportRun, sheet: Sheet) -> str:
    """A language holds spellings or transcriptions. One without forms takes whichever the package has."""
    present = [column for column in ("orth form", "phon form") if column in sheet.columns]
    column = "phon form" if run.language.spaced_segments else "orth form"
    if column not in present and present == ["phon form"] and not run.language.forms.exists():
        run.language.spaced_segments = True
        run.note("it has only transcriptions, so the language now takes a space to part segments.")
        return "phon form"
    if column not in present:
        needed = column.replace(" ", "_")
        refuse(sheet.name, sheet.header_line, f"the forms of {run.language} need the column {needed}.")
    return column
