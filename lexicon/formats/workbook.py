"""XLSX workbooks, as rows of text."""

import datetime
import io
import tempfile
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from lexicon.errors import Refusal
from lexicon.formats.limits import MAX_WORKBOOK_BYTES
from lexicon.formats.source import Source

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384


class Converted(str):
    """Stands for a value that the spreadsheet replaced with a date, a truth value or an error."""


def is_workbook(source: Source) -> bool:
    with source.open() as stream:
        start = stream.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        source.refuse(None, "this is an old or password-protected Excel file. Save it as XLSX or CSV.")
    return start == b"PK\x03\x04"


def read_worksheets(source: Source) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """The name and the numbered rows of each worksheet."""
    source.require_size(MAX_WORKBOOK_BYTES)
    with source.open() as stream:
        content = stream.read()
    with _reading(source):
        unzipped = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
        source.require_size(MAX_WORKBOOK_BYTES, unzipped)
        typed, computed = _load(content, computed=False), _load(content, computed=True)
    with closing(typed), closing(computed):
        for sheet in typed.worksheets:
            name = source.name if len(typed.worksheets) == 1 else f"{source.name}, sheet {sheet.title}"
            yield name, _rows(source, sheet, computed[sheet.title])


def write_workbook(rows: Iterable[list[str]]) -> Iterator[bytes]:
    from xlsxwriter import Workbook

    with tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
            sheet, as_text = book.add_worksheet("Lexicon"), book.add_format({"num_format": "@"})
            sheet.freeze_panes(1, 1)
            for number, row in enumerate(rows):
                if number >= MAX_ROWS or len(row) > MAX_COLUMNS:
                    raise Refusal("There is more here than a worksheet holds. Export it as CSV.")
                if number == 0:
                    # Whole columns, so that what is typed into an empty field stays text too.
                    sheet.set_column(0, len(row) - 1, 18, as_text)
                for column, value in enumerate(row):
                    if value.startswith("<r>") and value.endswith("</r>"):
                        # XlsxWriter would take it for its own markup. In pieces, it is escaped.
                        sheet.write_rich_string(number, column, "<", "r", value[2:], as_text)
                    elif value:
                        sheet.write_string(number, column, value, as_text)
        file.seek(0)
        yield from iter(partial(file.read, 64 * 1024), b"")


def _load(content: bytes, computed: bool) -> Any:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(content), read_only=True, data_only=computed)


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        OSError,
        SyntaxError,
        TypeError,
        ValueError,
    ):
        source.refuse(None, "this is not an XLSX workbook, or it is damaged.")


def _rows(source: Source, typed: Any, computed: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs record a wrong size, which would cut rows off.
    typed.reset_dimensions()
    computed.reset_dimensions()
    results = enumerate(computed.iter_rows(), 1)
    with _reading(source):
        for line, cells in enumerate(typed.iter_rows(), 1):
            if line > MAX_ROWS:
                source.refuse(line, f"a worksheet has at most {MAX_ROWS:,} rows.")
            if any(cell.data_type == "f" for cell in cells):
                values = next(row for number, row in results if number == line)
                cells = [
                    cell if value.value is None and value.data_type == "n" else value
                    for cell, value in zip(cells, values, strict=True)
                ]
            yield line, [_text(cell) for cell in cells]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e" or isinstance(value, bool):
        return Converted(str(value).upper())
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Converted(f"the date or time {value}")
    if isinstance(value, int) and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    # openpyxl undoes this escape in shared strings, but not in inline ones.
    return str(value).replace("_x005F_x", "_x")
