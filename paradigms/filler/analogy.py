"""Fills a cell as similar lexemes do: those that end, begin and inflect like this one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .data import Cell
from .edits import rule_between
from .lexemes import Lexeme, Question
from .tables import Tables, bag_hash, edge_bytes

# Logarithms of the weight that an exemplar gains for each shared symbol or cell.
ENDING = 1.5
BEGINNING = 0.9
AGREEMENT = 0.5
DISAGREEMENT = 2.0
POWER = 2.0
RULES_TRIED = 12
NEGLIGIBLE = 0.02
# Bounds on the other cells compared, and on the size of the arrays that compare them.
MOST_WITNESSES = 24
WITNESS_BUDGET = 30_000
ARRAY_BUDGET = 1_000_000


@dataclass
class Vote:
    """What analogy from one source cell says."""

    shares: dict[str, float] = field(default_factory=dict)
    # For each form, the row of the most similar lexeme that inflects that way.
    exemplars: dict[str, int] = field(default_factory=dict)
    weight: float = 0.0


def _shared_symbols(ours: list[int], theirs: NDArray[np.uint64]) -> NDArray[np.uint8]:
    differing = np.array(ours, dtype=np.uint64)[:, None] ^ theirs
    return np.bitwise_count(~differing & (differing - np.uint64(1))) >> 3


class _Exemplars:
    """The lexemes that have both a source and a target cell, grouped by the change between them."""

    def __init__(self, tables: Tables, source: Cell, target: Cell) -> None:
        self.tables, self.source, self.target = tables, source, target
        column = tables.columns[source]
        targets = tables.hashes[tables.index[target], column.rows]
        places = np.flatnonzero(targets)
        changes = targets[places] - tables.hashes[tables.index[source], column.rows[places]]
        order = np.argsort(changes, kind="stable")
        places, changes = places[order], changes[order]
        self.rows = column.rows[places]
        self.endings, self.beginnings = column.endings[places], column.beginnings[places]
        self.starts = np.flatnonzero(np.concatenate(([True], changes[1:] != changes[:-1])))

    def _inflecting_alike(self, lexeme: Lexeme, witnesses: list[Cell], own: dict[Cell, int]) -> NDArray[np.float32]:
        """Compares the change from the source to each witness cell with the exemplars' change."""
        tables = self.tables
        hashes = tables.hashes[[tables.index[cell] for cell in (self.source, *witnesses)]].take(self.rows, axis=1)
        changes = np.array([own[cell] - own[self.source] for cell in witnesses], dtype=np.int32)
        weights = np.array([tables.reliability(cell, self.target) ** POWER for cell in witnesses], dtype=np.float32)
        agree = hashes[1:] - hashes[0] == changes[:, None]
        score: NDArray[np.float32] = (AGREEMENT + DISAGREEMENT) * weights @ agree - DISAGREEMENT * weights @ (hashes[1:] > 0)
        return score

    def votes(self, lexemes: list[Lexeme], sources: list[list[Cell]], hashes: dict[Lexeme, dict[Cell, int]]) -> list[Vote]:
        forms = [lexeme.forms[self.source] for lexeme in lexemes]
        scores = np.float32(ENDING) * _shared_symbols([edge_bytes(f[::-1]) for f in forms], self.endings)
        scores += np.float32(BEGINNING) * _shared_symbols([edge_bytes(f) for f in forms], self.beginnings)
        if len(self.starts) > 1:
            most = min(MOST_WITNESSES, max(4, WITNESS_BUDGET // len(self.rows)))
            for score, lexeme, cells in zip(scores, lexemes, sources, strict=True):
                witnesses = [c for c in cells[: most + 1] if c != self.source and c in self.tables.index]
                if witnesses:
                    score += self._inflecting_alike(lexeme, witnesses, hashes[lexeme])
        totals = np.add.reduceat(np.exp(scores), self.starts, axis=1)
        ranked = np.argsort(-totals, axis=1, kind="stable")[:, :RULES_TRIED]
        weights = np.take_along_axis(totals, ranked, axis=1).tolist()
        bounds = [*self.starts.tolist(), len(self.rows)]
        votes = []
        for form, score, groups, group_weights in zip(forms, scores, ranked.tolist(), weights, strict=True):
            vote = Vote()
            for group, weight in zip(groups, group_weights, strict=True):
                if weight <= NEGLIGIBLE * vote.weight:
                    break
                row = int(self.rows[bounds[group] + score[bounds[group] : bounds[group + 1]].argmax()])
                exemplar = self.tables.lexemes[row].forms
                if made := rule_between(exemplar[self.source], exemplar[self.target]).apply(form):
                    vote.shares[made] = vote.shares.get(made, 0.0) + weight
                    vote.exemplars.setdefault(made, row)
                    vote.weight += weight
            vote.shares = {made: weight / vote.weight for made, weight in vote.shares.items()}
            votes.append(vote)
        return votes


def analogies(
    tables: Tables, questions: Sequence[Question], sources: Sequence[list[Cell]], most: int, tick: Callable[[], None]
) -> list[list[Vote]]:
    """For each question, a vote from each of its first `most` source cells."""
    asked: dict[tuple[Cell, Cell], list[tuple[int, int]]] = defaultdict(list)
    for number, (question, cells) in enumerate(zip(questions, sources, strict=True)):
        for rank, source in enumerate(cells[:most]):
            if source in tables.index and question.cell in tables.index:
                asked[source, question.cell].append((number, rank))
    hashes = {
        lexeme: {cell: bag_hash(form) for cell, form in lexeme.forms.items()}
        for lexeme in {question.lexeme for question in questions}
    }
    votes = [[Vote() for _ in cells[:most]] for cells in sources]
    for (source, target), places in asked.items():
        exemplars = _Exemplars(tables, source, target)
        if not len(exemplars.rows):
            continue
        step = max(1, ARRAY_BUDGET // len(exemplars.rows))
        for start in range(0, len(places), step):
            tick()
            part = places[start : start + step]
            cast = exemplars.votes([questions[n].lexeme for n, _ in part], [sources[n] for n, _ in part], hashes)
            for (number, rank), vote in zip(part, cast, strict=True):
                votes[number][rank] = vote
    return votes
