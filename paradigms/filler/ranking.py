"""Orders each cell's candidates and says how likely each is to be right, by held-out forms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

from lexicon.calibration import calibration_error

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# How firmly weights are held to their defaults, in about as many held-out forms.
RANKING_PULL = 30.0
TRUST_PULL = 2.0
SUREST = 1e-5
# A lexeme's forms are right or wrong together, so a few lexemes flatter a model, however many their forms.
CAUTION = 0.5
ENOUGH_LEXEMES = 200


@dataclass
class Pool:
    """The candidates for a run of questions, a row each. A question's rows lie together."""

    owners: NDArray[np.int64]
    forms: list[str]
    # Rows, in the tables, of lexemes that inflect this way.
    exemplars: list[list[int]]
    # What tells a candidate from its rivals, and what says how far to trust the winner.
    merits: Floats
    grounds: Floats

    @classmethod
    def join(cls, pools: Sequence["Pool"]) -> "Pool":
        offsets = np.cumsum([0, *(pool.owners.max(initial=-1) + 1 for pool in pools)])
        return cls(
            np.concatenate([pool.owners + offset for pool, offset in zip(pools, offsets, strict=False)]),
            [form for pool in pools for form in pool.forms],
            [rows for pool in pools for rows in pool.exemplars],
            np.concatenate([pool.merits for pool in pools]),
            np.concatenate([pool.grounds for pool in pools]),
        )


class Defaults(NamedTuple):
    """Weights for a language that has no held-out forms to speak of."""

    merits: tuple[float, ...]
    # A constant, the winner's log odds against its rivals, and then the grounds.
    grounds: tuple[float, ...]
    # For held-out forms that are known to flatter the model.
    caution: float = 0.0


def log_odds(chances: Floats) -> Floats:
    return np.asarray(logit(chances.clip(SUREST, 1 - SUREST)))


def _shares(owners: NDArray[np.int64], scores: Floats) -> Floats:
    best = np.full(owners.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, owners, scores)
    weights = np.exp(scores - best[owners]) + 1e-30
    return np.asarray(weights / np.bincount(owners, weights)[owners])


def _winners(owners: NDArray[np.int64], shares: Floats) -> NDArray[np.int64]:
    order = np.lexsort((-shares, owners))
    return order[np.diff(owners[order], prepend=-1) > 0]


def _fit(loss: Callable[[Floats], tuple[float, Floats]], default: Sequence[float], pull: float) -> Floats:
    def held(weights: Floats) -> tuple[float, Floats]:
        value, slope = loss(weights)
        drift = weights - default
        return value + float(pull * drift @ drift) / 2, slope + pull * drift

    return np.asarray(minimize(held, default, jac=True, method="L-BFGS-B").x)


def _trust_inputs(pool: Pool, shares: Floats, winners: NDArray[np.int64]) -> Floats:
    return np.column_stack((np.ones(len(winners)), log_odds(shares[winners]) / 4, pool.grounds[winners]))


@dataclass(frozen=True)
class Ranking:
    """Confidence is a candidate's share among its rivals, times the chance that any of them is right."""

    merits: list[float]
    grounds: list[float]
    # No more confidence than the number of held-out forms could show.
    ceiling: float
    # Taken off the log odds of every confidence.
    caution: float

    @classmethod
    def fit(cls, pool: Pool, right: Flags, lexemes: int, defaults: Defaults) -> "Ranking":
        """From the candidates for the held-out forms of so many lexemes."""
        answered = np.bincount(pool.owners, right)[pool.owners] > 0
        owners, merits, hits = pool.owners[answered], pool.merits[answered], right[answered]

        def ranking_loss(weights: Floats) -> tuple[float, Floats]:
            shares = _shares(owners, merits @ weights)
            found = np.bincount(owners, shares * hits)
            return -np.log(found[found > 0]).sum(), (shares - shares * hits / found[owners]) @ merits

        merit_weights = _fit(ranking_loss, defaults.merits, RANKING_PULL)
        shares = _shares(pool.owners, pool.merits @ merit_weights)
        winners = _winners(pool.owners, shares)
        inputs, won = _trust_inputs(pool, shares, winners), right[winners]

        def trust_loss(weights: Floats) -> tuple[float, Floats]:
            trust = expit(inputs @ weights)
            chance = (trust * shares[winners]).clip(1e-9, 1 - 1e-9)
            slope = (chance - won) * (1 - trust) / (1 - chance)
            return -np.log(np.where(won, chance, 1 - chance)).sum(), slope @ inputs

        trust_weights = _fit(trust_loss, defaults.grounds, TRUST_PULL)
        ceiling = (len(winners) + 1) / (len(winners) + 2)
        caution = defaults.caution + CAUTION * max(0, 1 - lexemes / ENOUGH_LEXEMES)
        return cls(merit_weights.tolist(), trust_weights.tolist(), ceiling, caution)

    def rank(self, pool: Pool) -> tuple[NDArray[np.int64], Floats]:
        """The pool's rows, each question's best first, and the confidence of every row."""
        shares = _shares(pool.owners, pool.merits @ self.merits)
        winners = _winners(pool.owners, shares)
        trust = np.zeros(pool.owners.max(initial=0) + 1)
        trust[pool.owners[winners]] = expit(_trust_inputs(pool, shares, winners) @ self.grounds).clip(
            max=self.ceiling
        )
        confidence = expit(logit(shares * trust[pool.owners]) - self.caution)
        return np.lexsort((-shares, pool.owners)), confidence

    def figures(self, pool: Pool, right: Flags, asked: int) -> dict[str, float]:
        if not asked:
            return {"held_out": 0}
        _, confidence = self.rank(pool)
        winners = _winners(pool.owners, confidence)
        return {
            "accuracy": float(100 * right[winners].sum() / asked),
            "calibration_error": calibration_error(confidence[winners], right[winners], asked),
            "held_out": asked,
        }
