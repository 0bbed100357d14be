"""Fills a cell as similar lexemes do: those that end, begin and inflect like this one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .data import Cell
from .edits import rule_between
from .lexemes import Lexeme, Question
from .method import Tick
from .tables import SOURCES, Tables, bag_hash, edges_of, shared_symbols

# Logarithms of the weight that an exemplar gains for each shared symbol.
ENDING = 1.5
BEGINNING = 0.9
RULES_TRIED = 12
NEGLIGIBLE = 0.02
# Bounds on the other cells compared, and on the size of the arrays that compare them.
FEWEST_WITNESSES = 6
MOST_WITNESSES = 24
WITNESS_BUDGET = 30_000
ARRAY_BUDGET = 30_000
# Of more exemplars, only those nearest by ending are asked, so a cell costs the same in any larger lexicon.
MOST_EXEMPLARS = 3000


class Witnessing(NamedTuple):
    """Logarithms of the weight that an exemplar gains or loses by each other cell that both lexemes have."""

    agreement: float
    disagreement: float


USUAL = Witnessing(0.5, 2.0)


@dataclass
class Vote:
    """What analogy from one source cell says."""

    shares: dict[str, float] = field(default_factory=dict)
    # For each form, the row of the most similar lexeme that inflects that way.
    exemplars: dict[str, int] = field(default_factory=dict)
    weight: float = 0.0


class _Query(NamedTuple):
    lexeme: Lexeme
    # The hash of its form in every cell, and the numbers of its known cells, the most reliable first.
    hashes: NDArray[np.int32]
    witnesses: NDArray[np.int64]


def _queries(
    tables: Tables, questions: Sequence[Question], sources: Sequence[list[Cell]]
) -> Iterator[_Query]:
    hashes: dict[Lexeme, NDArray[np.int32]] = {}
    for (lexeme, _), cells in zip(questions, sources, strict=True):
        if lexeme not in hashes:
            hashes[lexeme] = np.array(
                [bag_hash(lexeme.forms.get(c, "")) for c in tables.cells], dtype=np.int32
            )
        witnesses = [tables.index[cell] for cell in cells[: MOST_WITNESSES + 1] if cell in tables.index]
        yield _Query(lexeme, hashes[lexeme], np.array(witnesses, dtype=np.int64))


class _Exemplars:
    """Lexemes that have both a source and a target cell, grouped by the change between them."""

    def __init__(self, tables: Tables, source: Cell, target: Cell, places: NDArray[np.int64]) -> None:
        """`places` are theirs in the source's column."""
        self.tables, self.source, self.target = tables, source, target
        column = tables.columns[source]
        rows = column.rows[places]
        changes = tables.hashes[tables.index[target], rows] - tables.hashes[tables.index[source], rows]
        order = np.argsort(changes, kind="stable")
        places, changes = places[order], changes[order]
        self.rows = column.rows[places]
        self.endings, self.beginnings = column.endings[places], column.beginnings[places]
        self.starts = np.flatnonzero(np.concatenate(([True], changes[1:] != changes[:-1])))

    def _inflecting_alike(self, queries: list[_Query], witnessing: Witnessing) -> NDArray[np.float32]:
        """Compares how each query and each exemplar change from the source to other known cells."""
        tables, source = self.tables, self.tables.index[self.source]
        most = min(MOST_WITNESSES, max(FEWEST_WITNESSES, WITNESS_BUDGET // len(self.rows)))
        weights = np.zeros((len(queries), len(tables.cells)), dtype=np.float32)
        for row, query in zip(weights, queries, strict=True):
            row[query.witnesses[: most + 1]] = 1
        weights[:, source] = 0
        cells = np.flatnonzero(weights.any(0))
        reliability = [tables.reliability(tables.cells[cell], self.target) for cell in cells.tolist()]
        weights = weights[:, cells] * np.square(reliability, dtype=np.float32)
        own = np.stack([query.hashes for query in queries])
        theirs = tables.hashes.take(cells[:, None] * len(tables.lexemes) + self.rows)
        changes = own[:, cells] - own[:, source, None]
        agree = theirs - tables.hashes[source, self.rows] == changes[:, :, None]
        agreement = (weights[:, None] @ agree.astype(np.float32))[:, 0]
        gain, loss = witnessing
        return np.asarray((gain + loss) * agreement - loss * weights @ (theirs > 0))

    def votes(self, queries: list[_Query], witnessing: Witnessing) -> list[Vote]:
        forms = [query.lexeme.forms[self.source] for query in queries]
        beginnings, endings = edges_of(forms)
        scores = np.float32(ENDING) * shared_symbols(endings, self.endings)
        scores += np.float32(BEGINNING) * shared_symbols(beginnings, self.beginnings)
        if len(self.starts) > 1:
            scores += self._inflecting_alike(queries, witnessing)
        # A lexeme is no witness to its own guesses.
        scores[np.array([[query.lexeme.key] for query in queries]) == self.tables.keys[self.rows]] = -np.inf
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


def _neighbourhoods(
    tables: Tables, source: Cell, target: Cell, forms: dict[int, str]
) -> Iterator[tuple[_Exemplars, list[int]]]:
    """Sets of exemplars, each with the numbers of the source forms that it is to vote on."""
    column = tables.columns[source]
    places = np.flatnonzero(tables.hashes[tables.index[target], column.rows])
    if 0 < len(places) <= MOST_EXEMPLARS:
        yield _Exemplars(tables, source, target, places), list(forms)
    elif len(places):
        # Neighbourhoods overlap, so that each form stands in the middle third of one.
        third, by_start = MOST_EXEMPLARS // 3, defaultdict(list)
        for number, form in forms.items():
            among = int(places.searchsorted(bisect_left(column.backwards, form[::-1])))
            by_start[min(max(among // third - 1, 0) * third, len(places) - MOST_EXEMPLARS)].append(number)
        for start, numbers in by_start.items():
            yield _Exemplars(tables, source, target, places[start : start + MOST_EXEMPLARS]), numbers


def analogies(
    tables: Tables,
    questions: Sequence[Question],
    sources: Sequence[list[Cell]],
    tick: Tick,
    witnessing: Witnessing = USUAL,
) -> list[list[Vote]]:
    """For each question, a vote from each of its leading source cells."""
    asked: dict[tuple[Cell, Cell], dict[int, int]] = defaultdict(dict)
    for number, (question, cells) in enumerate(zip(questions, sources, strict=True)):
        for rank, source in enumerate(cells[:SOURCES]):
            if source in tables.index and question.cell in tables.index:
                asked[source, question.cell][number] = rank
    queries = list(_queries(tables, questions, sources))
    votes = [[Vote() for _ in cells[:SOURCES]] for cells in sources]
    for (source, target), ranks in asked.items():
        forms = {number: questions[number].lexeme.forms[source] for number in ranks}
        for exemplars, numbers in _neighbourhoods(tables, source, target, forms):
            step = max(1, ARRAY_BUDGET // len(exemplars.rows))
            for start in range(0, len(numbers), step):
                tick()
                part = numbers[start : start + step]
                cast = exemplars.votes([queries[n] for n in part], witnessing)
                for number, vote in zip(part, cast, strict=True):
                    votes[number][ranks[number]] = vote
    return votes
