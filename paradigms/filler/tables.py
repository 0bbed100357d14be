"""The known forms, indexed by cell, and how well each cell predicts each other."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property
from typing import TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .data import Cell
from .lexemes import LEMMA, Lexeme, cell_order

EDGE = 8
COMMON = 0.15
# How many of a lexeme's known forms are rewritten to fill a cell.
SOURCES = 3
PRIOR_TRIALS = 3.0
# By a lexeme's key, forms that the model is fairly sure of.
Guesses = Mapping[int, dict[Cell, str]]
Edge = TypeVar("Edge", np.uint32, np.uint64)


@cache
def _symbol_hash(symbol: str) -> int:
    return (crc32(symbol.encode()) ** 2 >> 16) % (1 << 23) + 1


def bag_hash(form: str) -> int:
    """A positive sum over the symbols, in any order.

    The difference between two forms' sums leaves out whatever they share. So it is the same for
    *hablo, hablas* and *canto, cantas*: a signature of the change that needs no alignment.
    """
    return sum(map(_symbol_hash, form))


class _Bytes(dict[int, int]):
    def __missing__(self, point: int) -> int:
        return self.setdefault(point, point % 251 + 1)


_BYTES = _Bytes()


def edges_of(forms: Sequence[str]) -> NDArray[np.uint64]:
    """The first and the last eight symbols, a byte each, so that an exclusive or shows where forms part."""
    spelled = [form.translate(_BYTES).encode("latin-1") for form in forms]
    sides = [form[:EDGE] for form in spelled] + [form[: -EDGE - 1 : -1] for form in spelled]
    return np.array(sides, dtype=f"S{EDGE}").view("<u8").reshape(2, -1)


def shared_symbols(ours: NDArray[Edge], theirs: NDArray[Edge]) -> NDArray[np.uint8]:
    """How many symbols each of our edges shares with each of theirs, which run along one more axis."""
    differing = ours[..., None] ^ theirs
    return np.asarray(np.bitwise_count(~differing & (differing - 1)) >> 3)


class Column:
    """One cell's forms, in the order of their endings."""

    def __init__(self, entries: list[tuple[str, int]]) -> None:
        ordered = sorted((form[::-1], row) for form, row in entries)
        self.backwards = [form for form, _ in ordered]
        self.forwards = sorted(form for form, _ in entries)
        self.rows = np.array([row for _, row in ordered], dtype=np.int64)
        self.beginnings, self.endings = edges_of([form[::-1] for form in self.backwards])

    def common_endings(self) -> list[str]:
        counts = Counter(form[:n] for form in self.backwards for n in range(1, min(EDGE + 1, len(form) - 1)))
        return sorted(
            ending[::-1] for ending, count in counts.items() if count >= max(3, COMMON * len(self.rows))
        )

    def shared_edges(self, form: str) -> tuple[int, int]:
        """The longest beginning and the longest ending that some form here has too."""
        return _longest_prefix(self.forwards, form), _longest_prefix(self.backwards, form[::-1])

    def rhyming_rows(self, form: str) -> list[int]:
        """The lexeme whose form here shares the longest ending, if any shares one."""
        backwards = form[::-1]
        if not (length := _longest_prefix(self.backwards, backwards)):
            return []
        return [int(self.rows[bisect_left(self.backwards, backwards[:length])])]


def _longest_prefix(ordered: list[str], form: str) -> int:
    place = bisect_left(ordered, form)
    length = 0
    for other in ordered[max(place - 1, 0) : place + 1]:
        while length < len(form) and other.startswith(form[: length + 1]):
            length += 1
    return length


