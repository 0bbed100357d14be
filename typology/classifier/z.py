"""Z, the classifier of Bel, Espeja and Marimon (2008), as we read their paper.

Every occurrence gets a posterior for each feature, from likelihoods that the type table alone
supplies. Z adds these up. Reviewed entries play no part.
"""

import numpy as np
from scipy import sparse, special

from typology.classifier.prediction import Prediction
from typology.classifier.signatures import Floats, Signatures
from typology.classifier.table import type_features
from typology.passages import Positions
from typology.profile import Profile

# A cue may be missed, so each *yes* of the table counts as half *yes* and half *no*.
SEEN = 0.5
# A cue may also fire by accident. Without this, one stray preposition would settle every feature.
NOISE = 0.01


def likelihoods(profile: Profile, value: bool) -> Floats:
    """P(cue | feature = value), with a row for each feature. It is NaN for a cue that points to none."""
    table = type_features(profile)
    names = [feature.name for feature in profile.features]
    expected = np.full((len(table), len(profile.cues)), np.nan)
    for number, cue in enumerate(profile.cues):
        if cue.feature:
            expected[:, number] = np.where(table[:, names.index(cue.feature)], SEEN, NOISE)
    with_value = table == value
    return np.asarray((with_value.T @ expected / np.maximum(with_value.sum(axis=0), 1)[:, None]).clip(NOISE))


def predict(profile: Profile, signatures: Signatures) -> Prediction:
    table = type_features(profile)
    yes, no = likelihoods(profile, True), likelihoods(profile, False)
    if_unseen = np.nan_to_num(np.log((1 - yes) / (1 - no))).T
    if_seen = np.nan_to_num(np.log(yes / no)).T - if_unseen
    prior = special.logit(table.mean(axis=0)) + if_unseen.sum(axis=0)

    def z(rows: Positions, left_out: int | None = None) -> Floats:
        kept = np.arange(len(profile.cues)) != left_out
        counts = signatures.vector_counts[rows].tocoo()
        of_lemma = (
            prior - if_unseen[~kept].sum(axis=0) + signatures.lemma_cues[rows] @ (if_seen * kept[:, None])
        )
        of_vector = signatures.vectors @ (if_seen * kept[:, None])
        posteriors = special.expit(of_lemma[counts.row] + of_vector[counts.col])
        summing = sparse.csr_array(
            (counts.data, (counts.row, np.arange(counts.nnz))), shape=(len(rows), counts.nnz)
        )
        occurrences = signatures.occurrences[rows, None]
        return np.where(
            occurrences > 0, summing @ posteriors / np.maximum(occurrences, 1), special.expit(of_lemma)
        )

    def types(features: Floats) -> Floats:
        """Z's values need not name a type together, so the types are ranked by how well they agree."""
        odds = special.logit(features.clip(1e-6, 1 - 1e-6))
        return np.asarray(special.softmax(odds @ table.T, axis=1))

    features = z(np.arange(len(signatures.lemmas)))
    return Prediction(types(features), features, (), lambda cue, rows: types(z(rows, cue)))
