"""Malouf's (2017) model: an LSTM spells a form from the names of its lexeme and its cell.

It is kept true to the paper's equations, for comparison. It memorises each stem, so it has
nothing to say of a lexeme that it was not trained on.
"""

from collections.abc import Sequence

import numpy as np
import regex
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .arrays import padded
from .descent import batches, descend
from .lexemes import LEMMA, LONGEST_FORM, Question, cell_order
from .method import Inventory, Method, Plan, Report, Tick
from .network import State
from .ranking import Defaults, Pool, log_odds
from .search import survivors
from .tables import Guesses, Tables

MEANING = 256
SEGMENT = 4
HIDDEN = 256
RECURRENT_DROPOUT = 0.2
BEAM = 5
BATCH = 64
RATE = 0.01
DECAY = 0.3
QUESTIONS_AT_ONCE = 512
MOST_HIDDEN = 4000
# Marks the start of a form as an input, and its end as an output.
EDGE = 0


def segments(form: str) -> list[str]:
    return regex.findall(r"\X", form)


def hard_sigmoid(values: Tensor) -> Tensor:
    """max(0, min(1, x/5 + 1/2)), by way of torch's function, whose slope is 1/6."""
    return nn.functional.hardsigmoid(values * 1.2)


class LocalistNetwork(nn.Module):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.segments = ["", *inventory.symbols]
        self.tokens = {segment: number for number, segment in enumerate(self.segments)}
        self.lexemes = {key: number for number, key in enumerate(inventory.keys)}
        self.cells = {
            frozenset(cell): number for number, cell in enumerate(inventory.cells, len(self.lexemes))
        }
        # The paper's W^m and W^x. A one-hot input picks out a row, which leaves b^m and b^x nothing to add.
        self.meaning = nn.Embedding(len(self.lexemes) + len(self.cells), MEANING)
        self.segment = nn.Embedding(len(self.segments), SEGMENT)
        # W z + b for all four gates, in two parts, as the meaning stays the same through a word.
        self.from_meaning = nn.Linear(MEANING, 4 * HIDDEN)
        self.from_segment = nn.Linear(SEGMENT, 4 * HIDDEN, bias=False)
        self.recurrent = nn.Linear(HIDDEN, 4 * HIDDEN, bias=False)
        self.output = nn.Linear(HIDDEN, len(self.segments), bias=False)
        with torch.no_grad():
            self.meaning.weight *= 0.1
            self.from_meaning.bias[HIDDEN : 2 * HIDDEN] = 1

    def tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array).to(self.output.weight.device)

    def begin(self, names: NDArray[np.int64]) -> tuple[Tensor, State]:
        """From (lexeme, cell) numbers: the meaning's part of each gate, and the first state."""
        meaning = self.from_meaning(self.meaning(self.tensor(names)).sum(1))
        blank = meaning.new_zeros(len(names), HIDDEN)
        return meaning, (blank, blank)

    def step(self, meaning: Tensor, previous: Tensor, state: State) -> State:
        hidden, memory = state
        gates = torch.addmm(meaning, self.segment(previous), self.from_segment.weight.T)
        gates, fresh = gates.addmm_(hidden, self.recurrent.weight.T).split((3 * HIDDEN, HIDDEN), 1)
        enter, keep, show = hard_sigmoid(gates).chunk(3, 1)
        memory = torch.addcmul(keep * memory, enter, fresh.tanh())
        return show * memory.tanh(), memory

    def loss(
        self, names: NDArray[np.int64], spellings: NDArray[np.int64], random: np.random.Generator
    ) -> Tensor:
        """The mean negative log likelihood of forms, spelled with an edge at each end and then -1."""
        meaning, (hidden, memory) = self.begin(names)
        tokens = self.tensor(spellings).T
        kept = self.tensor(random.random(hidden.shape, dtype=np.float32) >= RECURRENT_DROPOUT) / (
            1 - RECURRENT_DROPOUT
        )
        outputs = []
        for previous in tokens[:-1].clamp(min=0):
            hidden, memory = self.step(meaning, previous, (hidden * kept, memory))
            outputs.append(hidden)
        scores = self.output(torch.cat(outputs))
        return nn.functional.cross_entropy(
            scores, tokens[1:].flatten(), ignore_index=-1, reduction="sum"
        ) / len(names)

    @torch.inference_mode()
    def spell(self, names: NDArray[np.int64]) -> list[dict[str, float]]:
        """Beam search: for each (lexeme, cell), the likeliest forms with their log probabilities."""
        meaning, state = self.begin(names)
        found: list[dict[str, float]] = [{} for _ in names]
        best_finished = np.full(len(names), -np.inf, dtype=np.float32)
        owners, scores = np.arange(len(names)), np.zeros(len(names), dtype=np.float32)
        tokens, texts = np.full_like(owners, EDGE), [""] * len(names)
        for _ in range(LONGEST_FORM):
            state = self.step(meaning[self.tensor(owners)], self.tensor(tokens), state)
            totals = self.output(state[0]).log_softmax(1).cpu().numpy() + scores[:, None]
            parents, tokens, kept_scores = survivors(owners, totals, best_finished, BEAM)
            ended = tokens == EDGE
            for parent, score in zip(parents[ended].tolist(), kept_scores[ended].tolist(), strict=True):
                if texts[parent]:
                    found[owners[parent]][texts[parent]] = score
            parents, tokens, scores = parents[~ended], tokens[~ended], kept_scores[~ended]
            if not len(parents):
                break
            owners = owners[parents]
            texts = [
                texts[p] + self.segments[t] for p, t in zip(parents.tolist(), tokens.tolist(), strict=True)
            ]
            state = (state[0][self.tensor(parents)], state[1][self.tensor(parents)])
        return found


