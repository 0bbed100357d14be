"""The default classifier: a Bayesian model of a noun's type.

The profile alone gives each type a log probability: its share, plus the evidence of every cue for
the features that the type has. That is the prior mean of a multinomial regression, which reviewed
entries then move. Types that share features share what is learnt about them.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import numpy as np
from scipy import optimize, sparse, special

from typology.classifier.evidence import cue_evidence
from typology.classifier.prediction import Prediction
from typology.classifier.signatures import Floats, Signatures
from typology.classifier.table import cue_weights, type_features, type_shares
from typology.classifier.traits import OTHER_EVIDENCE, Traits
from typology.passages import Positions
from typology.profile import Profile

# Log odds for each unit of a cue's weight. Cues in context overlap, so each counts for less.
CONTEXT_SCALE, LEMMA_SCALE = 0.25, 0.5
# How far a type's weights may stray from the sum of its features' weights.
TYPE_DEVIATION = 0.5
SHARPNESS_DEVIATION = 0.15
# The prior on trusting the learnt model over the profile's own, as numbers of nouns that favour each.
FOR_LEARNT, FOR_PROFILE = 40, 10
FOLDS = 5

Reviewed = Mapping[str, Collection[str]]


def predict(profile: Profile, signatures: Signatures, reviewed: Reviewed) -> Prediction:
    """`reviewed` gives the names of each lemma's types. The signatures must include those lemmas."""
    return Learner(profile, signatures, reviewed).predict(reviewed)


class Learner:
    """Describes the nouns once, and can then learn from the types of any of `lemmas`."""

    def __init__(self, profile: Profile, signatures: Signatures, lemmas: Iterable[str]) -> None:
        self.profile, self.signatures = profile, signatures
        self.table, self.evidence = type_features(profile), cue_evidence(signatures)
        scales = np.where(signatures.lexical, LEMMA_SCALE, CONTEXT_SCALE)
        self.stated = (cue_weights(profile) * scales[:, None]) @ self.table.T
        self.prior = _with_shares(self.evidence @ self.stated, type_shares(profile), signatures.say)
        self.teachers = np.unique([signatures.rows[lemma.lower()] for lemma in lemmas])

    @cached_property
    def traits(self) -> Traits:
        return Traits(self.signatures, self.evidence, self.prior, self.teachers)

    def guess(self, reviewed: Reviewed, lemmas: Iterable[str]) -> list[str]:
        """The likeliest type of a few nouns."""
        nouns = np.array([self.signatures.rows[lemma] for lemma in lemmas])
        scores = self.prior[nouns]
        if reviewed:
            scores += self.traits.effect(
                self._learn(*_labels(self.profile, self.signatures, reviewed)), nouns
            )
        return [self.profile.types[column].name for column in scores.argmax(axis=1)]

    def predict(self, reviewed: Reviewed) -> Prediction:
        scores, sharpness, trust = self.prior.copy(), 1.0, 1.0
        if reviewed:
            rows, labels = _labels(self.profile, self.signatures, reviewed)
            learnt = self._learn(rows, labels)
            scores += self.traits.effect(learnt, slice(None))
            folds = np.random.default_rng(0).permutation(len(rows)) % FOLDS
            for fold in np.unique(folds):
                out = folds == fold
                apart = self._learn(rows[~out], labels[~out])
                scores[rows[out]] = self.prior[rows[out]] + self.traits.effect(apart, rows[out])
            # Only nouns that the corpus has get suggestions, so only they can tell how sure to be.
            seen = self.signatures.occurrences[rows] > 0
            sharpness = _sharpness(scores[rows[seen]], labels[seen])
            trust = _trust(sharpness * scores[rows[seen]], self.prior[rows[seen]], labels[seen])

        def averaged(learnt_scores: Floats, stated_scores: Floats) -> Floats:
            # NumPy sums much faster over long rows than over short ones.
            both = special.softmax([sharpness * learnt_scores.T, stated_scores.T], axis=1)
            return np.asarray(trust * both[0] + (1 - trust) * both[1]).T

        def without(source: int, nouns: Positions) -> Floats:
            is_cue = source < len(self.stated)
            stated = np.outer(self.evidence[nouns, source], self.stated[source]) if is_cue else 0
            taught = self.traits.effect(learnt, nouns, source) if reviewed else 0
            return averaged(scores[nouns] - stated - taught, self.prior[nouns] - stated)

        types = averaged(scores, self.prior)
        return Prediction(types, types @ self.table, OTHER_EVIDENCE if reviewed else (), without)

    def _learn(self, rows: Positions, labels: Floats) -> Floats:
        return _fit(self.traits.of(rows), self.prior[rows], labels, self.traits.means, _sharing(self.table))


