import gzip

import pytest

from lexicon.formats import source as source_module
from lexicon.formats.limits import MAX_LINE_LENGTH
from lexicon.formats.problems import MAX_PROBLEMS, InputError, Problems
from lexicon.formats.source import Source

TEXT = "canción\tcanciones\tN;PL\nñandú\tñandúes\tN;PL\n"
LINES = list(enumerate(TEXT.splitlines(), 1))


@pytest.mark.parametrize("name", ["a.tsv", "a.tsv.gz"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_usual_encodings_and_line_ends_give_the_same_lines(saved, name, encoding, newline):
    assert list(Source(saved(name, TEXT.replace("\n", newline).encode(encoding))).lines()) == LINES


def test_a_mark_in_mid_file_decomposed_letters_and_no_final_newline_change_nothing(saved):
    text = "cancio\u0301n\tcanciones\tN;PL\n\ufeffñandú\tñandúes\tN;PL"
    assert list(Source(saved("a", text)).lines()) == LINES


@pytest.mark.parametrize("text", ["n_pp_c_le\n_to_p_sel_rel\n", "hرfehَ\thcَf\tN;PL\n"])
def test_utf_8_is_never_taken_for_anything_else_however_odd_it_looks(saved, text):
    assert Source(saved("a", text)).text() == text


def test_a_declared_encoding_is_followed(saved):
    text = ';;; -*- Mode: TDL; Coding: euc-jp -*-\nhai := excl-lex & [ ORTH <! "はい" !> ].\n'
    assert Source(saved("a.tdl", text.encode("euc-jp"))).text() == text


@pytest.mark.parametrize("declared", ["euc-jp", "latin-1", "iso-8859-1"])
def test_a_declaration_left_over_from_before_a_conversion_is_not(saved, declared):
    text = f';;; -*- coding: {declared} -*-\nniño_n := n & [ STEM < "niño", "はい" > ].\n'
    assert Source(saved("a.tdl", text)).text() == text


def test_the_first_accent_may_come_late_in_a_large_file(saved):
    text = "casa\tcasas\tN;PL\n" * 70_000 + TEXT
    assert Source(saved("a.tsv", text.encode("cp1252"))).text() == text


def test_a_wrongly_named_encoding_is_refused_at_its_line(saved):
    with pytest.raises(InputError, match="line 2: this line is not utf-8"):
        Source(saved("a", b"ok\n" + TEXT.encode("cp1252")), encoding="utf-8").text()


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(saved, encoding):
    with pytest.raises(InputError, match="no encoding called"):
        Source(saved("a", TEXT), encoding=encoding).text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\n" + b"x" * (MAX_LINE_LENGTH + 1), "line 2: the line is longer than 100,000"),
        (gzip.compress(TEXT.encode())[:-9], "damaged or cut short"),
        (bytes(range(256)) * 4, "not text|binary"),
    ],
    ids=["long line", "cut gzip", "binary"],
)
def test_an_unreadable_file_is_refused_with_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        Source(saved("a", content)).text()


def test_the_size_limit_counts_unzipped_bytes(saved, monkeypatch):
    monkeypatch.setattr(source_module, "MAX_FILE_BYTES", 1024**2)
    with pytest.raises(InputError, match="larger than 1 MiB when unzipped"):
        Source(saved("a.gz", "a\n" * 1024**2)).text()


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="nothing: cannot be read: No such file"):
        Source(tmp_path / "nothing").text()
    with pytest.raises(InputError, match="a folder"):
        Source(tmp_path).text()


def test_too_many_problems_end_the_reading_and_are_each_listed_once():
    problems = Problems()
    with pytest.raises(InputError) as caught, problems.catching():
        for line in range(1, 10_000):
            problems.add("a", line, "wrong.")
    assert [problem.line for problem in caught.value.problems] == [*range(1, MAX_PROBLEMS + 1), None]
