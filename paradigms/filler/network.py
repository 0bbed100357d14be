"""The reading LSTM: it rewrites a known form into the form of another cell, one action at a time.

A pointer stands between two symbols of the source. An action writes a symbol, copies from the
pointer up to a later boundary, moves the pointer, or ends the form. A stem of any length or
alphabet is copied in one step, so the network spends its time and its data on what changes.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .vocabulary import EDGE, UNKNOWN, Vocabulary

EMBEDDING = 48
ENCODER = 64
DECODER = 128
CELL = 64
NEAR = 8
IMPOSSIBLE = -1e4
PROFILE = 128
# Symbols are counted in this many bins; the first and the last count again, in bins of their own.
BINS = 80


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
            self.source_features.weight *= 0.5
            self.target_features.weight *= 0.5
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
