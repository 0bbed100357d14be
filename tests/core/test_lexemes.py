import unicodedata

import pytest

from lexicon.errors import Forbidden, Refusal, Stale
from lexicon.languages import language_or_new
from lexicon.lexemes import add_lexeme, edit_lexeme, merge_lexemes
from lexicon.text import fold
from paradigms.forms import set_cell
from tests.core.builders import add_verbs, cell, forms


def test_lexemes_sort_in_their_languages_order(spanish):
    for lemma in ("nube", "ñandú", "oso", "árbol"):
        add_lexeme(spanish, None, lemma, "N")
    assert [lexeme.lemma for lexeme in spanish.lexemes.order_by("sort_key")] == [
        "árbol",
        "nube",
        "ñandú",
        "oso",
    ]


def test_folding_drops_accents_but_not_vowel_signs():
    assert [fold(word) for word in ("Canción", "كَتَبَ", "किताब", "한글")] == ["cancion", "كتب", "किताब", "한글"]


def test_a_second_lexeme_with_one_lemma_must_be_declared_a_homograph(spanish):
    add_lexeme(spanish, None, "canción", "N")
    decomposed = unicodedata.normalize("NFD", "canción")
    with pytest.raises(Refusal, match="homograph"):
        add_lexeme(spanish, None, decomposed, "N")
    assert str(add_lexeme(spanish, None, decomposed, "N", homograph=True)) == "canción (2)"


@pytest.mark.parametrize("lemma", ["", "  ", "a\x00b", "a" * 301])
def test_a_lemma_that_cannot_be_stored_is_refused(spanish, lemma):
    with pytest.raises(Refusal):
        add_lexeme(spanish, None, lemma, "N")


def test_viewers_and_outsiders_change_nothing(spanish, viewer, outsider):
    for user in (viewer, outsider):
        with pytest.raises(Forbidden):
            add_lexeme(spanish, user, "oso", "N")


def test_edits_from_a_stale_page_are_refused(contar, spanish, lexicographer, colleague):
    version, first = contar.changed_in_id, cell(spanish, "V;1;SG")
    edit_lexeme(contar, lexicographer, version, "contarse", "V")
    set_cell(contar, first, lexicographer, ["me cuento"], ["cuento"])
    with pytest.raises(Stale, match="by lexicographer"):
        edit_lexeme(contar, colleague, version, "cantar", "V")
    with pytest.raises(Stale, match="me cuento"):
        set_cell(contar, first, colleague, ["canto"], ["cuento"])


def test_feature_order_and_case_do_not_make_a_second_cell(spanish):
    add_verbs(spanish, {"ir": {"V;PRS;3;SG": "va"}, "dar": {"v;3;sg;prs": "da"}})
    assert [cell.label for cell in spanish.cells.all()] == ["V;PRS;3;SG"]


def test_merging_keeps_each_form_once(spanish):
    add_verbs(spanish, {"ir": {"V;1": "voy", "V;2": "vas"}, "yr": {"V;1": "voy", "V;3": "va"}})
    merge_lexemes(spanish.lexemes.get(lemma="yr"), spanish.lexemes.get(lemma="ir"), None)
    assert spanish.lexemes.get().forms.count() == 3
    assert forms(spanish) == ["va", "vas", "voy"]


def test_forms_follow_their_lexeme_to_another_part_of_speech(contar):
    edit_lexeme(contar, None, contar.changed_in_id, "contar", "AUX")
    assert (contar.forms.get().cell.pos, contar.forms.get().cell.label) == ("AUX", "AUX;1;SG")


@pytest.mark.parametrize("code", ["oldchurchslavonic", "es-u-ks-zz"])
def test_a_language_whose_code_is_no_locale_still_has_an_alphabetical_order(db, code):
    language = language_or_new(code)
    add_verbs(language, {lemma: {"V;1;SG": "x"} for lemma in ("zar", "Bar", "ábr")})
    assert [lexeme.lemma for lexeme in language.lexemes.order_by("sort_key")] == ["ábr", "Bar", "zar"]
