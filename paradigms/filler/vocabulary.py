"""The reading network's tokens, and the script of actions that turns one form into another."""

from typing import NamedTuple

from .data import Cell
from .edits import shared_spans
from .lexemes import LEMMA, cell_order
from .method import Inventory

# Tokens below FIRST_SYMBOL. EDGE starts a source or a script, and as an action ends the form.
EDGE, UNKNOWN, COPIED, MOVED, FIRST_SYMBOL = range(5)


class Reading(NamedTuple):
    """Known forms of a lexeme. The first, the source, is to be rewritten for the target cell."""

    known: list[tuple[Cell, str]]
    target: Cell

    @property
    def form(self) -> str:
        return self.known[0][1]


class Vocabulary:
    """Numbers for symbols, actions and features. A whole cell counts as one more feature."""

    def __init__(self, inventory: Inventory, mirrored: bool) -> None:
        """A mirrored network reads and writes forms from their end."""
        self.mirrored = mirrored
        self.symbols, self.cells = inventory.symbols, [frozenset(cell) for cell in inventory.cells]
        self.endings = dict(zip(self.cells, inventory.endings, strict=True))
        self.tokens = {symbol: FIRST_SYMBOL + n for n, symbol in enumerate(self.symbols)}
        # Actions from here on come in pairs, one pair for each boundary: copy to it, move to it.
        self.size = FIRST_SYMBOL + len(self.symbols)
        names: list[str | Cell] = [*sorted({f for cell in self.cells for f in cell}), *self.cells]
        self.features = {name: number for number, name in enumerate(names, 1)}
        self._bags: dict[Cell, list[int]] = {}

    def turned(self, form: str) -> str:
        """To or from the network's direction."""
        return form[::-1] if self.mirrored else form

    def spell(self, form: str) -> list[int]:
        return [self.tokens.get(symbol, UNKNOWN) for symbol in form]

    def bag(self, cell: Cell) -> list[int]:
        if cell not in self._bags:
            names: list[str | Cell] = [cell, *cell_order(cell)]
            self._bags[cell] = [self.features.get(name, 0) for name in names]
        return self._bags[cell]

    def script(self, reading: Reading, target: str) -> list[int]:
        """The actions that turn the source into the target.

        In sparse tables most pairs of cells never meet. Writing a cell's usual ending in full, even where
        the source shares some of it, teaches that ending once for every source.
        """
        endings = () if LEMMA in reading.known[0][0] else self.endings.get(reading.target, ())
        ending = max((len(e) for e in endings if target.endswith(e) and len(e) < len(target) - 1), default=0)
        spans = shared_spans(reading.form, target[: len(target) - ending])
        if self.mirrored:
            spans = [(len(reading.form) - i - n, len(target) - j - n, n) for i, j, n in reversed(spans)]
        target = self.turned(target)
        actions: list[int] = []
        pointer = written = 0
        for start, at, length in spans:
            actions += self.spell(target[written:at])
            if start != pointer:
                actions.append(self.size + 2 * start + 1)
            pointer, written = start + length, at + length
            actions.append(self.size + 2 * pointer)
        return [*actions, *self.spell(target[written:]), EDGE]
