"""UniMorph: `lemma TAB form TAB features`, with no header and no quoting."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice

from lexicon.formats.headings import column_name
from lexicon.formats.problems import Problems
from lexicon.formats.sheet import SPREADSHEET_ERROR
from lexicon.formats.source import Source
from paradigms.formats.rows import FormRow, LeaveOut, has_form

_HEADER = ["lemma", "form", "features"]


def is_unimorph(source: Source) -> bool:
    rows = [line.split("\t") for _, line in islice(source.lines(), 20) if line.strip()]
    return 2 * sum(len(row) >= 3 and ";" in row[1] + row[2] for row in rows) > len(rows)


def _has_features_second(source: Source) -> bool:
    """Whether the file is in the order of the 2023 shared task: lemma, features, form."""
    rows = [row for _, line in islice(source.lines(), 200) if len(row := line.split("\t")) == 3]
    return sum(";" in row[1].strip(";") for row in rows) > sum(";" in row[2].strip(";") for row in rows)


def read_unimorph(source: Source, problems: Problems) -> Iterator[FormRow]:
    """A row with an empty form asks for that cell to be filled."""
    features_second = _has_features_second(source)
    for number, line in source.lines():
        fields = line.rstrip().split("\t")
        if features_second and len(fields) == 2 and ";" in fields[1]:
            fields.append("")
        elif len(fields) == 3 and fields[2 - features_second][:1] == '"':
            # A spreadsheet has quoted the row, because of the semicolons in its features.
            fields = next(csv.reader([line.rstrip()], delimiter="\t"))
        if len(fields) != 3:
            if line.strip():
                problems.add(source.name, number, _count_fault(len(fields)))
            continue
        lemma, form, features = (fields[0], fields[2], fields[1]) if features_second else fields
        if "#" in form and form != lemma and (error := SPREADSHEET_ERROR.fullmatch(form)):
            problems.add(source.name, number, f"a spreadsheet has turned a value into {error[0]}.")
            continue
        if ";" not in features:
            if [column_name(field) for field in (lemma, form, features)] == _HEADER:
                continue
            if ";" in form.strip(";"):
                problems.add(
                    source.name, number, "the features stand in another column than in the other rows."
                )
                continue
        yield FormRow(lemma, features, form.strip() or None, line=number)


def write_unimorph(rows: Iterable[FormRow], leave_out: LeaveOut) -> Iterator[str]:
    for row in rows:
        if has_form(row, leave_out):
            if row.homograph > 1:
                leave_out("homograph numbers of forms, which stand under the bare lemma", str(row))
            yield f"{row.lemma}\t{row.form}\t{row.features}\n"


def _count_fault(count: int) -> str:
    fault = f"expected lemma, form and features with tabs between them, but found {count} column"
    if count == 1:
        return f"{fault}. For a sheet with a header, use the format “table”."
    return f"{fault}s." + (
        " Remove the fourth, unless this is a file of derivations, which are not inflection."
        if count == 4
        else ""
    )
