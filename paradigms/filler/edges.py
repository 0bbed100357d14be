"""Weighs a candidate's beginning and its ending apart, against lexemes whose other forms share them.

Analogy needs one lexeme that makes the whole change. Where a prefix follows from gender and a suffix
from declension, two different lexemes may each vouch for a half.
"""

from collections.abc import Sequence

import numpy as np

from .data import Cell
from .lexemes import Question
from .method import Tick
from .ranking import Floats
from .tables import Tables, edges_of, shared_symbols

DEPTH = 4
MOST_WITNESSES = 16
# Logarithms of the weight that a lexeme gains for each symbol shared, in one cell and over all of them.
ALONE = 2.0
TOGETHER = 1.5
SMOOTHING = 0.02
MOST_LEXEMES = 1500


def _support(tables: Tables, question: Question, witnesses: list[Cell], forms: list[str]) -> Floats:
    """Arrays here run by side (beginning, ending), then by witness or candidate, then by lexeme."""
    lexeme, target = question
    rows = tables.columns[target].rows
    rows = rows[:: len(rows) // MOST_LEXEMES + 1]
    cells = np.array([tables.index[cell] for cell in (target, *witnesses)])
    theirs = tables.edges.reshape(2, -1).take(cells[:, None] * len(tables.lexemes) + rows, axis=1)
    present = theirs[0, 1:] > 0
    ours = edges_of([*forms, *(lexeme.forms[cell] for cell in witnesses)]).astype(np.uint32)
    alike = shared_symbols(ours[:, len(forms) :], theirs[:, 1:]).astype(np.float32)
    usual = alike.sum(2, keepdims=True) / present.sum(1, keepdims=True, dtype=np.float32).clip(min=1)
    together = ((alike - usual) * present).sum(1, keepdims=True) * (TOGETHER / len(witnesses) ** 0.5)
    weights = np.concatenate((np.exp(together), np.exp(ALONE * alike) * present), 1)
    weights /= weights.sum(2, keepdims=True) + 1e-9
    matched = (
        shared_symbols(ours[:, : len(forms)], theirs[:, :1])[:, :, None]
        > np.arange(DEPTH, dtype=np.uint8)[:, None]
    )
    support = np.log(matched.astype(np.float32) @ weights.transpose(0, 2, 1)[:, None] + SMOOTHING).mean(2)
    behind = support[:, :, 1:] - support[:, :, 1:].max(1, keepdims=True)
    return np.concatenate((support[:, :, 0], behind.min(2)))


def edge_support(
    tables: Tables,
    questions: Sequence[Question],
    sources: Sequence[list[Cell]],
    candidates: Sequence[list[str]],
    tick: Tick,
) -> Floats:
    """Four measures of each candidate that has rivals.

    They are the support for its beginning and for its ending from all the known cells together, and
    how far each falls behind the best rival's by the one known cell that is most against it.
    """
    support = np.zeros((4, sum(map(len, candidates))))
    start = 0
    for number, (question, cells, forms) in enumerate(zip(questions, sources, candidates, strict=True)):
        if number % 500 == 0:
            tick()
        if len(forms) > 1 and question.cell in tables.index:
            witnesses = [cell for cell in cells[:MOST_WITNESSES] if cell in tables.index]
            if witnesses:
                support[:, start : start + len(forms)] = _support(tables, question, witnesses, forms)
        start += len(forms)
    return support
