"""Hides forms, so that guessing them is as hard as filling the wanted cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .data import Cell, Paradigm
from .lexemes import Lexeme, Question, Spelling
from .ranking import Flags, Pool


@dataclass(frozen=True)
class Fold:
    visible: list[Lexeme]
    questions: list[Question]
    # For each question, the row of its paradigm.
    rows: list[int]

    def part(self, numbers: Sequence[int]) -> "Fold":
        return Fold(self.visible, [self.questions[n] for n in numbers], [self.rows[n] for n in numbers])


def hide(lexemes: Sequence[Lexeme], hidden: dict[int, list[Cell]]) -> Fold:
    visible = [lexeme.without(hidden[row]) if row in hidden else lexeme for row, lexeme in enumerate(lexemes)]
    slots = [(row, cell) for row, cells in hidden.items() for cell in cells]
    return Fold(visible, [Question(visible[row], cell) for row, cell in slots], [row for row, _ in slots])


def right_candidates(pool: Pool, fold: Fold, paradigms: Sequence[Paradigm], spelling: Spelling) -> Flags:
    answers = [paradigms[row].forms[cell] for row, (_, cell) in zip(fold.rows, fold.questions, strict=True)]
    guesses = zip(pool.owners.tolist(), pool.forms, strict=True)
    return np.array([spelling.decode(form) in answers[number] for number, form in guesses], dtype=bool)


class Holdout:
    """Draws folds that ask for no form twice.

    Each draw takes a wanted cell, counts the forms that its lexeme has, and cuts the table of a
    slightly fuller lexeme down to that many. So if the wanted words have only a lemma, whole tables
    are hidden; if they lack a cell or two, single forms are.
    """

    def __init__(
        self,
        paradigms: Sequence[Paradigm],
        lexemes: Sequence[Lexeme],
        fewest: int,
        random: np.random.Generator,
    ) -> None:
        """`fewest` is how many inflected forms the method needs to know anything of a lexeme."""
        self.lexemes, self.fewest, self.random = lexemes, fewest, random
        self.parts = [paradigm.pos for paradigm in paradigms]
        cells = [lexeme.inflected_cells() for lexeme in lexemes]
        self.sizes = [len(known) for known in cells]
        self.unasked = [
            [known[n] for n in random.permutation(len(known)) if known[n] not in paradigm.unscored]
            for known, paradigm in zip(cells, paradigms, strict=True)
        ]
        self.needs = [
            (paradigm.pos, size, len(paradigm.wanted))
            for paradigm, size in zip(paradigms, self.sizes, strict=True)
            if paradigm.wanted and size >= fewest
        ]
        if not self.needs:
            # With nothing to resemble, expect both new words and gaps in old ones.
            self.needs = [
                (pos, kept, 1)
                for pos, size in zip(self.parts, self.sizes, strict=True)
                for kept in (0, 2, size)
            ]

    def draw(self, count: int) -> Fold:
        """A fold that hides about `count` forms."""
        by_size: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for row in self.random.permutation(len(self.lexemes)).tolist():
            if self.unasked[row] and self.sizes[row] > self.fewest:
                by_size[self.parts[row]][self.sizes[row]].append(row)
        weights = np.array([weight for _, _, weight in self.needs], dtype=float)
        hidden: dict[int, list[Cell]] = defaultdict(list)
        total = 0
        for need in self.random.choice(len(weights), size=2 * count, p=weights / weights.sum()).tolist():
            pos, kept, _ = self.needs[need]
            if total >= count:
                break
            if not (sizes := [size for size, rows in by_size[pos].items() if rows]):
                continue
            size = min((size for size in sizes if size > kept), default=max(sizes))
            row = by_size[pos][size].pop()
            taken = max(size - max(kept, self.fewest), 1)
            cells, self.unasked[row] = self.unasked[row][:taken], self.unasked[row][taken:]
            hidden[row] += cells
            total += len(cells)
            if self.unasked[row] and size - len(cells) > max(self.fewest, 2):
                by_size[pos][size - len(cells)].insert(0, row)
        return hide(self.lexemes, hidden)
