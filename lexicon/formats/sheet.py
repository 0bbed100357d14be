"""Spreadsheets as people save them: CSV, TSV or XLSX, with a header somewhere near the top."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from lexicon.formats import workbook
from lexicon.formats.headings import column_names, joined
from lexicon.formats.letters import tidy
from lexicon.formats.problems import Problems, quoted, refuse
from lexicon.formats.source import Source

HEADER_SEARCH_ROWS = 50
SEPARATORS = "\t,;|"
KINDS = ("csv", "tsv", "xlsx")
# A spreadsheet runs a value that begins like this as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
# What a spreadsheet leaves of a value that it took for a formula, a truth value or a date.
SPREADSHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|N/A|NUM!|NULL!|SPILL!)|Err:5\d\d")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_CONVERTED = re.compile(
    rf"{SPREADSHEET_ERROR.pattern}|TRUE|FALSE|\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d|\d\d?/\d\d?/\d{{4}}"
)
_MAY_BE_CONVERTED = re.compile(r"#|TRUE|FALSE|Err:|\d[-/]|-\d")
_CALL = re.compile(r"=|[+\-@].*[(|]")

Row = tuple[int, list[str]]
Recogniser = Callable[[list[str]], bool]


@dataclass
class Sheet:
    """`columns` are the `headings` in their plain form: `Lemma ` is `lemma`."""

    name: str
    header: list[Row]
    headings: list[str]
    rows: Iterable[Row]
    guarded: bool = True
    # In a text file, unlike a workbook, a value that is left out moves the next ones to other columns.
    delimited: bool = False
    # Whoever reads the records sets this to a row's line, if its id shows that it is as it was exported.
    intact_line: int = 0

    @property
    def header_line(self) -> int:
        return self.header[-1][0]

    @property
    def columns(self) -> list[str]:
        return column_names(self.headings)

    def records(
        self,
        wanted: Iterable[str],
        problems: Problems,
        as_they_are: Collection[str] = (),
        alike: Collection[str] = (),
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row that is not empty, by wanted column. A column that is absent reads as empty.

        The columns `as_they_are` are read too, and may hold dates and the like. A row that fills one of the
        columns `alike` must reach the last of them, as nothing else would show which value it lacks.
        """
        columns = self.columns
        blank = dict.fromkeys([*wanted, *as_they_are], "")
        places = {name: columns.index(name) for name in blank if name in columns}
        for name in places:
            if columns.count(name) > 1:
                advice = (
                    "Tell them apart, as in “nom sg”, or put “singular” above the first column of its group."
                )
                refuse(self.name, self.header_line, f"two columns are headed {quoted(name)}. {advice}")
        unheaded = [place for place, name in enumerate(columns) if not name and place > min(places.values())]
        header = [values for _, values in self.header]
        checked = [place for name, place in places.items() if name not in as_they_are]
        in_order = [places[name] for name in alike] if self.delimited else []
        for line, values in self.rows:
            if not any(values) or values in header:
                continue
            if len(values) < len(columns):
                if len(values) <= max(in_order, default=0) and any(
                    values[at] for at in in_order if at < len(values)
                ):
                    advice = "Give each empty cell its separator too."
                    problems.add(
                        self.name,
                        line,
                        f"the row has {len(values)} values, and the header {len(columns)}. {advice}",
                    )
                    continue
                values = values + [""] * (len(columns) - len(values))
            if self.delimited and self.guarded and _MAY_BE_CONVERTED.search("\t".join(values)):
                values = [
                    workbook.Converted(value) if _CONVERTED.fullmatch(value) else value for value in values
                ]
            strays = values[len(columns) :] + [values[place] for place in unheaded]
            if any(strays):
                stray = next(filter(None, strays))
                problems.add(self.name, line, f"{quoted(stray)} stands in a column that has no heading.")
                continue
            converted = None
            if workbook.Converted in map(type, map(values.__getitem__, checked)):
                converted = next(values[at] for at in checked if isinstance(values[at], workbook.Converted))
            if converted is None or "id" in places:
                if self.guarded and "'" in "".join(values):
                    values = list(map(_unguard, values))
                yield line, blank | {name: values[place] for name, place in places.items()}
            if converted is not None and line != self.intact_line:
                advice = "Format the column as text and type the value again."
                problems.add(
                    self.name, line, f"the spreadsheet has turned a value into {converted}. {advice}"
                )

    def other_headings(self, used: Iterable[str]) -> list[str]:
        known = {"", *used}
        return [
            heading for heading, name in zip(self.headings, self.columns, strict=True) if name not in known
        ]


