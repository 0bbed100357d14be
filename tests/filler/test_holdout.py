import numpy as np
import pytest

from paradigms.filler.data import Settings
from paradigms.filler.holdout import Holdout
from paradigms.filler.lexemes import Spelling
from tests.filler.languages import emptied, language, verb


def holdout(paradigms):
    lexemes = [Spelling(Settings()).lexeme(paradigm) for paradigm in paradigms]
    return Holdout(paradigms, lexemes, 0, np.random.default_rng(0))


@pytest.mark.parametrize("known", [[], ["V;PST"], ["V;PST", "V;1;SG", "V;1;PL"]])
def test_held_out_lexemes_keep_as_many_forms_as_the_wanted_ones_have(known):
    fold = holdout([*language(), emptied(verb("pitolar"), keep=known)]).draw(12)
    assert len(fold.questions) >= 12
    for lexeme, cell in fold.questions:
        assert "V" in cell
        assert cell not in lexeme.forms
        assert len(lexeme.inflected_cells()) == len(known)


def test_no_form_is_asked_for_in_two_folds():
    source = holdout(language())
    asked = [(lexeme.key, cell) for _ in range(4) for lexeme, cell in source.draw(20).questions]
    assert len(asked) == len(set(asked)) >= 80
