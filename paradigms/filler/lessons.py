"""Which pairs of forms the reading network learns from, and for how long."""

from collections.abc import Callable

import numpy as np

from .descent import batches, descend
from .network import Network, Noise, Reading, Scripts
from .tables import Tables

BATCH = 32
RATE = 0.012
DECAY = 0.1
MOST_PAIRS = 100_000
BACKWARD = 0.3
BALANCE = 0.5
RIVALS = (1, 1, 3, 8)


def _draw_pairs(tables: Tables, count: int, random: np.random.Generator, tick: Callable[[], None]) -> tuple[list[Reading], list[str]]:
    """Targets in turn, each read from a source that is often among its more reliable ones."""
    lexemes = [lexeme for lexeme in tables.lexemes if len(lexeme.forms) > 1]
    cells = [list(lexeme.forms) for lexeme in lexemes]
    slots = [(row, place) for row, known in enumerate(cells) for place in range(len(known))]
    # A full table teaches more than a single form does, but not in proportion.
    weights = np.array([(BACKWARD if "lemma" in cells[r][p] else 1) * len(cells[r]) ** -BALANCE for r, p in slots])
    marks = (np.arange(count) + random.random()) * weights.sum() / count
    chosen = np.searchsorted(weights.cumsum(), marks).clip(max=len(slots) - 1)
    draws = random.integers(1 << 30, size=(count, max(RIVALS) + 1))
    readings, forms = [], []
    for number, slot in enumerate(chosen.tolist()):
        if number % 5000 == 0:
            tick()
        row, place = slots[slot]
        known, target = cells[row], cells[row][place]
        draw = draws[number].tolist()
        rivals = [known[(place + 1 + n % (len(known) - 1)) % len(known)] for n in draw[: RIVALS[draw[-1] % len(RIVALS)]]]
        source = max(rivals, key=lambda cell: tables.reliability(cell, target))
        readings.append(Reading(lexemes[row].forms[source], source, target))
        forms.append(lexemes[row].forms[target])
    return readings, forms


def teach(
    network: Network, tables: Tables, steps: int, pace: float, random: np.random.Generator, report: Callable[[float], None]
) -> None:
    """`pace` scales the learning rate: 1 for a new network, less to adjust a trained one."""
    pairs = sum(len(lexeme.forms) * (len(lexeme.forms) - 1) for lexeme in tables.lexemes)
    readings, forms = _draw_pairs(tables, min(steps * BATCH, 4 * pairs, MOST_PAIRS), random, lambda: report(0))
    scripts = Scripts(network.vocabulary, readings, forms)
    stream = batches(scripts.lengths + 2 * scripts.steps, BATCH, random)
    network.noise = Noise(random, network.output.weight.device)
    descend(network, lambda: -scripts.chances(network, next(stream)).mean(), steps, RATE * pace, DECAY, report)
    network.noise = None