def read_sheets(source: Source, is_header: Recogniser) -> Iterator[Sheet | str]:
    """Each sheet of the file, or just its name where no row passes for a header."""
    if workbook.is_workbook(source):
        for name, rows in workbook.read_worksheets(source):
            tidied = ((line, [_tidy(value) for value in values]) for line, values in rows)
            filled = (row for row in tidied if any(row[1]))
            if first := next(filled, None):
                yield _find_header(name, chain([first], filled), is_header) or name
        return
    top = [row for row in islice(source.lines(), 10 * HEADER_SEARCH_ROWS) if row[1].strip()]
    for start in range(min(len(top), HEADER_SEARCH_ROWS)):
        for separator in SEPARATORS:
            pair = [(number, _split(text, separator)) for number, text in top[start : start + 2]]
            header, headings = _as_header(pair)
            if is_header(column_names(headings)):
                yield Sheet(
                    source.name,
                    header,
                    headings,
                    _delimited_rows(source, separator, header[-1][0]),
                    delimited=True,
                )
                return
    if top:
        yield source.name


def write_sheet(kind: str, rows: Iterable[list[str]]) -> Iterator[str | bytes]:
    """Rows, the header first, written so that a spreadsheet takes no value for a formula."""
    if kind == "xlsx":
        # Its cells are marked as text, so only a value that looks guarded already needs a guard.
        yield from workbook.write_workbook([guard(v) if v[:1] == "'" else v for v in row] for row in rows)
        return
    if kind == "csv":
        yield "\ufeff"  # Without the mark, Excel reads UTF-8 as Windows-1252.
    yield from delimited(([guard(value) for value in row] for row in rows), "," if kind == "csv" else "\t")


def delimited(rows: Iterable[Iterable[str]], separator: str) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=separator, lineterminator="\n")
    return map(writer.writerow, rows)


def plain_tsv(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    """For programs to read, so unquoted. `-ito` stays as it is, but a value that could run is guarded."""
    for row in rows:
        yield "\t".join("'" + value if _CALL.match(value) else value for value in row) + "\n"


def guard(value: str) -> str:
    return "'" + value if _needs_guard(value) else value


def _needs_guard(value: str) -> bool:
    first = value[:1]
    if first in "'=+-@" and _FORMULA.match(value):
        return True
    return not first.islower() and bool(_CONVERTED.fullmatch(value.lstrip("'")))


class _Echo:
    def write(self, text: str) -> str:
        return text


def _unguard(value: str) -> str:
    return value[1:] if value[:1] == "'" and _needs_guard(value) else value


def _tidy(value: str) -> str:
    if isinstance(value, workbook.Converted):
        return value
    return tidy(value).strip()


def _split(text: str, separator: str) -> list[str]:
    return [_tidy(value) for value in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]


def _as_header(pair: list[Row]) -> tuple[list[Row], list[str]]:
    """Those of a row and the next that would make a header, and its headings."""
    both = joined(pair[0][1], pair[1][1]) if len(pair) == 2 else None
    return (pair, both) if both and "lemma" in column_names(both) else (pair[:1], pair[0][1])


def _find_header(name: str, rows: Iterator[Row], is_header: Recogniser) -> Sheet | None:
    top = list(islice(rows, HEADER_SEARCH_ROWS + 1))
    for start in range(min(len(top), HEADER_SEARCH_ROWS)):
        header, headings = _as_header(top[start : start + 2])
        if is_header(column_names(headings)):
            return Sheet(name, header, headings, chain(top[start + len(header) :], rows))
    return None


def _delimited_rows(source: Source, separator: str, header_line: int) -> Iterator[Row]:
    lines = (text.rstrip(" ") + "\n" for _, text in islice(source.lines(), header_line, None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for values in reader:
            yield line, [value.strip() for value in values]
            line = header_line + reader.line_num + 1
    except csv.Error:
        source.refuse(
            line, 'a value that begins with " must end with one, and any " inside it must be doubled.'
        )