class Tables:
    def __init__(self, lexemes: Sequence[Lexeme], guesses: Guesses | None = None) -> None:
        self.lexemes = [lexeme for lexeme in lexemes if lexeme.inflected_cells()]
        self.keys = np.array([lexeme.key for lexeme in self.lexemes], dtype=np.int64)
        self.guesses = guesses or {}
        entries: dict[Cell, list[tuple[str, int]]] = {}
        for row, lexeme in enumerate(self.lexemes):
            for cell, form in lexeme.forms.items():
                entries.setdefault(cell, []).append((form, row))
        self.size = sum(len(forms) for cell, forms in entries.items() if LEMMA not in cell)
        self.cells = sorted(entries, key=cell_order)
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        self.columns = {cell: Column(entries[cell]) for cell in self.cells}
        # Cells by lexemes; 0 where there is no form.
        self.hashes = np.zeros((len(self.cells), len(self.lexemes)), dtype=np.int32)
        for cell, forms in entries.items():
            self.hashes[self.index[cell], [row for _, row in forms]] = [bag_hash(f) for f, _ in forms]
        self._reliability: dict[Cell, dict[Cell, float]] = {}
        self._trials: dict[Cell, tuple[NDArray[np.int64], NDArray[np.int64]]] = {}

    def with_guesses(self, guesses: Guesses) -> "Tables":
        """Shares the indexes, which are slow to build and know nothing of guesses."""
        tables = copy(self)
        tables.guesses = guesses
        vars(tables).pop("completed", None)
        return tables

    @cached_property
    def completed(self) -> "Tables":
        """The lexemes whose empty cells have been guessed, with those guesses."""
        guessed = (lexeme for lexeme in self.lexemes if lexeme.key in self.guesses)
        return Tables([replace(it, forms=self.guesses[it.key] | it.forms) for it in guessed])

    @cached_property
    def edges(self) -> NDArray[np.uint32]:
        """The first and the last four symbols of every form, by side, cell and lexeme."""
        edges = np.zeros((2, *self.hashes.shape), dtype=np.uint32)
        for cell, column in self.columns.items():
            edges[:, self.index[cell], column.rows] = np.stack((column.beginnings, column.endings)).astype(
                np.uint32
            )
        return edges

    @cached_property
    def patterns(self) -> int:
        """How many different changes there are to learn."""
        cells, rows = np.nonzero(self.hashes)
        bases = (self.hashes > 0).argmax(0)[rows]
        changes = self.hashes[cells, rows] - self.hashes[bases, rows]
        return len(set(zip(cells.tolist(), bases.tolist(), changes.tolist(), strict=True)))

    def count(self, cell: Cell) -> int:
        return len(self.columns[cell].rows) if cell in self.columns else 0

    def _rhyme_trials(self, source: Cell) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each target: how often the lexeme next by ending changes alike, and out of how many."""
        if source not in self._trials:
            hashes = self.hashes[:, self.columns[source].rows]
            targets, rows = np.nonzero(hashes)
            changes = hashes[targets, rows] - hashes[self.index[source], rows]
            paired = targets[1:] == targets[:-1]
            alike = paired & (changes[1:] == changes[:-1])
            hits, trials = (np.bincount(targets[1:][m], minlength=len(self.cells)) for m in (alike, paired))
            self._trials[source] = hits, trials
        return self._trials[source]

    def reliability(self, source: Cell, target: Cell) -> float:
        """The chance that analogy from the source cell alone gets the target right."""
        known = self._reliability.setdefault(target, {})
        if source not in known:
            # Until there is evidence, trust the lemma and cells with many features in common.
            prior = 0.6 if LEMMA in source else 0.3 + 0.5 * len(source & target) / len(source | target)
            hits = trials = 0
            if source in self.index and target in self.index:
                hits, trials = (int(n[self.index[target]]) for n in self._rhyme_trials(source))
            known[source] = (hits + PRIOR_TRIALS * prior) / (trials + PRIOR_TRIALS)
        return known[source]

    def by_reliability(self, sources: list[Cell], target: Cell) -> list[Cell]:
        known = self._reliability.setdefault(target, {})
        for source in sources:
            if source not in known:
                self.reliability(source, target)
        return sorted(sources, key=known.__getitem__, reverse=True)

    def best_sources(self, lexeme: Lexeme, target: Cell) -> list[Cell]:
        """The lexeme's other known cells, the most reliable first, but with distinct forms to lead."""
        sources = self.by_reliability([cell for cell in lexeme.forms if cell != target], target)
        if len(sources) <= SOURCES:
            return sources
        distinct: dict[str, Cell] = {}
        for cell in sources:
            distinct.setdefault(lexeme.forms[cell], cell)
            if len(distinct) == SOURCES:
                break
        return list(dict.fromkeys([*distinct.values(), *sources]))
