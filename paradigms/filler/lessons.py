"""Which pairs of forms the reading network learns from, and for how long."""

from collections.abc import Iterator
from itertools import chain
from random import Random

import numpy as np
from torch import Tensor

from .arrays import Scripts
from .data import Cell
from .descent import batches, descend
from .edits import shared_spans
from .lexemes import LEMMA, Lexeme
from .method import Report
from .network import Network, Noise
from .tables import Guesses, Tables
from .vocabulary import Reading

BATCH = 32
RATE = 0.014
DECAY = 0.3
LEAST_DROPOUT, MOST_DROPOUT = 0.08, 0.25
USUAL_PATTERNS, LEAST_RESTRAINT = 1000, 0.4
MOST_PAIRS = 100_000
# Shares of lessons that show only the lemma, or only a few forms, as a new word would have.
LEMMA_ALONE = 0.1
FEW_SHOWN = 0.15
# Lessons from guessed forms, for each lesson from known ones; and the share that start from the guess.
GUESSED = 0.5
FROM_THE_GUESS = 0.3
MOST_SHOWN = 24
FULL_ENOUGH = 3.5
FEWEST_LENGTHS = 3

Lesson = tuple[Reading, str]


def most_shown(tables: Tables) -> int:
    """Reading many forms at once is learned only where lexemes have many; elsewhere it is noise."""
    return MOST_SHOWN if tables.size > FULL_ENOUGH * len(tables.lexemes) else 1


def _reading(tables: Tables, lexeme: Lexeme, target: Cell, random: Random) -> Reading:
    """Shows a few or many of the other forms. The source is often among the more reliable of them."""
    cells = [cell for cell in lexeme.forms if cell != target]
    kind = random.random()
    if kind < LEMMA_ALONE and (lemma := [cell for cell in cells if LEMMA in cell]):
        cells = lemma
    elif len(cells) > 1:
        usual = len(random.choice(tables.lexemes).forms)
        shown = random.randint(1, 3) if kind > 1 - FEW_SHOWN else min(usual, 2 * MOST_SHOWN)
        cells = tables.by_reliability(random.sample(cells, min(shown, len(cells))), target)
        cells.insert(0, cells.pop(random.randrange(min(len(cells), random.choice((2, 3, 4, 12))))))
    return Reading([(cell, lexeme.forms[cell]) for cell in cells[: most_shown(tables)]], target)


def _from_known_forms(tables: Tables, count: int, random: Random) -> Iterator[Lesson]:
    slots = [
        (lexeme, cell)
        for lexeme in tables.lexemes
        if len(lexeme.forms) > 1
        for cell in lexeme.inflected_cells()
    ]
    if not slots:
        return
    # A full table teaches more than a single form does, but not in proportion.
    weights = np.array([len(lexeme.forms) ** -0.5 for lexeme, _ in slots])
    marks = (np.arange(count) + random.random()) * weights.sum() / count
    for slot in np.searchsorted(weights.cumsum(), marks).clip(max=len(slots) - 1).tolist():
        lexeme, target = slots[slot]
        yield _reading(tables, lexeme, target, random), lexeme.forms[target]


def _from_guesses(tables: Tables, guesses: Guesses, count: int, random: Random) -> Iterator[Lesson]:
    """Pairs a guessed form with a known one, which joins cells that no lexeme has together."""
    slots = [(lexeme, *guess) for lexeme in tables.lexemes for guess in guesses.get(lexeme.key, {}).items()]
    for lexeme, cell, form in random.choices(slots, k=min(count, 5 * len(slots))) if slots else ():
        if random.random() < FROM_THE_GUESS:
            target = random.choice(lexeme.inflected_cells())
            yield Reading([(cell, form)], target), lexeme.forms[target]
        else:
            yield _reading(tables, lexeme, cell, random), form


def _stretched(lesson: Lesson, random: Random) -> Lesson:
    """The lesson with the beginning of its stem said twice."""
    (known, target), form = lesson
    _, at, length = max(shared_spans(known[0][1], form), key=lambda span: span[2], default=(0, 0, 0))
    stem = form[at : at + length]
    longer = stem[: random.randint(0, length)] + stem
    stretched = [(cell, text.replace(stem, longer, 1)) for cell, text in known]
    return Reading(stretched, target), form.replace(stem, longer, 1)


def teach(
    network: Network,
    tables: Tables,
    steps: int,
    pace: float,
    random: np.random.Generator,
    report: Report,
    guesses: Guesses,
) -> None:
    """`pace` scales the learning rate: 1 for a new network, less to adjust a trained one."""
    pairs = sum(len(lexeme.forms) * (len(lexeme.forms) - 1) for lexeme in tables.lexemes)
    count = min(steps * BATCH, 8 * pairs, MOST_PAIRS)
    picks = Random(int(random.integers(1 << 62)))
    # Where words hardly differ in length, counting symbols would pass for finding the end of the stem.
    alike = len({len(next(iter(lexeme.forms.values()))) for lexeme in tables.lexemes}) < FEWEST_LENGTHS
    lessons = []
    for lesson in chain(
        _from_known_forms(tables, count, picks), _from_guesses(tables, guesses, int(count * GUESSED), picks)
    ):
        lessons.append(_stretched(lesson, picks) if alike else lesson)
        if len(lessons) % 2000 == 0:
            report(0)
    if not lessons:
        return
    scripts = Scripts(network.vocabulary, *zip(*lessons, strict=True))
    # By their cost: an action takes about four times as long as reading a symbol.
    stream = batches(scripts.lengths[scripts.forms[:, 0]] + 4 * scripts.steps, BATCH, random)
    # With very many changes to learn, the danger is no longer that they are learnt by heart.
    restraint = float(np.clip((USUAL_PATTERNS / tables.patterns) ** 0.5, LEAST_RESTRAINT, 1))
    dropout = float(np.clip(3.5 / tables.size**0.5, LEAST_DROPOUT, MOST_DROPOUT)) * restraint**0.5
    network.noise = Noise(dropout, random, network.output.weight.device)

    def loss() -> Tensor:
        rows = next(stream)
        return -scripts.chances(network, rows, *scripts.read(network, rows)).mean()

    descend(network, loss, steps, RATE * restraint**0.5 * pace, DECAY * restraint, report)
    network.noise = None
