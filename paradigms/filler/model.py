"""A trained filler: its networks, the forms that it draws analogies from, and its calibration."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import safetensors.torch
import torch
from torch import nn

from lexicon.progress import Progress, silent

from .data import Candidate, Cell, Paradigm, Settings, Unusable
from .descent import device
from .lexemes import Lexeme, Question, Spelling, cell_order
from .localist import Localist
from .method import Inventory, Method
from .ranking import Ranking
from .reader import Reader
from .tables import Tables
from .threads import on_one_thread

METHODS: dict[str, Method[Any]] = {"reader": Reader(), "localist": Localist()}
MOST_CANDIDATES = 3
MOST_EXEMPLARS = 2
QUESTIONS_AT_ONCE = 10_000
MOST_CELLS_WEIGHED = 16
LAYOUT = 8


@dataclass
class Filler:
    spelling: Spelling
    tables: Tables
    inventory: Inventory
    networks: list[nn.Module]
    ranking: Ranking
    # Measured on held-out forms: "accuracy", "calibration_error" and their number, "held_out".
    figures: dict[str, float]
    # The share of the forms that has changed since those figures were measured.
    drift: float = 0.0

    @on_one_thread()
    def fill(
        self, paradigms: Sequence[Paradigm], progress: Progress = silent
    ) -> list[dict[Cell, list[Candidate]]]:
        """Up to three candidates for each wanted cell, the best first. A cell with none is left out."""
        rows, questions = [], []
        for row, paradigm in enumerate(paradigms):
            if paradigm.wanted:
                lexeme = self.spelling.lexeme(paradigm)
                for cell in dict.fromkeys(paradigm.wanted):
                    rows.append(row)
                    questions.append(Question(lexeme, cell))
        filled: list[dict[Cell, list[Candidate]]] = [{} for _ in paradigms]
        method = METHODS[self.spelling.settings.method]
        for start in range(0, len(questions), QUESTIONS_AT_ONCE):
            tick = partial(progress, "Filling", start / len(questions))
            pool = method.propose(
                self.networks, self.tables, questions[start : start + QUESTIONS_AT_ONCE], tick
            )
            order, confidences = self.ranking.rank(pool)
            tick()
            ranked = zip(
                order.tolist(),
                (pool.owners[order] + start).tolist(),
                confidences[order].tolist(),
                strict=True,
            )
            for place, number, confidence in ranked:
                question, form = questions[number], pool.forms[place]
                candidates = filled[rows[number]].setdefault(question.cell, [])
                text = self.spelling.decode(form)
                if len(candidates) < MOST_CANDIDATES and all(text != other.form for other in candidates):
                    candidates.append(
                        Candidate(text, confidence, self._like(question, form, pool.exemplars[place]))
                    )
        return filled

    def _like(self, question: Question, form: str, exemplars: list[int]) -> tuple[tuple[str, str], ...]:
        """Lexemes that make the same change or, failing those, the one whose form here rhymes best."""
        if not exemplars and question.cell in self.tables.columns:
            exemplars = self.tables.columns[question.cell].rhyming_rows(form)
        lexemes = [self.tables.lexemes[row] for row in dict.fromkeys(exemplars)][:MOST_EXEMPLARS]
        return tuple((lexeme.name, self.spelling.decode(lexeme.forms[question.cell])) for lexeme in lexemes)

    def most_telling_cell(self, paradigm: Paradigm, filled: dict[Cell, list[Candidate]]) -> Cell | None:
        """The empty cell whose answer would remove the most doubt from itself and from the others."""
        doubts = {
            cell: 1 - filled[cell][0].confidence if filled.get(cell) else 1.0 for cell in paradigm.wanted
        }
        doubtful = sorted(doubts, key=doubts.__getitem__, reverse=True)[:MOST_CELLS_WEIGHED]

        def settled(source: Cell) -> float:
            # An answer that was foreseen tells nothing, so a cell settles no more doubt than it has.
            return sum(
                min(doubts[source], doubts[target])
                * (1 if target == source else self.tables.reliability(source, target))
                for target in doubtful
            )

        return max(doubtful, key=settled, default=None)

    def dump(self) -> bytes:
        """One safetensors file. All but the weights is JSON, compressed into one more tensor."""
        cells = self.tables.index
        guesses = {
            key: {cells[cell]: form for cell, form in forms.items() if cell in cells}
            for key, forms in self.tables.guesses.items()
        }
        description = {
            "layout": LAYOUT,
            "settings": asdict(self.spelling.settings),
            "segments": self.spelling.segments,
            "cells": [cell_order(cell) for cell in cells],
            "lexemes": [
                (lexeme.name, lexeme.key, [cells[cell] for cell in lexeme.forms], list(lexeme.forms.values()))
                for lexeme in self.tables.lexemes
            ],
            "guesses": guesses,
            "inventory": self.inventory,
            "networks": len(self.networks),
            "ranking": asdict(self.ranking),
            "figures": self.figures,
            "drift": self.drift,
        }
        packed = torch.frombuffer(
            bytearray(zlib.compress(json.dumps(description).encode())), dtype=torch.uint8
        )
        weights = {
            name: tensor.cpu().clone() for name, tensor in nn.ModuleList(self.networks).state_dict().items()
        }
        return safetensors.torch.save({"description": packed, **weights})


def load(blob: bytes) -> Filler:
    try:
        return _load(blob)
    except (
        safetensors.SafetensorError,
        zlib.error,
        LookupError,
        ValueError,
        TypeError,
        RuntimeError,
    ) as error:
        raise Unusable(str(error)) from error


def _load(blob: bytes) -> Filler:
    weights = safetensors.torch.load(blob)
    stored = json.loads(zlib.decompress(weights.pop("description").numpy().tobytes()))
    if stored["layout"] != LAYOUT:
        raise ValueError("The model was stored by another version of Lexwright.")
    settings, inventory = Settings(**stored["settings"]), Inventory(*stored["inventory"])
    cells = [frozenset(features) for features in stored["cells"]]
    lexemes = [
        Lexeme(name, key, {cells[number]: form for number, form in zip(numbers, forms, strict=True)})
        for name, key, numbers, forms in stored["lexemes"]
    ]
    guesses = {
        int(key): {cells[int(number)]: form for number, form in forms.items()}
        for key, forms in stored["guesses"].items()
    }
    networks = nn.ModuleList(
        METHODS[settings.method].network(inventory, n) for n in range(stored["networks"])
    )
    networks.load_state_dict(weights)
    networks.to(device()).eval()
    spelling, ranking = Spelling(settings, stored["segments"]), Ranking(**stored["ranking"])
    tables = Tables(lexemes, guesses)
    return Filler(spelling, tables, inventory, list(networks), ranking, stored["figures"], stored["drift"])
