"""A file's letters are read rightly, or the import is refused with the words."""

import pytest

from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.languages import language_or_new
from lexicon.lexemes import add_lexeme
from lexicon.transfer.importing import import_files
from tests.faults.conftest import INPUTS

POLISH = "książka\tksiążki\tN;PL\nżółw\tżółwie\tN;PL\nkoń\tkonie\tN;PL\n"
WINDOWS = [
    ("turkish-windows.tsv", "tr", "ağaç"),
    ("lithuanian-windows.csv", "lt", "gatvė"),
    ("croatian-windows.csv", "hr", "kuća"),
]


def lemmas(language):
    return set(language.lexemes.values_list("lemma", flat=True))


@pytest.mark.parametrize(("name", "code", "word"), WINDOWS)
@pytest.mark.parametrize("copies", [1, 30])
def test_a_code_page_is_told_by_the_language(db, load, name, code, word, copies):
    language = language_or_new(code)
    load(language, name, (INPUTS / name).read_bytes() * copies)
    assert word in lemmas(language)


@pytest.mark.parametrize(
    ("code", "encoding", "word"),
    [
        ("pl", "cp1250", "źdźbło"),
        ("ru", "cp1251", "книга"),
        ("el", "cp1253", "θάλασσα"),
        ("lv", "cp1257", "ķēniņš"),
        ("es", "cp1252", "año"),
        ("en", "cp1252", "naïve"),
    ],
)
def test_even_one_word_is_read_rightly(db, load, code, encoding, word):
    language = language_or_new(code)
    load(language, "a.csv", f"lemma\n{word}\n".encode(encoding))
    assert lemmas(language) == {word}


def test_letters_that_the_language_lacks_are_shown_until_the_encoding_is_named(spanish, refused, saved):
    [problem] = refused(spanish, "a.tsv", POLISH.encode("cp1250"))
    assert "Spanish does not use: “ksi¹¿ka”" in problem and "“Encoding”" in problem
    import_files(spanish, None, [Source(saved("a.tsv", POLISH.encode("cp1250")), encoding="cp1250")])
    assert "książka" in lemmas(spanish)


def test_stored_words_give_the_alphabet_of_a_language_that_icu_lacks(db, load, refused):
    language = language_or_new("field-notes")
    assert "cannot be checked yet" in refused(language, "a.csv", "lemma\nkońce\n".encode("cp1250"))[0]
    load(language, "a.tsv", POLISH)
    load(language, "a.csv", "lemma\nkońce\n".encode("cp1250"))
    assert "końce" in lemmas(language)


def test_a_file_of_mixed_encodings_is_refused_at_its_line(spanish, refused):
    line = "canción\tcanciones\tN;PL\n"
    assert refused(spanish, "a.tsv", line.encode() + line.encode("cp1252") * 20)[0].startswith(
        "a.tsv, line 1: "
    )


@pytest.mark.parametrize("format", ["paradigm-table", "table"])
@pytest.mark.parametrize("saved_again", ["cp1252", "utf-8"])
def test_an_export_saved_without_its_letters_is_refused(db, take, exported, refused, format, saved_again):
    czech = language_or_new("cs")
    take(czech, "czech.csv")
    damaged = exported(czech, format).removeprefix("\ufeff").encode("cp1252", "replace").decode("cp1252")
    damaged = damaged.replace("ž", "?") if saved_again == "cp1252" else damaged
    assert "question mark" in refused(czech, "a.csv", damaged.encode(saved_again))[0]


def test_new_words_that_have_lost_letters_are_refused_but_a_question_mark_may_be_meant(
    db, spanish, load, refused
):
    assert "“?eka”" in refused(language_or_new("cs"), "a.csv", "lemma\n?eka\nhrad\n")[0]
    load(spanish, "a.csv", "lemma\na:b?\n")
    assert lemmas(spanish) == {"a:b?"}


def test_invisible_characters_make_no_second_lexeme_but_needed_joiners_stay(spanish, take, load):
    take(spanish, "invisible.csv")
    assert (lemmas(spanish), spanish.forms.count()) == ({"mesa"}, 2)
    with pytest.raises(Refusal, match="already a noun"):
        add_lexeme(spanish, None, "me\u200csa\u2060", "N")
    load(spanish, "a.csv", "lemma\nمی\u200cروم\n")
    assert "می\u200cروم" in lemmas(spanish)
