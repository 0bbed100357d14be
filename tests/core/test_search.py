import unicodedata

import pytest

from lexicon.errors import Refusal
from lexicon.languages import language_or_new
from lexicon.lexemes import add_lexeme
from lexicon.search import Selection, find_lexemes
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import add_cell, set_cell
from paradigms.search import find_forms, forms_spelled


def add(language, *lemmas):
    return [add_lexeme(language, None, lemma, "N", homograph=True) for lemma in lemmas]


def found(language, text="", **narrowing):
    return [lexeme.lemma for lexeme in find_lexemes(language, Selection(text, **narrowing)).rows]


def test_lexemes_are_listed_in_the_order_of_their_language(spanish):
    add(spanish, "oso", "ñandú", "nube", "árbol")
    assert found(spanish) == ["árbol", "nube", "ñandú", "oso"]


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("cancion", ["cancion", "canción", "Canción", "cancionero"]),
        ("canción", ["canción", "Canción"]),
        ("Canción", ["Canción", "canción"]),
        (" CANCIÓN ", ["canción", "Canción"]),
        (unicodedata.normalize("NFD", "canción"), ["canción", "Canción"]),
        ("*ción", ["acción", "canción", "Canción"]),
        ("c*ero", ["cancionero"]),
    ],
)
def test_accents_count_only_when_typed_and_exact_headwords_come_first(spanish, typed, lemmas):
    add(spanish, "cancionero", "Canción", "canción", "cancion", "acción")
    assert found(spanish, typed) == lemmas


@pytest.mark.parametrize("lemma", ["5%", "a_b", "sí!", "é(a", "é\\d", "o'clock", "é.", "שָׁלוֹם"])
def test_punctuation_in_a_search_is_text(spanish, lemma):
    add(spanish, lemma, "55", "axb", "é1")
    assert found(spanish, lemma) == found(spanish, f"*{lemma}") == [lemma]


@pytest.mark.parametrize("typed", ["", "a", "á", "a*"])
@pytest.mark.parametrize("limit", [1, 2, 3])
def test_pages_together_hold_each_lexeme_once(spanish, typed, limit):
    add(spanish, "ab", "a", "á", "a", "A", "a", "ab", "ác", "b")
    rows, after = [], ""
    while (page := find_lexemes(spanish, Selection(typed), after, limit)).next:
        rows, after = rows + page.rows, page.next
    assert rows + page.rows == find_lexemes(spanish, Selection(typed)).rows


def test_a_search_stays_in_its_language_and_part_of_speech(spanish):
    add(language_or_new("de"), "canto")
    add(spanish, "canto")
    add_lexeme(spanish, None, "cantar", "V")
    assert found(spanish, "cant") == ["cantar", "canto"]
    assert found(spanish, "cant", pos="V") == ["cantar"]


@pytest.mark.parametrize(("typed", "after"), [("a" * 5000, ""), ("*a*a*a*", ""), ("a", "nowhere")])
def test_a_search_past_the_limits_is_refused(spanish, typed, after):
    with pytest.raises(Refusal):
        find_lexemes(spanish, Selection(typed), after)


def test_forms_follow_the_same_accent_rule(spanish):
    cantar = add_lexeme(spanish, None, "cantar", "V")
    for label, text in {"V;1": "cantó", "V;2": "canto", "V;3": "cantos", "V;4": DEFECTIVE}.items():
        set_cell(cantar, add_cell(spanish, None, "V", label), None, [text], [])
    assert [form.text for form in find_forms(spanish, "canto").rows] == ["canto", "cantó", "cantos"]
    assert [form.text for form in find_forms(spanish, "cantó").rows] == ["cantó"]
    assert [form.text for form in forms_spelled(spanish, "Canto")] == ["cantó", "canto"]
    assert [form.text for form in find_forms(spanish, "*to").rows] == ["canto", "cantó"]
    assert [len(find_forms(spanish, "", pos).rows) for pos in ("V", "N")] == [3, 0]
    assert not forms_spelled(spanish, "")
