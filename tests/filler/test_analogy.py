from dataclasses import replace

from paradigms.filler import analogy
from paradigms.filler.data import Settings
from paradigms.filler.lexemes import Question, Spelling
from paradigms.filler.tables import Tables
from tests.filler.languages import cell, emptied, stems, verb


def test_a_large_lexicon_votes_by_the_lexemes_nearest_in_ending(monkeypatch):
    monkeypatch.setattr(analogy, "MOST_EXEMPLARS", 12)
    spelling, target = Spelling(Settings()), cell("V;1;SG")
    odd = replace(verb("zoner"), forms={target: ("zongo",)})
    regular = [verb(stem + ending) for stem in set(stems(60)) for ending in ("ar", "er")]
    tables = Tables([spelling.lexeme(paradigm) for paradigm in [*regular, odd]])
    questions = [Question(spelling.lexeme(emptied(verb(it))), target) for it in ("abar", "rezoner", "uzter")]
    votes = analogy.analogies(tables, questions, [tables.best_sources(*it) for it in questions], lambda: None)
    assert [max(vote.shares, key=vote.shares.get) for [vote] in votes] == ["abo", "rezongo", "uzto"]
