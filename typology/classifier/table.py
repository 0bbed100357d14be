"""A profile's type table and cue weights, as arrays."""

import numpy as np

from typology.classifier.signatures import Floats
from typology.profile import Profile


def type_features(profile: Profile) -> Floats:
    """1 where a type (row) has a feature (column)."""
    return np.array(
        [[feature.name in row.features for feature in profile.features] for row in profile.types], float
    )


def cue_weights(profile: Profile) -> Floats:
    """How strongly each cue (row) speaks for each feature (column)."""
    weights = [cue.weights.get(feature.name, 0) for cue in profile.cues for feature in profile.features]
    return np.array(weights, float).reshape(len(profile.cues), len(profile.features))


def type_shares(profile: Profile) -> Floats:
    shares = np.array([row.share for row in profile.types], float)
    return np.asarray(shares / shares.sum())
