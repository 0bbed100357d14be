"""Empty cells that are guessed during training, to learn from and to draw analogies with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .data import Cell, Paradigm
from .lessons import most_shown
from .lexemes import Lexeme, Question
from .ranking import Pool, Ranking
from .tables import Guesses, Tables

MOST_SCATTERED = 4000
MOST_IN_WHOLE_TABLES = 26_000
FEWEST_WHOLE_TABLES = 500
SURE_ENOUGH = 0.6


class Gaps(NamedTuple):
    questions: list[Question]
    # Whether they complete enough sparse tables for analogy to draw on. If not, they are scattered.
    in_whole_tables: bool

    def guesses(self, pool: Pool, ranking: Ranking) -> Guesses:
        guesses: dict[int, dict[Cell, str]] = {}
        for row in np.flatnonzero(ranking.rank(pool)[1] > SURE_ENOUGH):
            lexeme, cell = self.questions[pool.owners[row]]
            guesses.setdefault(lexeme.key, {})[cell] = pool.forms[row]
        return guesses


def choose_gaps(
    paradigms: Sequence[Paradigm], lexemes: list[Lexeme], tables: Tables, random: np.random.Generator
) -> Gaps:
    by_lexeme = [
        [Question(lexeme, cell) for cell in paradigm.wanted]
        for paradigm, lexeme in zip(paradigms, lexemes, strict=True)
        if len(lexeme.forms) > 1 and paradigm.wanted
    ]
    gaps = [gap for own in by_lexeme for gap in own]
    if len(gaps) < sum(len(lexeme.forms) for lexeme in lexemes) / 2 or not gaps:
        # Nearly full tables have little to gain.
        return Gaps([], False)
    affordable = min(len(by_lexeme), MOST_IN_WHOLE_TABLES * len(by_lexeme) // len(gaps))
    if most_shown(tables) == 1 and affordable >= FEWEST_WHOLE_TABLES:
        rows = random.permutation(len(by_lexeme))[:affordable]
        return Gaps([gap for row in rows for gap in by_lexeme[row]], True)
    return Gaps([gaps[number] for number in random.permutation(len(gaps))[:MOST_SCATTERED]], False)
