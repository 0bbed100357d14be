import threading
from dataclasses import replace

import pytest

from paradigms.filler.api import load, train
from paradigms.filler.data import Paradigm, Settings, TooLittleData
from tests.filler.languages import best_forms, cell, emptied, language, stems, verb


def test_a_regular_language_is_learned_and_measured(filler):
    assert filler.figures["accuracy"] == 100
    assert filler.figures["held_out"] >= 10


def test_stems_of_one_length_do_not_teach_it_to_cut_a_longer_one_short():
    short = [stem for stem in dict.fromkeys(stems(120)) if len(stem) == 3]
    filler = train([replace(verb(stem + "ar"), key=key) for key, stem in enumerate(short)], Settings())
    word = verb("kamopitalar")
    assert best_forms(filler.fill([emptied(word)])[0]) == word.forms


def test_the_same_seed_gives_the_same_model_and_another_seed_does_not(filler):
    assert train(language(), Settings()).dump() == filler.dump()
    words = [emptied(verb("pitolar"))]
    assert train(language(), Settings(seed=1)).fill(words) != filler.fill(words)


def test_spaced_segments_and_opaque_lemmas_are_filled_from_one_known_form():
    def spaced(paradigm):
        forms = {known: (" ".join(texts[0]).replace("k", "kʰ"),) for known, texts in paradigm.forms.items()}
        return replace(paradigm, name=f"L{paradigm.key}", forms=forms)

    verbs = [spaced(paradigm) for paradigm in language() if paradigm.pos == "V"]
    filler = load(train(verbs, Settings(spaced_segments=True, opaque_lemmas=True)).dump())
    word = spaced(verb("kaʒuter"))
    assert best_forms(filler.fill([emptied(word, keep=["V;2;SG"])])[0])[cell("V;PST")] == ("kʰ a ʒ u t i ó",)
    assert filler.fill([emptied(word)]) == [{}]


def test_forms_accepted_in_bulk_are_learned_from_but_never_scored():
    filler = train([replace(p, unscored=frozenset(p.forms)) for p in language(10)], Settings())
    assert filler.figures == {"held_out": 0}
    best = filler.fill([emptied(verb("pitolar"))])[0][cell("V;2;SG")][0]
    assert best.form == "pitolas"
    assert best.confidence <= 0.5


def test_a_small_change_adjusts_the_last_model_and_leaves_it_whole(filler):
    before = filler.dump()
    adjusted = train([*language(), replace(verb("pitolar"), key=99)], Settings(), previous=filler)
    assert 0 < adjusted.drift < 0.05
    assert adjusted.figures == filler.figures
    assert adjusted.fill([emptied(verb("kapitolar"))])[0][cell("V;PST")][0].like[0] == ("pitolar", "pitoló")
    assert filler.dump() == before


def test_a_new_cell_trains_from_nothing(filler):
    paradigms = language()
    paradigms[0] = replace(paradigms[0], forms={**paradigms[0].forms, cell("V;FUT"): ("pará",)})
    assert train(paradigms, Settings(), previous=filler).drift == 0


@pytest.mark.parametrize(
    ("paradigms", "settings", "advice"),
    [
        ([], Settings(), "Add the full tables"),
        (language()[:2], Settings(), "this language has 2 and 8"),
        (
            [Paradigm(f"L{n}", "N", {cell("N;SG"): ("a",)}) for n in range(50)],
            Settings(opaque_lemmas=True),
            "two or more",
        ),
    ],
)
def test_a_language_too_small_is_told_what_to_add(paradigms, settings, advice):
    with pytest.raises(TooLittleData, match=advice):
        train(paradigms, settings)


def test_progress_comes_on_the_calling_thread_and_can_cancel():
    threads = threading.active_count()

    def cancel(stage, fraction):
        assert threading.current_thread() is threading.main_thread()
        if stage == "Training":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(language(), Settings(), progress=cancel)
    assert threading.active_count() == threads