class Localist(Method[LocalistNetwork]):
    reads_lemmas = False

    def defaults(self, tables: Tables) -> Defaults:
        """The only merit is the network's own probability, so its order is never changed."""
        return Defaults((1.0,), (1.0, 0.0, 1.5))

    def inventory(self, tables: Tables) -> Inventory:
        cells = [cell for cell in tables.cells if LEMMA not in cell]
        symbols = {
            segment for cell in cells for segment in segments("\n".join(tables.columns[cell].forwards))
        }
        keys = sorted({lexeme.key for lexeme in tables.lexemes})
        return Inventory(sorted(symbols - {"\n"}), [list(cell_order(cell)) for cell in cells], keys, [])

    def plan(self, tables: Tables) -> Plan:
        return Plan(1, int(20 * tables.size**0.5), min(tables.size // 25, MOST_HIDDEN))

    def network(self, inventory: Inventory, member: int) -> LocalistNetwork:
        return LocalistNetwork(inventory)

    def teach(
        self,
        network: LocalistNetwork,
        tables: Tables,
        steps: int,
        pace: float,
        random: np.random.Generator,
        report: Report,
        guesses: Guesses,
    ) -> None:
        names, spellings = [], []
        for lexeme in tables.lexemes:
            report(0)
            for cell in lexeme.inflected_cells():
                names.append((network.lexemes[lexeme.key], network.cells[cell]))
                spellings.append([EDGE, *(network.tokens[s] for s in segments(lexeme.forms[cell])), EDGE])
        named, spelled = np.array(names), padded(spellings, -1)
        lengths = (spelled >= 0).sum(1)
        stream = batches(lengths, BATCH, random)

        def loss() -> Tensor:
            rows = next(stream)
            return network.loss(named[rows], spelled[rows, : lengths[rows].max()], random)

        descend(network, loss, steps, RATE * pace, DECAY, report)

    def propose(
        self, networks: Sequence[LocalistNetwork], tables: Tables, questions: Sequence[Question], tick: Tick
    ) -> Pool:
        (network,) = networks
        known = [
            (number, network.lexemes[lexeme.key], network.cells[cell])
            for number, (lexeme, cell) in enumerate(questions)
            if lexeme.key in network.lexemes and cell in network.cells
        ]
        owners: list[int] = []
        forms: list[str] = []
        scores: list[float] = []
        for start in range(0, len(known), QUESTIONS_AT_ONCE):
            tick()
            part = np.array(known[start : start + QUESTIONS_AT_ONCE])
            for number, found in zip(part[:, 0].tolist(), network.spell(part[:, 1:]), strict=True):
                owners += [number] * len(found)
                forms += found.keys()
                scores += found.values()
        merits = np.array(scores).reshape(-1, 1)
        return Pool(
            np.array(owners, dtype=np.int64), forms, [[] for _ in forms], merits, log_odds(np.exp(merits)) / 4
        )