def _with_shares(scores: Floats, shares: Floats, say: Floats) -> Floats:
    """Add to each type the constant that gives it its expected share of the corpus's nouns.

    A small corpus says little about what nouns are like, so some nouns without evidence join in.
    """
    everyone = np.vstack([scores, np.zeros(len(shares))])
    say = np.append(say, 20)
    constants = np.log(shares)
    for _ in range(15):
        constants += np.log(shares * say.sum() / (say @ special.softmax(everyone + constants, axis=1)))
    return np.asarray(scores + constants)


def _labels(profile: Profile, signatures: Signatures, reviewed: Reviewed) -> tuple[Positions, Floats]:
    """The reviewed rows, each with a weight of one divided among its types."""
    labels = np.zeros((len(signatures.lemmas), len(profile.types)))
    columns = {row.name: column for column, row in enumerate(profile.types)}
    for lemma, names in reviewed.items():
        labels[signatures.rows[lemma.lower()], [columns[name] for name in names]] = 1
    rows = np.flatnonzero(labels.any(axis=1))
    return rows, labels[rows] / labels[rows].sum(axis=1, keepdims=True)


def _sharing(table: Floats) -> Floats:
    """A square root of the prior covariance between types, which grows with the features they share."""
    centred = table - table.mean(axis=0)
    return np.asarray(np.linalg.cholesky(centred @ centred.T + TYPE_DEVIATION**2 * np.eye(len(table))).T)


def _fit(traits: sparse.csr_array, prior: Floats, labels: Floats, means: Floats, sharing: Floats) -> Floats:
    """The most probable weights, a row for each trait and a column for each type."""
    transposed = traits.T.tocsr()
    # Steps are scaled by each column's curvature, or the common columns would hold the search back.
    spread = (transposed * transposed).sum(axis=1) - 2 * means * traits.sum(axis=0) + len(labels) * means**2
    scale = 1 / np.sqrt(1 + 0.1 * spread)[:, None]

    def loss(flat: Floats) -> tuple[float, Floats]:
        free = flat.reshape(-1, len(sharing)) * scale
        weights = free @ sharing
        logs = special.log_softmax(prior + traits @ weights - means @ weights, axis=1)
        errors = np.exp(logs) - labels
        gradient = (transposed @ errors - np.outer(means, errors.sum(axis=0))) @ sharing.T + free
        return (free * free).sum() / 2 - (logs * labels).sum(), (gradient * scale).ravel()

    options = {"maxiter": 100, "ftol": 1e-5, "maxcor": 5}
    best = optimize.minimize(
        loss, np.zeros(len(scale) * len(sharing)), jac=True, method="L-BFGS-B", options=options
    )
    return np.asarray(best.x.reshape(-1, len(sharing)) * scale @ sharing)


def _sharpness(held_out: Floats, labels: Floats) -> float:
    """The factor on the scores that makes the confidence honest on nouns left out of the fit."""

    def loss(log_factor: float) -> float:
        logs = special.log_softmax(np.exp(log_factor) * held_out, axis=1)
        return float((log_factor / SHARPNESS_DEVIATION) ** 2 / 2 - (logs * labels).sum())

    return float(np.exp(optimize.minimize_scalar(loss, bounds=(-1.5, 1.5), method="bounded").x))


def _trust(held_out: Floats, stated: Floats, labels: Floats) -> float:
    """The learnt model's weight in an average with the profile's own, by expectation maximisation."""
    learnt, own = (special.softmax([held_out, stated], axis=2) * labels).sum(axis=2) + 1e-12
    trust = 0.5
    for _ in range(50):
        credit = trust * learnt / (trust * learnt + (1 - trust) * own)
        trust = (credit.sum() + FOR_LEARNT) / (len(labels) + FOR_LEARNT + FOR_PROFILE)
    return float(trust)
