"""Finds stored forms that a model which was not shown them finds unlikely."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np

from .data import Cell, Doubt, Paradigm, Progress, Settings, no_progress
from .holdout import hide
from .lexemes import Spelling
from .method import Report
from .ranking import Pool, Ranking
from .reader import Reader
from .tables import Tables
from .threads import on_one_thread, side_by_side
from .training import read_lexemes

FOLDS = 4
MOST_STEPS = 600
# The share of the remaining doubt that goes to a form which is not even a candidate.
UNFORESEEN = 0.01
VARIANT = 0.01


@on_one_thread()
def audit(paradigms: Sequence[Paradigm], settings: Settings, progress: Progress = no_progress) -> list[Doubt]:
    """The stored forms, the most unlikely first. One with no other form to go by is left out.

    The forms are dealt into folds, and each fold is guessed by a reader trained on the others.
    """
    spelling, reader = Spelling(replace(settings, method="reader")), Reader()
    random = np.random.default_rng(abs(settings.seed))
    lexemes = read_lexemes(paradigms, spelling, progress)
    tables = Tables(lexemes)
    inventory, steps = reader.inventory(tables), min(reader.plan(tables).steps, MOST_STEPS)
    dealt: list[dict[int, list[Cell]]] = [defaultdict(list) for _ in range(FOLDS)]
    turn = 0
    for row, lexeme in enumerate(lexemes):
        cells = lexeme.inflected_cells()
        for place in random.permutation(len(cells)):
            dealt[turn % FOLDS][row].append(cells[place])
            turn += 1
    folds = [hide(lexemes, hidden) for hidden in dealt]
    networks = [reader.new_network(inventory, 0, random) for _ in folds]

    def guess(member: int, random: np.random.Generator, report: Report) -> Pool:
        visible = Tables(folds[member].visible)
        reader.teach(networks[member], visible, steps, 1.0, random, report, {})
        return reader.propose([networks[member]], visible, folds[member].questions, partial(report, 1))

    pools = side_by_side(guess, FOLDS, random, partial(progress, "Auditing"))
    slots = [
        (paradigms[fold.rows[number]], fold.questions[number].cell)
        for fold, pool in zip(folds, pools, strict=True)
        for number in pool.owners.tolist()
    ]
    pool = Pool.join(pools)
    texts = [spelling.decode(form) for form in pool.forms]
    right = np.array(
        [text in paradigm.forms[cell] for text, (paradigm, cell) in zip(texts, slots, strict=True)]
    )
    order, confidence = Ranking.fit(pool, right, len(tables.lexemes), reader.defaults).rank(pool)
    doubts = []
    for _, group in groupby(order.tolist(), key=pool.owners.tolist().__getitem__):
        rows = list(group)
        chances = {texts[row]: float(confidence[row]) for row in rows}
        (paradigm, cell), expected = slots[rows[0]], texts[rows[0]]
        for form in paradigm.forms[cell]:
            chance = chances.get(form, UNFORESEEN * (1 - chances[expected]))
            if right[rows[0]]:
                # Only one variant can be the expected form, which is little against the others.
                chance = max(chance, VARIANT)
            doubts.append(Doubt(paradigm.key, cell, form, 1 - chance, expected))
    return sorted(doubts, key=lambda doubt: -doubt.score)
