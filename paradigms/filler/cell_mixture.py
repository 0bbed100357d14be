"""Finding the sets of cells that lexemes have, from tables of which most are unfinished.

Each lexeme has one of a few sets of cells, its class. Its table shows some of them, the commoner ones more
often. How many it shows is taken as given, so a table tells of its class only by which cells it shows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, logsumexp, softmax

Floats = NDArray[np.float64]
# A row for each class or feature, and a column for each cell.
Masks = NDArray[np.bool_]

# The log of the chance that a table has a form in a cell that its class lacks.
STRAY = -9.0
MOST_CLASSES = 24
MOST_CANDIDATES = 200
# Fewer forms than this are principal parts, and never look like a finished table.
FEWEST_FINISHED = 4
# What a class must add to the log-likelihood: in all, and for each of its lexemes.
LEAST_GAIN, LEAST_GAIN_EACH = 8.0, 0.15
LEAST_SPLIT_GAIN = 2.0
# Of the tables that could show two rival features, by chance half or more would.
MOST_MIXED = 0.25
PRESUMED_SHARE = 0.95
_TILTS = np.linspace(-20, 20, 201)
_SHARES = np.array([0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9])


@dataclass
class Mixture:
    classes: Masks
    shares: Floats
    # For each cell, the log of how readily an unfinished table shows it.
    rates: Floats

    def log_likelihoods(self, tables: sparse.csr_array) -> Floats:
        """For each table and class, the log of the chance of just these cells among as many others."""
        inside = _inside(tables, self.classes)
        sizes, size_of = np.unique(inside, return_inverse=True)
        ways, _ = self._ways(sizes)
        shown = tables @ (self.classes * self.rates).T
        strays = tables.sum(axis=1)[:, None] - inside
        own_ways = ways[np.arange(len(self.classes)), size_of.reshape(inside.shape)]
        return np.minimum(shown - own_ways, 0) + STRAY * strays

    def posterior(self, tables: sparse.csr_array, priors: Floats | None = None) -> Floats:
        joint = self.log_likelihoods(tables) + np.log(self.shares if priors is None else priors)
        exact = self.matches(tables)
        return np.where(exact.any(axis=1, keepdims=True), exact, softmax(joint, axis=1))

    def matches(self, tables: sparse.csr_array) -> Masks:
        """For each table and class, whether it has just those cells and so looks finished."""
        inside, sizes = _inside(tables, self.classes), tables.sum(axis=1)[:, None]
        return (inside == self.classes.sum(axis=1)) & (inside == sizes) & (sizes >= FEWEST_FINISHED)

    def fit_shares(self, tables: sparse.csr_array, counts: Floats) -> None:
        logs = self.log_likelihoods(tables)
        likelihoods = np.exp(logs - logs.max(axis=1, keepdims=True))
        for _ in range(30):
            joint = likelihoods * self.shares
            members = counts @ (joint / joint.sum(axis=1, keepdims=True)) + 0.01
            self.shares = members / members.sum()

    def fit_rates(self, tables: sparse.csr_array, counts: Floats) -> None:
        """Move the rates until unfinished tables are expected to show each cell as often as they do."""
        inside = _inside(tables, self.classes)
        sizes, size_of = np.unique(inside, return_inverse=True)
        size_of = size_of.reshape(inside.shape)
        finished = ((inside == self.classes.sum(axis=1)) & (inside == tables.sum(axis=1)[:, None])).any(
            axis=1
        )
        for _ in range(8):
            weights = self.posterior(tables) * (counts * ~finished)[:, None]
            shown = ((tables.T @ weights).T * self.classes).sum(axis=0)
            possible, expected = weights.sum(axis=0) @ self.classes, np.zeros(len(self.rates))
            for number, tilts in enumerate(self._ways(sizes)[1]):
                by_size = np.bincount(size_of[:, number], weights[:, number], len(sizes))
                expected += self.classes[number] * (by_size @ expit(tilts[:, None] + self.rates))
            odds = (shown + 1) / (possible - shown + 1) * (possible - expected + 1) / (expected + 1)
            self.rates = np.clip(self.rates + 0.7 * np.log(odds), -5, 5)

    def _ways(self, sizes: Floats) -> tuple[Floats, Floats]:
        """For each class and size, the log of the summed weights of all its tables of that size.

        The sum has too many terms, so this is its saddle-point approximation. The saddle points come second.
        """
        tilted = _TILTS[:, None] + self.rates
        totals = self.classes @ np.logaddexp(0, tilted).T
        variances = self.classes @ (expit(tilted) * expit(-tilted)).T
        bounds = totals[:, None, :] - sizes[:, None] * _TILTS
        best = bounds.argmin(axis=2)
        variance = np.take_along_axis(variances, best, axis=1)
        correction = np.where(variance < 1e-3, 0, np.log(2 * np.pi * (variance + 1 / 6)) / 2)
        # Exact for one form, or many such tables would add a slight error up to evidence.
        single = np.log(self.classes @ np.exp(self.rates))[:, None]
        return np.where(sizes == 1, single, bounds.min(axis=2) - correction), _TILTS[best]


def _inside(tables: sparse.csr_array, classes: Masks) -> Floats:
    return tables @ classes.T.astype(float)


def is_natural(own: Masks, wider: Masks, features: Masks) -> bool:
    """Whether a class lacks just the cells of one or two features, as a noun without a plural does."""
    missing = wider & ~own
    absent = features[~(features & own).any(axis=1)]
    for _ in range(2):
        if len(absent):
            missing = missing & ~absent[(absent & missing).sum(axis=1).argmax()]
    return not missing.any()


def fit(tables: sparse.csr_array, counts: Floats, features: Masks, presumed: Sequence[Masks]) -> Mixture:
    """Find the classes of the distinct `tables`, of which there are `counts`. The first has every cell.

    Each of `presumed` has rival features, such as the genders of nouns, of which most lexemes have one.
    """
    width = tables.shape[1]
    mixture = Mixture(np.ones((1, width), bool), np.ones(1), np.zeros(width))
    for rivals in presumed:
        _presume(mixture, rivals, tables, counts)
    _add_by_features(mixture, tables, counts, features)
    # With equal rates, or a cell that finished tables lack would pass for a rare one.
    mixture.rates = np.zeros(width)
    _add_finished(mixture, tables, counts, features)
    _add_by_features(mixture, tables, counts, features)
    mixture.fit_rates(tables, counts)
    mixture.fit_shares(tables, counts)
    # A cell that short tables never show gets so low a rate that it explains away the tables that lack it.
    finished = counts @ mixture.matches(tables)
    mixture.shares = np.maximum(mixture.shares, finished * (finished > 2) / counts.sum())
    used = mixture.shares * counts.sum() > 0.5
    used[0] = True
    return Mixture(mixture.classes[used], mixture.shares[used] / mixture.shares[used].sum(), mixture.rates)


def _presume(mixture: Mixture, rivals: Masks, tables: sparse.csr_array, counts: Floats) -> None:
    """Split the classes by rival features, unless many tables show two of them."""
    shown = tables @ rivals.T.astype(float)
    mixed, telling = counts @ ((shown > 0).sum(axis=1) > 1), counts @ (shown.sum(axis=1) > 1)
    if len(rivals) > 1 and mixed <= MOST_MIXED * telling:
        parts = rivals | ~rivals.any(axis=0)
        split = (mixture.classes[:, None] & parts).reshape(-1, parts.shape[1])
        shares = np.outer(mixture.shares, 1 + counts @ (shown > 0)).ravel()
        _append(mixture, split, PRESUMED_SHARE * shares / shares.sum())


def _append(mixture: Mixture, classes: Masks, shares: Floats) -> None:
    """Give these classes such shares, at the cost of all that there were."""
    known = {
        own.tobytes(): (own, share * (1 - shares.sum()))
        for own, share in zip(mixture.classes, mixture.shares, strict=True)
    }
    for own, share in zip(classes, shares, strict=True):
        if own.any():
            known[own.tobytes()] = own, share + known.get(own.tobytes(), (own, 0))[1]
    mixture.classes, mixture.shares = map(np.array, zip(*known.values(), strict=True))


def _add_by_features(mixture: Mixture, tables: sparse.csr_array, counts: Floats, features: Masks) -> None:
    # Not after each new class, or the rates would bend to stand in for the classes yet to come.
    mixture.fit_rates(tables, counts)
    number = 0
    while number < len(mixture.classes) < MOST_CLASSES:
        _split(mixture, number, tables, counts, features)
        number += 1
    while len(mixture.classes) < MOST_CLASSES:
        halves = _halves(mixture, features)
        if not (len(halves) and _add_best(mixture, halves, np.full(len(halves), LEAST_GAIN), tables, counts)):
            break


def _split(mixture: Mixture, number: int, tables: sparse.csr_array, counts: Floats, features: Masks) -> None:
    """Add both halves of a class at once. A few tables can show that, though neither gains much alone."""
    own, share = mixture.classes[number], PRESUMED_SHARE * mixture.shares[number]
    parts = np.unique(_commonest(features) & own, axis=0)
    parts = parts[(parts.sum(axis=1) > 1) & (parts.sum(axis=1) < own.sum() - 1)]
    if not len(parts):
        return
    joint = mixture.log_likelihoods(tables) + np.log(mixture.shares)
    moved = PRESUMED_SHARE * softmax(joint, axis=1)[:, number]
    halves = np.stack([parts, own & ~parts])
    logs = np.stack([Mixture(half, mixture.shares, mixture.rates).log_likelihoods(tables) for half in halves])
    members = (counts * moved) @ softmax(logs, axis=0) + 1
    shares = share * members / members.sum(axis=0)
    ratios = logsumexp(logs + np.log(shares)[:, None], axis=0) - logsumexp(joint, axis=1, keepdims=True)
    gains = counts @ np.logaddexp(np.log1p(-moved)[:, None], ratios) - LEAST_GAIN_EACH * counts @ moved
    # The more splits are tried, the more the best of them gains by chance.
    if gains.max() > LEAST_SPLIT_GAIN + np.log(len(parts)):
        _append(mixture, halves[:, gains.argmax()], shares[:, gains.argmax()])
        mixture.fit_shares(tables, counts)


def _commonest(features: Masks) -> Masks:
    return features[np.argsort(-features.sum(axis=1), kind="stable")[: MOST_CANDIDATES // 4]]


def _add_finished(mixture: Mixture, tables: sparse.csr_array, counts: Floats, features: Masks) -> None:
    """Add the sets of cells at which more tables stop than chance would have it."""
    sizes = tables.sum(axis=1)
    commonest = np.lexsort((-sizes, -counts))
    rows = commonest[sizes[commonest] >= FEWEST_FINISHED][:MOST_CANDIDATES]
    patterns = tables[rows].toarray().astype(bool)
    while len(patterns) and len(mixture.classes) < MOST_CLASSES:
        natural = np.array([_looks_finished(pattern, mixture, features) for pattern in patterns])
        needed = np.where(natural, 0, np.where(counts[rows] > 1, LEAST_GAIN, np.inf))
        if not _add_best(mixture, patterns, needed, tables, counts):
            break


def _looks_finished(pattern: Masks, mixture: Mixture, features: Masks) -> bool:
    """One such table is enough to suspect a class."""
    wider = mixture.classes[(mixture.classes >= pattern).all(axis=1)]
    nearest = wider[wider.sum(axis=1).argmin()]
    return 3 <= nearest.sum() - pattern.sum() <= pattern.sum() and is_natural(pattern, nearest, features)


def _halves(mixture: Mixture, features: Masks) -> Masks:
    """The cells of a class that have some feature, or those that lack it."""
    parts = (
        own & part
        for own in mixture.classes[np.argsort(-mixture.shares)]
        for has in _commonest(features)
        for part in (has, ~has)
    )
    distinct = {part.tobytes(): part for part in parts if part.sum() > 1}
    return np.array(list(distinct.values())[:MOST_CANDIDATES])


def _add_best(
    mixture: Mixture, candidates: Masks, needed: Floats, tables: sparse.csr_array, counts: Floats
) -> bool:
    """Add the candidate that explains the tables best, if it gains what is `needed` of it."""
    now = logsumexp(mixture.log_likelihoods(tables) + np.log(mixture.shares), axis=1)
    ratios = Mixture(candidates, mixture.shares, mixture.rates).log_likelihoods(tables) - now[:, None]
    gains = np.array([counts @ np.logaddexp(np.log1p(-share), np.log(share) + ratios) for share in _SHARES])
    surplus = gains - LEAST_GAIN_EACH * counts.sum() * _SHARES[:, None] - needed
    surplus[:, [(mixture.classes == candidate).all(axis=1).any() for candidate in candidates]] = 0
    share, best = np.unravel_index(surplus.argmax(), surplus.shape)
    if surplus[share, best] <= 0:
        return False
    _append(mixture, candidates[[best]], _SHARES[[share]])
    mixture.fit_shares(tables, counts)
    return True
