"""Finds stored forms that a model which was not shown them finds unlikely."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from .data import Cell, Doubt, Paradigm, Progress, Settings, no_progress
from .descent import on_one_thread
from .holdout import hide
from .lexemes import Spelling
from .ranking import Pool, Ranking
from .reader import Reader
from .tables import Tables
from .training import new_network, part_of, read_lexemes

FOLDS = 4
MOST_STEPS = 1000


@on_one_thread()
def audit(paradigms: Sequence[Paradigm], settings: Settings, progress: Progress = no_progress) -> list[Doubt]:
    """Every stored form that the model would have written otherwise, the most unlikely first.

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
    pools, slots = [], []
    for number, hidden in enumerate(dealt):
        report = part_of(partial(progress, "Auditing"), number / FOLDS, 1 / FOLDS)
        fold = hide(lexemes, hidden)
        visible = Tables(fold.visible)
        network = new_network(reader, inventory, visible, steps, random, report, {})
        pools.append(reader.propose([network], visible, fold.questions, partial(report, 1)))
        slots += [(paradigms[fold.rows[n]], fold.questions[n].cell) for n in pools[-1].owners.tolist()]
    pool = Pool.join(pools)
    texts = [spelling.decode(form) for form in pool.forms]
    right = np.array([text in paradigm.forms[cell] for text, (paradigm, cell) in zip(texts, slots, strict=True)])
    order, confidence = Ranking.fit(pool, right, reader.defaults).rank(pool)
    doubts = []
    for row in order[np.diff(pool.owners[order], prepend=-1) > 0].tolist():
        paradigm, cell = slots[row]
        if not right[row]:
            doubts += [Doubt(paradigm.key, cell, form, float(confidence[row]), texts[row]) for form in paradigm.forms[cell]]
    return sorted(doubts, key=lambda doubt: -doubt.score)
