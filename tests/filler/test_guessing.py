import random

import pytest

from paradigms.filler.analogy import analogies
from paradigms.filler.api import load, train
from paradigms.filler.data import Settings
from paradigms.filler.lexemes import Lexeme, Question
from paradigms.filler.tables import Tables
from tests.filler.languages import ENDINGS, best_forms, cell, emptied, language

SINGULAR, PLURAL = cell("N;SG"), cell("N;PL")


@pytest.fixture(scope="module")
def verbs():
    return [paradigm for paradigm in language(60) if paradigm.pos == "V"]


def test_sparse_tables_are_completed_but_only_stored_forms_explain(verbs, monkeypatch):
    monkeypatch.setattr("paradigms.filler.guessing.FEWEST_WHOLE_TABLES", 50)
    chance = random.Random(0)
    sparse = [emptied(paradigm, chance.sample(list(ENDINGS["ar"]), 2)) for paradigm in verbs]
    filler = train(sparse, Settings())
    assert len(filler.tables.guesses) >= 50
    filled = filler.fill(sparse)
    assert [best_forms(table) | it.forms for table, it in zip(filled, sparse, strict=True)] == [
        paradigm.forms for paradigm in verbs
    ]
    cited = {pair for table in filled for ranked in table.values() for it in ranked for pair in it.like}
    assert cited and cited <= {(it.name, forms[0]) for it in sparse for forms in it.forms.values()}
    assert load(filler.dump()).fill(sparse) == filled
    adjusted = train([verbs[0], *sparse[1:]], Settings(), previous=filler)
    assert adjusted.drift > 0 and adjusted.tables.guesses == filler.tables.guesses


def test_a_lexeme_is_no_witness_to_its_own_guess():
    ox, box = Lexeme("ox", 1, {SINGULAR: "ox"}), Lexeme("box", 2, {SINGULAR: "box", PLURAL: "boxes"})
    tables = Tables([ox, box], {1: {PLURAL: "oxen"}, 2: {PLURAL: "boxen"}})
    [[vote]] = analogies(tables.completed, [Question(ox, PLURAL)], [[SINGULAR]], lambda: None)
    assert vote.shares == {"oxes": 1}
