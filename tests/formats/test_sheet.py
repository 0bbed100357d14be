import datetime
import io
import zipfile

import openpyxl
import pytest

from lexicon.formats import workbook

FORMS = [("canción", "N;PL", "canciones"), ("ñandú", "N;PL", "ñandúes")]
ROWS = [["lemma", "form", "features"], *([lemma, form, cell] for lemma, cell, form in FORMS)]
EXCEL = (
    "Mis sustantivos;;\r\n;;\r\nLemma ;FORM; Features\r\n"
    'canción;canciones;"N;PL"\r\n;;\r\n ñandú ;ñandúes;"N;PL"\r\n'
)


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", EXCEL.encode("cp1252")),
        ("a.csv", ("sep=;\n" + EXCEL).encode("utf-8-sig")),
        ("a.txt", "\r\n".join(map("\t".join, ROWS)).encode("utf-16")),
        ("a.tsv.gz", "\n".join(map("\t".join, ROWS + ROWS))),
        ("a.CSV", "\n".join(map(", ".join, ROWS))),
        ("a.csv", ",features,lemma,form,,\n1,N;PL,canción,canciones,,\n2,N;PL,ñandú,ñandúes\n"),
        (
            "a.xlsx",
            xlsx([["Nouns"], [], [None, "Lemma ", "Form", "Features"], *([None, *row] for row in ROWS[1:])]),
        ),
        ("a.xlsx", xlsx([], ROWS[:2], [ROWS[0], ROWS[2]])),
    ],
    ids=["excel", "sep line", "unicode text", "joined", "spaces", "row numbers", "title", "two sheets"],
)
def test_a_sheet_as_people_save_it_gives_what_the_clean_one_does(spanish, load, stored, name, content):
    load(spanish, name, content)
    assert stored(spanish) == FORMS


def test_a_guessed_code_page_and_what_was_not_read_are_reported(spanish, load):
    assert load(spanish, "a.csv", EXCEL.encode("cp1252")).notes[0].startswith("a.csv: read as cp1252.")
    assert load(spanish, "a.xlsx", xlsx([[*ROWS[0], "Source"], ROWS[1]], [["Read me"]])).notes == [
        "a.xlsx, sheet Sheet: these columns were not read: “Source”. "
        "One that is headed “gloss” or “note” is kept.",
        "a.xlsx, sheet Sheet1: passed over, as it has no header that Lexwright knows.",
    ]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("lemma;form;features\ncasa;casas;N;PL\n", "line 2: “PL” stands in a column that has no heading."),
        ('lemma,form,features\n\n"casa,casas,N;PL\noso,osos,N;PL\n', "line 3: a value that begins with"),
        ('lemma,form,features\ncasa,"ca\nsas",N;PL\n', "line 2: the form “ca sas” holds a line break"),
        ("lemma,form,features,Form\n", "line 1: two columns are headed “form”."),
        (
            "lemma,typo of type\ncasa,n\n",
            "line 1: there is a lemma column, but the headings",
        ),
        ("casa,casas,N;PL\n", "no header"),
        (
            xlsx([ROWS[0], ["x", datetime.date(2026, 3, 1), "N;PL"]]),
            "line 2: the spreadsheet has turned a value",
        ),
        (xlsx([ROWS[0], ["x", "#NAME?", "N;PL"]]), "into #NAME?. Format the column as text"),
        (xlsx(ROWS)[:-40], "not an XLSX workbook, or it is damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(60), "old or password-protected"),
    ],
    ids=range(10),
)
def test_an_ambiguous_sheet_is_refused_with_the_cause(spanish, refused, content, problem):
    [found] = refused(spanish, "a.csv", content)
    assert problem in found


def test_a_workbook_is_held_to_its_unzipped_size(spanish, refused, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_BYTES", 1024**2)
    with zipfile.ZipFile(file := io.BytesIO(xlsx(ROWS)), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 2 * 1024**2)
    assert "larger than 1 MiB when unzipped" in refused(spanish, "a.xlsx", file.getvalue())[0]


def test_numbers_and_formulas_in_a_workbook_are_read_as_they_show(spanish, load, stored):
    book = openpyxl.load_workbook(io.BytesIO(xlsx([ROWS[0], [7, "=SUM(A1)", "N;PL"], [1984, 2.5, "N;PL"]])))
    book.active["A2"].number_format = "000"
    book.save(file := io.BytesIO())
    load(spanish, "a.xlsx", file.getvalue())
    assert stored(spanish) == [("007", "N;PL", "=SUM(A1)"), ("1984", "N;PL", "2.5")]


AWKWARD = [
    "=SUM(A1)",
    "-ito",
    "+1",
    "@x",
    "'=x",
    "'tis",
    "<b>x</b>",
    "007",
    "true",
    "NA",
    '"a"',
    "a,b;c",
    "#N/A",
]
MARKS = ["-", "?", "a / b", "/", "a\\/b", "\\-", "_x0041_", "<r>a&b</r>"]


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("format", ["table", "paradigm-table"])
def test_awkward_words_stay_text_and_come_back_unchanged(
    spanish, fresh, load, exported, stored, format, kind
):
    load(spanish, "a.tsv", "".join(f"{word}\t{word}\tN;PL\n" for word in AWKWARD + MARKS), "unimorph")
    sheet = exported(spanish, format, kind=kind)
    if kind == "xlsx":
        cells = [
            cell for row in openpyxl.load_workbook(io.BytesIO(sheet)).active for cell in row if cell.value
        ]
        assert {cell.data_type for cell in cells} == {"s"}
    else:
        assert not [
            field
            for field in sheet.replace("\t", ",").replace("\n", ",").split(",")
            if field[:1] in [*"=+-@"]
        ]
    assert load(spanish, f"b.{kind}", sheet).change_id is None
    load(fresh, f"b.{kind}", sheet)
    assert stored(fresh) == stored(spanish) == sorted((word, "N;PL", word) for word in AWKWARD + MARKS)
