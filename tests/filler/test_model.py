from dataclasses import replace

import pytest

from paradigms.filler.api import load
from paradigms.filler.data import Candidate, Paradigm
from tests.filler.languages import best_forms, cell, emptied, language, noun, verb


@pytest.mark.parametrize(
    "word",
    [verb("pitolar"), verb("nabuter"), noun("kilotu"), verb("жӯпłar"), verb("kato" * 15 + "ler")],
    ids=["-ar", "-er", "prefix and particle", "unseen characters", "long stem"],
)
def test_a_new_word_is_filled_from_its_lemma(filler, word):
    assert best_forms(filler.fill([emptied(word)])[0]) == word.forms


def test_a_candidate_names_lexemes_that_inflect_the_same_way(filler):
    best = filler.fill([emptied(verb("nabuter"))])[0][cell("V;PST")][0]
    assert best.like
    assert all(name.endswith("er") and form == name[:-2] + "ió" for name, form in best.like)


def test_candidates_come_best_first_and_share_one_probability(filler):
    for candidates in filler.fill([emptied(replace(verb("pitolar"), name="pitolux"))])[0].values():
        confidences = [candidate.confidence for candidate in candidates]
        assert 1 <= len(candidates) <= 3
        assert confidences == sorted(confidences, reverse=True)
        assert 0 < sum(confidences) <= 1


def test_a_handful_of_held_out_forms_earns_no_certainty(filler):
    table = filler.fill([emptied(verb("pitolar"))])[0]
    assert all(0.5 < candidates[0].confidence < 0.99 for candidates in table.values())


def test_a_cell_that_no_lexeme_has_gets_low_confidence(filler):
    unseen = cell("V;FUT;3")
    table = filler.fill([replace(verb("pitolar"), wanted=(unseen,))])[0]
    assert table[unseen][0].confidence < 0.5
    assert table[unseen][0].like == ()


def test_a_defective_cell_is_neither_read_nor_filled(filler):
    word = Paradigm("pitolar", "V", {cell("V;1;SG"): ()}, wanted=(cell("V;PST"),))
    assert best_forms(filler.fill([word])[0]) == {cell("V;PST"): ("pitoló",)}


def test_words_with_nothing_to_read_or_nothing_wanted_get_nothing(filler):
    too_long = emptied(verb("kato" * 50 + "ler"))
    assert filler.fill([too_long, verb("pitolar")]) == [{}, {}]
    assert filler.fill([]) == []


def test_a_stored_model_fills_exactly_as_the_trained_one(filler):
    words = [emptied(paradigm) for paradigm in language()]
    stored = load(filler.dump())
    assert stored.fill(words) == filler.fill(words)
    assert stored.figures == filler.figures


def test_the_most_telling_cell_is_a_doubtful_one_that_predicts_the_others(filler):
    word = emptied(verb("pitolar"))
    # The ending -o hides the class, which each of the other cells shows.
    filled = {wanted: [Candidate("x", 0.5, ())] for wanted in word.wanted}
    filled[cell("V;PST")] = [Candidate("x", 0.99, ())]
    assert filler.most_telling_cell(word, filled) in {cell("V;2;SG"), cell("V;1;PL")}
    assert filler.most_telling_cell(verb("pitolar"), {}) is None
