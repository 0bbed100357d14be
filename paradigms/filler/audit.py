"""Finds stored forms that a model which was not shown them finds unlikely."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexicon.progress import Progress, silent

from .data import Cell, Doubt, Paradigm, Settings
from .holdout import Fold, hide, right_candidates
from .lexemes import Lexeme, Spelling
from .method import Report, Tick
from .model import QUESTIONS_AT_ONCE
from .opinions import first_chances
from .ranking import Flags, Pool, Ranking
from .reader import Reader
from .tables import Tables
from .threads import on_one_thread, side_by_side
from .training import read_lexemes

FOLDS = 4
MOST_STEPS = 600
# So many forms of each fold, at most, fit the confidence.
MOST_CALIBRATING = 1000
# A form that the network alone gives this much is not worth weighing against rivals.
UNSURPRISING = 0.9
# The share of the remaining doubt that goes to a form which is not even a candidate.
UNFORESEEN = 0.01
VARIANT = 0.01


def _deal(lexemes: Sequence[Lexeme], random: np.random.Generator) -> list[dict[int, list[Cell]]]:
    dealt: list[dict[int, list[Cell]]] = [defaultdict(list) for _ in range(FOLDS)]
    turn = 0
    for row, lexeme in enumerate(lexemes):
        cells = lexeme.inflected_cells()
        for place in random.permutation(len(cells)):
            dealt[turn % FOLDS][row].append(cells[place])
            turn += 1
    return dealt


def _doubts(paradigm: Paradigm, cell: Cell, chances: dict[str, float]) -> Iterator[Doubt]:
    """`chances` has the expected form first."""
    expected = next(iter(chances))
    for form in paradigm.forms[cell]:
        chance = chances.get(form, UNFORESEEN * (1 - chances[expected]))
        if expected in paradigm.forms[cell]:
            # Only one variant can be the expected form, which is little against the others.
            chance = max(chance, VARIANT)
        yield Doubt(paradigm.key, cell, form, 1 - chance, expected)


@on_one_thread()
def audit(paradigms: Sequence[Paradigm], settings: Settings, progress: Progress = silent) -> list[Doubt]:
    """The stored forms, the most unlikely first. One with no other form to go by is left out.

    The forms are dealt into folds, and each fold is guessed by a reader trained on the others.
    """
    spelling, reader = Spelling(replace(settings, method="reader")), Reader()
    random = np.random.default_rng(abs(settings.seed))
    lexemes = read_lexemes(paradigms, spelling, progress)
    tables = Tables(lexemes)
    inventory, steps = reader.inventory(tables), min(reader.plan(tables).steps, MOST_STEPS)
    inflected, defaults = len(tables.lexemes), reader.defaults(tables)
    del tables
    dealt = _deal(lexemes, random)
    networks = [reader.new_network(inventory, 0, random) for _ in dealt]

    def learn(member: int, random: np.random.Generator, report: Report) -> tuple[Pool, Flags]:
        fold = hide(lexemes, dealt[member])
        visible = Tables(fold.visible)
        reader.teach(networks[member], visible, steps, 1.0, random, report, {})
        sample = fold.part(random.permutation(len(fold.rows))[:MOST_CALIBRATING].tolist())
        pool = reader.propose([networks[member]], visible, sample.questions, partial(report, 1))
        return pool, right_candidates(pool, sample, paradigms, spelling)

    pools, rights = zip(*side_by_side(learn, FOLDS, random, partial(progress, "Training")), strict=True)
    ranking = Ranking.fit(Pool.join(pools), np.concatenate(rights), inflected, defaults)

    def judge(member: int, visible: Tables, part: Fold, tick: Tick) -> Iterator[Doubt]:
        slots = [(row, cell) for row, (_, cell) in zip(part.rows, part.questions, strict=True)]
        stored = [lexemes[row].forms[cell] for row, cell in slots]
        chances: dict[int, dict[str, float]] = defaultdict(dict)
        surprising = []
        for number, chance in first_chances(networks[member], visible, part.questions, stored, tick).items():
            if chance >= UNSURPRISING:
                chances[number][spelling.decode(stored[number])] = chance
            else:
                surprising.append(number)
        pool = reader.propose([networks[member]], visible, part.part(surprising).questions, tick)
        order, confidence = ranking.rank(pool)
        for place in order.tolist():
            guesses = chances[surprising[pool.owners[place]]]
            guesses.setdefault(spelling.decode(pool.forms[place]), float(confidence[place]))
        for number, guesses in chances.items():
            row, cell = slots[number]
            yield from _doubts(paradigms[row], cell, guesses)

    doubts: list[Doubt] = []
    for member, hidden in enumerate(dealt):
        fold = hide(lexemes, hidden)
        visible, numbers = Tables(fold.visible), range(len(fold.rows))
        for start in numbers[::QUESTIONS_AT_ONCE]:
            tick = partial(progress, "Auditing", (member + start / len(numbers)) / FOLDS)
            doubts += judge(member, visible, fold.part(numbers[start : start + QUESTIONS_AT_ONCE]), tick)
    return sorted(doubts, key=lambda doubt: -doubt.score)
