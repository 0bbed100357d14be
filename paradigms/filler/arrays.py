"""Readings and scripts as the arrays that the reading network takes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from .data import Cell
from .network import BINS, Network
from .vocabulary import COPIED, Reading, Vocabulary


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> NDArray[np.int64]:
    lengths = np.array([len(row) for row in rows])
    array = np.full((len(rows), lengths.max()), filler, dtype=np.int64)
    array[np.arange(array.shape[1]) < lengths[:, None]] = [item for row in rows for item in row]
    return array


class Readings:
    """Readings as arrays. Each distinct form and cell is spelled once."""

    def __init__(self, vocabulary: Vocabulary, readings: Sequence[Reading]) -> None:
        forms: dict[str, int] = {}
        # Row 0 is no cell at all. It pads the known forms, as does the source's own form.
        cells: dict[Cell, int] = {frozenset(): 0}
        self.targets = np.array([cells.setdefault(r.target, len(cells)) for r in readings])
        self.known = padded([[cells.setdefault(cell, len(cells)) for cell, _ in r.known] for r in readings])
        self.forms = padded(
            [[forms.setdefault(form, len(forms)) for _, form in r.known] for r in readings], -1
        )
        self.counts = (self.forms >= 0).sum(1)
        self.forms = np.where(self.forms < 0, self.forms[:, :1], self.forms)
        self.cells = padded([vocabulary.bag(cell) for cell in cells])
        self.tokens = padded([vocabulary.spell(vocabulary.turned(form)) for form in forms])
        self.lengths = np.array([len(form) for form in forms])
        self.bags = np.zeros((len(forms), 3 * BINS), dtype=np.uint8)
        rows, places = np.nonzero(self.tokens)
        np.add.at(self.bags, (rows, self.tokens[rows, places] % BINS), 1)
        every = np.arange(len(forms))
        self.bags[every, BINS + self.tokens[:, 0] % BINS] = 1
        self.bags[every, 2 * BINS + self.tokens[every, self.lengths - 1] % BINS] = 1

    def distinct_sources(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """A row for each source that need be read only once, and for every row which of them is its own."""
        sources = self.forms[:, 0] * len(self.cells) + self.known[:, 0]
        return np.unique(sources, return_index=True, return_inverse=True)[1:]

    def read(self, network: Network, rows: NDArray[np.int64]) -> tuple[Tensor, Tensor]:
        """The boundaries and lengths of these rows' sources."""
        sources = self.forms[rows, 0]
        lengths = self.lengths[sources]
        arrays = self.tokens[sources, : lengths.max()], lengths, self.cells[self.known[rows, 0]]
        return network.read(*map(network.tensor, arrays)), network.tensor(lengths)

    def aim(self, network: Network, rows: NDArray[np.int64]) -> Tensor:
        most = self.counts[rows].max()
        arrays = self.cells, self.targets[rows], self.known[rows, :most], self.bags[self.forms[rows, :most]]
        return network.aim(*map(network.tensor, arrays))


class Scripts(Readings):
    """Readings with the actions that lead to given forms."""

    def __init__(self, vocabulary: Vocabulary, readings: Sequence[Reading], forms: Sequence[str]) -> None:
        super().__init__(vocabulary, readings)
        self.actions = padded([vocabulary.script(r, f) for r, f in zip(readings, forms, strict=True)], -1)
        self.steps = (self.actions >= 0).sum(1)
        before = np.pad(self.actions[:, :-1].clip(min=0), ((0, 0), (1, 0)))
        jumped = before >= vocabulary.size
        boundary, kind = np.divmod(before - vocabulary.size, 2)
        self.previous = np.where(jumped, COPIED + kind, before)
        last_jump = np.maximum.accumulate(jumped * np.arange(before.shape[1]), axis=1)
        self.pointers = np.take_along_axis(boundary * jumped, last_jump, axis=1)

    def chances(
        self, network: Network, rows: NDArray[np.int64], boundaries: Tensor, lengths: Tensor
    ) -> Tensor:
        """The log probability of each of these rows' scripts, given what `read` made of their sources."""
        steps = self.steps[rows].max()
        actions, previous, pointers = (
            network.tensor(array[rows, :steps]) for array in (self.actions, self.previous, self.pointers)
        )
        chances, _ = network.act(boundaries, lengths, self.aim(network, rows), previous, pointers, None)
        return (chances.gather(2, actions.clamp(min=0)[:, :, None])[:, :, 0] * (actions >= 0)).sum(1)
