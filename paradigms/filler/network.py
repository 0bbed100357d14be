"""The reading LSTM: it rewrites a known form into the form of another cell, one action at a time.

A pointer stands between two symbols of the source. An action writes a symbol, copies from the
pointer up to a later boundary, moves the pointer, or ends the form. A stem of any length or
alphabet is copied in one step, so the network spends its time and its data on what changes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .data import Cell
from .edits import shared_spans
from .lexemes import LEMMA, cell_order
from .method import Inventory

# Tokens below FIRST_SYMBOL. EDGE starts a source or a script, and as an action ends the form.
EDGE, UNKNOWN, COPIED, MOVED, FIRST_SYMBOL = range(5)
EMBEDDING = 48
ENCODER = 64
DECODER = 128
CELL = 64
NEAR = 8
IMPOSSIBLE = -1e4
PROFILE = 128
# Symbols are counted in this many bins; the first and the last count again, in bins of their own.
BINS = 80


class Reading(NamedTuple):
    """Known forms of a lexeme. The first, the source, is to be rewritten for the target cell."""

    known: list[tuple[Cell, str]]
    target: Cell

    @property
    def form(self) -> str:
        return self.known[0][1]


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> NDArray[np.int64]:
    lengths = np.array([len(row) for row in rows])
    array = np.full((len(rows), lengths.max()), filler, dtype=np.int64)
    array[np.arange(array.shape[1]) < lengths[:, None]] = [item for row in rows for item in row]
    return array


class Vocabulary:
    """Numbers for symbols, actions and features. A whole cell counts as one more feature."""

    def __init__(self, inventory: Inventory) -> None:
        self.symbols, self.cells = inventory.symbols, [frozenset(cell) for cell in inventory.cells]
        self.endings = dict(zip(self.cells, inventory.endings, strict=True))
        self.tokens = {symbol: FIRST_SYMBOL + n for n, symbol in enumerate(self.symbols)}
        # Actions from here on come in pairs, one pair for each boundary: copy to it, move to it.
        self.size = FIRST_SYMBOL + len(self.symbols)
        names: list[str | Cell] = [*sorted({f for cell in self.cells for f in cell}), *self.cells]
        self.features = {name: number for number, name in enumerate(names, 1)}
        self._bags: dict[Cell, list[int]] = {}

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
        actions: list[int] = []
        pointer = written = 0
        for start, at, length in shared_spans(reading.form, target[: len(target) - ending]):
            actions += self.spell(target[written:at])
            if start != pointer:
                actions.append(self.size + 2 * start + 1)
            pointer, written = start + length, at + length
            actions.append(self.size + 2 * pointer)
        return [*actions, *self.spell(target[written:]), EDGE]


class Noise:
    """Dropout cut from one stock of random numbers: drawing afresh takes a quarter of a step."""

    def __init__(self, rate: float, random: np.random.Generator, device: torch.device) -> None:
        self.rate, self.random = rate, random
        self.uniform = torch.from_numpy(random.random(1 << 21, dtype=np.float32)).to(device)
        self.scales = (self.uniform >= rate) / (1 - rate)

    def _cut(self, stock: Tensor, shape: torch.Size) -> Tensor:
        start = int(self.random.integers(len(stock) - shape.numel()))
        return stock[start : start + shape.numel()].view(shape)

    def drop(self, values: Tensor) -> Tensor:
        return values * self._cut(self.scales, values.shape)

    def blank(self, tokens: Tensor) -> Tensor:
        """Hides some symbols, which teaches the network to copy ones that it has never seen."""
        return tokens.masked_fill(self._cut(self.uniform, tokens.shape) < self.rate / 3, UNKNOWN)


State = tuple[Tensor, Tensor]


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.noise: Noise | None = None
        features = len(vocabulary.features) + 1
        self.symbols = nn.Embedding(vocabulary.size, EMBEDDING)
        self.source_features = nn.Embedding(features, EMBEDDING, padding_idx=0)
        self.target_features = nn.Embedding(features, CELL, padding_idx=0)
        self.rightward = nn.LSTM(EMBEDDING, ENCODER, batch_first=True)
        self.leftward = nn.LSTM(EMBEDDING, ENCODER, batch_first=True)
        self.decoder = nn.LSTM(EMBEDDING + 2 * ENCODER + CELL, DECODER, batch_first=True)
        self.widths = [vocabulary.size, 1, 4 * ENCODER, 2 * (NEAR + 2), 2 * (NEAR + 1)]
        self.output = nn.Linear(DECODER, sum(self.widths))
        self.known_features = nn.Embedding(features, PROFILE, padding_idx=0)
        self.affixes = nn.Linear(3 * BINS, PROFILE)
        self.focus = nn.Linear(CELL, PROFILE)
        self.profile = nn.Linear(PROFILE, CELL, bias=False)
        with torch.no_grad():
            self.known_features.weight *= 0.4
            self.affixes.weight *= 8
            self.profile.weight.zero_()

    def tensor(self, array: NDArray[np.int64]) -> Tensor:
        return torch.from_numpy(array).to(self.output.weight.device)

    def _drop(self, values: Tensor) -> Tensor:
        return self.noise.drop(values) if self.noise else values

    def read(self, tokens: Tensor, lengths: Tensor, cells: Tensor) -> Tensor:
        """A vector for each boundary of each source, made of what lies to its left and right."""
        if self.noise:
            tokens = self.noise.blank(tokens)
        tokens = nn.functional.pad(tokens, (1, 0), value=EDGE)
        places = torch.arange(tokens.shape[1], device=tokens.device)
        mirror = (lengths[:, None] - places).clamp(min=0)
        backwards = tokens.gather(1, (mirror + 1) % (lengths[:, None] + 1))
        cell = self.source_features(cells).sum(1, keepdim=True)
        both = self._drop(self.symbols(torch.stack((tokens, backwards))) + cell)
        left, right = self.rightward(both[0])[0], self.leftward(both[1])[0]
        return self._drop(torch.cat((left, _at(right, mirror)), 2))

    def aim(self, cells: Tensor, targets: Tensor, known: Tensor, bags: Tensor) -> Tensor:
        """The target cell, and what the affixes of the known forms say about the lexeme's class.

        `targets` and `known` are rows of `cells`, and `bags` counts each known form's symbols.
        Symbols that all the forms have are the stem, and are left out so as not to be memorised.
        """
        aim: Tensor = self.target_features(cells[targets]).sum(1)
        if known.shape[1] > 1:
            present = (known > 0).sum(1, keepdim=True)
            affixes = self.affixes((bags - bags.amin(1, keepdim=True)).float()).tanh()
            gates = nn.functional.embedding(known, self.known_features(cells).sum(1))
            profile = self._drop((affixes * gates).sum(1) * present.rsqrt())
            aim = aim + self.profile(profile * self.focus(aim)) * (present > 1)
        return aim[:, None]

    def act(
        self,
        boundaries: Tensor,
        lengths: Tensor,
        aim: Tensor,
        previous: Tensor,
        pointers: Tensor,
        state: State | None,
    ) -> tuple[Tensor, State]:
        """Log probabilities of the next action, as (source, step, action)."""
        count, steps = pointers.shape
        seen = (self._drop(self.symbols(previous)), _at(boundaries, pointers), aim.expand(-1, steps, -1))
        hidden, after = self.decoder(torch.cat(seen, 2), state)
        writes, copying, queries, by_distance, by_remainder = self.output(self._drop(hidden)).split(
            self.widths, 2
        )
        places = torch.arange(boundaries.shape[1], device=pointers.device)
        distance = (places - pointers[:, :, None])[:, :, None].expand(-1, -1, 2, -1)
        remainder = (lengths[:, None] - places)[:, None, None].expand_as(distance)
        jumps = (queries.reshape(count, 2 * steps, -1) @ boundaries.transpose(1, 2)).view(distance.shape)
        jumps = jumps + by_distance.unflatten(2, (2, -1)).gather(3, distance.clamp(-1, NEAR) + 1)
        jumps = jumps + by_remainder.unflatten(2, (2, -1)).gather(3, remainder.clamp(0, NEAR))
        barred = (remainder < 0) | (distance == 0)
        barred[:, :, 0] |= distance[:, :, 0] < 0
        # Copying stops at the first boundary that says so, which holds for stems of any length.
        passed = nn.functional.logsigmoid(-jumps[:, :, 0]).masked_fill(barred[:, :, 0], 0)
        stopped = (jumps[:, :, 0] + passed).masked_fill(remainder[:, :, 0] == 0, 0)
        copies = passed.cumsum(2) - passed + stopped + copying
        jumps = torch.stack((copies, jumps[:, :, 1]), 2)
        jumps = jumps.masked_fill(barred, IMPOSSIBLE).transpose(2, 3).flatten(2)
        return torch.cat((writes, jumps), 2).log_softmax(2), after


def _at(vectors: Tensor, places: Tensor) -> Tensor:
    rows = torch.arange(len(places), device=places.device)[:, None] * vectors.shape[1]
    return vectors.flatten(0, 1).index_select(0, (rows + places).flatten()).unflatten(0, places.shape)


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
        self.tokens = padded([vocabulary.spell(form) for form in forms])
        self.lengths = np.array([len(form) for form in forms])
        self.bags = np.zeros((len(forms), 3 * BINS), dtype=np.uint8)
        rows, places = np.nonzero(self.tokens)
        np.add.at(self.bags, (rows, self.tokens[rows, places] % BINS), 1)
        every = np.arange(len(forms))
        self.bags[every, BINS + self.tokens[:, 0] % BINS] = 1
        self.bags[every, 2 * BINS + self.tokens[every, self.lengths - 1] % BINS] = 1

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

    def chances(self, network: Network, rows: NDArray[np.int64]) -> Tensor:
        """The log probability of each of these rows' scripts."""
        steps = self.steps[rows].max()
        actions, previous, pointers = (
            network.tensor(array[rows, :steps]) for array in (self.actions, self.previous, self.pointers)
        )
        (boundaries, lengths), aim = self.read(network, rows), self.aim(network, rows)
        chances, _ = network.act(boundaries, lengths, aim, previous, pointers, None)
        return (chances.gather(2, actions.clamp(min=0)[:, :, None])[:, :, 0] * (actions >= 0)).sum(1)
