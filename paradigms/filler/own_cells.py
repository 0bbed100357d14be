"""The chance that a lexeme has a cell: a masculine noun has no feminine ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement, compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paradigms.features import DIMENSIONS

from .cell_mixture import FEWEST_FINISHED, Floats, Masks, Mixture, fit, is_natural
from .data import Cell

# A cell is offered from this chance up, if it goes with the lexeme's likeliest class.
LEAST_CHANCE = 0.25
# The same for a table that looks finished. Its whole class is asked about at once instead.
LEAST_CHANCE_IF_FINISHED = 0.5
PLAUSIBLE = 0.04
MOST_TABLES, MOST_DISTINCT = 20_000, 2500
LONGEST_ENDING = 4
# An ending must outweigh this many lexemes that follow the next shorter one.
ENDING_PRIOR = 5
# Any word may be the exception to its ending.
EXCEPTIONS = 0.03
# The most that looking finished can say for a table.
FINISHED = 0.85
LARGE = 20
# A table shuns a feature or a pair of them, if it has no such form where chance would give it this many.
SHUNNED = 7
MOST_PAIRS = 500
VALENCIES = ("IMPRS", "INTR", "TR", "DITR")


class Known(NamedTuple):
    """The cells that a lexeme is known to have and to lack. A lemma that is no word is ""."""

    lemma: str
    has: Collection[Cell]
    lacks: Collection[Cell] = ()


class Chances(NamedTuple):
    """A row for each lexeme."""

    classes: Floats
    cells: Floats
    offered: Masks
    # Whether its table has just the cells of a class.
    finished: Masks


@dataclass
class OwnCells:
    """What the tables of one part of speech show about its classes."""

    cells: list[Cell]
    mixture: Mixture
    # For each class, the chance of each cell. It is above 0 outside it if its tables may be unfinished.
    exists: Floats
    # The chance that a nearly full table that fits no class is finished all the same.
    one_off: float
    # For each ending, how many lexemes of each class have it.
    endings: dict[str, list[float]]

    def chances(self, lexemes: Sequence[Known], cells: Sequence[Cell]) -> Chances:
        """Weigh these cells. One that no table had is as likely as the least likely of its features."""
        found, index = self._chances(lexemes), {cell: number for number, cell in enumerate(self.cells)}
        columns = [index.get(cell, 0) for cell in cells]
        chances, offered = found.cells[:, columns], found.offered[:, columns]

        @cache
        def of_feature(name: str) -> tuple[Any, Any]:
            holders = [number for number, cell in enumerate(self.cells) if name in cell] or list(
                index.values()
            )
            return found.cells[:, holders].max(axis=1), found.offered[:, holders].any(axis=1)

        for column, cell in enumerate(cells):
            if cell not in index:
                likely, usual = zip(*map(of_feature, cell), strict=True)
                chances[:, column], offered[:, column] = np.min(likely, axis=0), np.all(usual, axis=0)
        return found._replace(cells=chances, offered=offered)

    def options(self, lexeme: Known) -> list[frozenset[Cell]]:
        """The classes that a lexeme may well be of, the likeliest first."""
        found, classes = self._chances([lexeme]), self.mixture.classes
        [chances], has = found.cells, np.array([cell in lexeme.has for cell in self.cells])
        fits = [
            min(np.min(chances, where=own & ~has, initial=1), 1 - np.max(chances, where=~own, initial=0))
            for own in classes
        ]
        ranked = sorted(range(len(classes)), key=lambda number: -fits[number])
        # The class of all cells is always there, but may have no lexeme.
        real = [
            n
            for n in ranked
            if fits[n] >= PLAUSIBLE and (classes[n] >= has).all() and (n or self.mixture.shares[0] > 0.005)
        ]
        return [frozenset(compress(self.cells, classes[number])) for number in real]

    def _chances(self, lexemes: Sequence[Known]) -> Chances:
        classes, tables = self.mixture.classes, _matrix(self.cells, [known.has for known in lexemes])
        posterior = self.mixture.posterior(tables, np.array([self._prior(known.lemma) for known in lexemes]))
        likeliest = posterior.argmax(axis=1)
        doubt = np.where(_is_one_off(tables, classes[likeliest]), 1 - self.one_off, 1)[:, None]
        shunned = self._shunned(tables, likeliest)
        doubt = np.where(shunned, 1 - FINISHED, doubt)
        finished = self.mixture.matches(tables).sum(axis=1) > 0
        least = np.where(finished, LEAST_CHANCE_IF_FINISHED, LEAST_CHANCE)
        shared = classes.astype(float) @ classes.T
        nested = shared == np.minimum.outer(classes.sum(axis=1), classes.sum(axis=1))
        in_line = (posterior * nested[likeliest]) @ self.exists >= least[:, None]
        usual = classes[likeliest] & (self.exists[likeliest] >= LEAST_CHANCE)
        return Chances(
            posterior,
            np.minimum(doubt * (posterior @ self.exists), 1),
            (in_line | usual) & ~shunned,
            finished,
        )

    def _shunned(self, tables: sparse.csr_array, likeliest: NDArray[np.intp]) -> Masks:
        """The cells that a large table keeps clear of, as an impersonal verb does of the first person."""
        weights = self.mixture.classes * np.exp(np.minimum(self.mixture.rates, 0))
        shares = weights @ self._pairs.T / weights.sum(axis=1, keepdims=True)
        sizes = tables.sum(axis=1)[:, None]
        absent = (tables @ self._pairs.T == 0) & (sizes * shares[likeliest] >= SHUNNED) & (sizes >= LARGE)
        return absent.astype(np.float32) @ self._pairs > 0

    @cached_property
    def _pairs(self) -> NDArray[np.float32]:
        """For the commonest features and pairs of features, the cells that have them."""
        holders = defaultdict(list)
        for number, cell in enumerate(self.cells):
            for pair in combinations_with_replacement(sorted(cell), 2):
                holders[pair].append(number)
        pairs = np.zeros((min(len(holders), MOST_PAIRS), len(self.cells)), np.float32)
        for row, numbers in zip(pairs, sorted(holders.values(), key=len, reverse=True), strict=False):
            row[numbers] = 1
        return pairs

    def _prior(self, lemma: str) -> Floats:
        prior = self.mixture.shares
        for ending in _endings(lemma):
            if counts := self.endings.get(ending):
                prior = (counts + ENDING_PRIOR * prior) / (sum(counts) + ENDING_PRIOR)
        return (1 - EXCEPTIONS) * prior + EXCEPTIONS * self.mixture.shares

    def dump(self) -> dict[str, Any]:
        arrays = {name: array.tolist() for name, array in vars(self.mixture).items()}
        return {
            "cells": [sorted(cell) for cell in self.cells],
            "mixture": arrays,
            "exists": self.exists.round(6).tolist(),
            "one_off": self.one_off,
            "endings": self.endings,
        }

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "OwnCells":
        mixture = Mixture(**{name: np.array(values) for name, values in stored["mixture"].items()})
        cells = list(map(frozenset, stored["cells"]))
        return cls(cells, mixture, np.array(stored["exists"]), stored["one_off"], stored["endings"])


def learn(lexemes: Sequence[Known]) -> OwnCells | None:
    """Learn from the lexemes of one part of speech. It covers the cells that one of them has, if any."""
    filled = [known for known in lexemes if known.has]
    cells = sorted({cell for known in filled for cell in known.has}, key=sorted)
    if not cells:
        return None
    names = sorted(frozenset().union(*cells))
    features = np.array([[name in cell for cell in cells] for name in names])
    random = np.random.default_rng(0)
    sample = [filled[row] for row in random.permutation(len(filled))[:MOST_TABLES]]
    patterns: Counter[frozenset[Cell]] = Counter()
    for known in sample:
        if len(patterns) < MOST_DISTINCT:
            patterns[frozenset(known.has)] += 1
    mixture = fit(
        _matrix(cells, list(patterns)),
        np.array(list(patterns.values()), float),
        features,
        _presumed(names, features),
    )

    tables, marks = _matrix(cells, [it.has for it in sample]), _matrix(cells, [it.lacks for it in sample])
    posterior = mixture.posterior(tables)
    marked = (marks.T @ posterior).T
    exists = _exists(mixture.classes, posterior.sum(axis=0), marked, features)
    forms, defective = tables.sum(axis=0), (marked * mixture.classes).sum(axis=0)
    exists *= (forms + 1) / (forms + defective + 1)
    # The next lexeme may be of a class that none of these few has shown.
    exists *= 1 - 0.5 / (len(sample) + 1)
    # Where several kinds of finished table recur, about as many more will have been seen just once.
    kinds = (mixture.classes[1:].sum(axis=1) >= FEWEST_FINISHED).sum()
    one_offs = _is_one_off(tables, mixture.classes[posterior.argmax(axis=1)]).sum()
    one_off = float(min(1, kinds / max(one_offs, 1)) / 2)
    return OwnCells(cells, mixture, exists, one_off, _count_endings(sample, posterior))


def _presumed(names: list[str], features: Masks) -> list[Masks]:
    """The cells of each feature, in the dimensions that usually belong to a whole lexeme."""
    lexical = [VALENCIES, *(DIMENSIONS[name] for name in ("gender", "animacy") if "N" in names)]
    return [features[np.isin(names, rivals)] for rivals in lexical]


def _matrix(cells: list[Cell], tables: Sequence[Collection[Cell]]) -> sparse.csr_array:
    index = {cell: number for number, cell in enumerate(cells)}
    rows = [[index[cell] for cell in table if cell in index] for table in tables]
    columns = np.array([number for row in rows for number in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(cells)))


def _is_one_off(tables: sparse.csr_array, classes: Masks) -> Masks:
    sizes, whole = tables.sum(axis=1), classes.sum(axis=1)
    return (sizes >= np.maximum(FEWEST_FINISHED, whole / 2)) & (sizes < whole)


def _exists(classes: Masks, members: Floats, marked: Floats, features: Masks) -> Floats:
    """A class within a wider one may be nothing but unfinished tables of it, such as principal parts."""
    exists = classes.astype(float)
    for number in np.argsort(-classes.sum(axis=1), kind="stable"):
        own = classes[number]
        holds_own, within_own = (classes >= own).all(axis=1), (classes <= own).all(axis=1)
        wider = members * (holds_own & ~within_own)
        if wider.sum() < 0.5:
            continue
        rest = wider @ exists / wider.sum()
        natural = is_natural(own, classes[wider.argmax()], features)
        finished = _chance_finished(own.sum(), rest.sum(), natural, members[number] / wider.sum())
        rest *= 1 - np.clip(marked[number] / members[number], finished, 1)
        # Unfinished tables grow towards the same whole. Masculine and feminine ones go separate ways.
        apart = [
            own.sum() > LARGE * 3 / 4 or (natural and is_natural(other, other | own, features))
            for other in classes
        ]
        rest *= wider.sum() / (wider.sum() + (members * apart * ~holds_own * ~within_own) @ classes)
        exists[number] = np.where(own, 1, rest)
    return exists


def _chance_finished(size: int, whole: float, natural: bool, outnumbering: float) -> float:
    """The chance that tables which all stop at the same `size` cells of the `whole` have no more.

    No table can tell, so this is a judgement. `natural` is whether the missing cells share a feature, and
    `outnumbering` is how many such tables there are for each fuller one.
    """
    if size < FEWEST_FINISHED:
        return 0
    by_shape = FINISHED if natural else np.interp(size, [FEWEST_FINISHED, LARGE / 2], [0.3, 0.6])
    by_fullness = np.interp(size / whole, [0.25, 0.6], [0, 1])
    # A few full tables among many short ones are more likely the models for them. Among many that are
    # nearly as full, they are the exceptions.
    by_number = np.interp(outnumbering, [1, 4], [1, np.interp(size / whole, [0.55, 0.7], [0.3, 1])])
    # Nobody types dozens of forms as principal parts, though a large sheet may gain a column or two.
    by_size = np.interp(size, [LARGE / 2, LARGE], [0, FINISHED]) * (whole - size > 2.5)
    return float(max(by_shape * by_fullness * by_number, by_size))


def _endings(lemma: str) -> list[str]:
    return [lemma[-length:] for length in range(1, min(len(lemma), LONGEST_ENDING + 1))]


def _count_endings(lexemes: Sequence[Known], posterior: Floats) -> dict[str, list[float]]:
    """Among the lexemes whose class is clear, so that none of the others votes for itself."""
    counts: dict[str, list[float]] = defaultdict(lambda: [0] * posterior.shape[1])
    for known, chances in zip(lexemes, posterior, strict=True):
        for ending in _endings(known.lemma) if len(chances) > 1 and chances.max() > 0.9 else ():
            counts[ending][chances.argmax()] += 1
    return {ending: by_class for ending, by_class in counts.items() if sum(by_class) > 2}
