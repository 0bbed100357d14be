"""How well probabilities agree with what reviewers decided."""

import numpy as np

from lexicon.calibration import calibration_error
from typology.classifier.signatures import Floats
from typology.passages import Mask, Positions

FEWEST_OF_A_KIND = 5
FEWEST_NOUNS = 20


def auc(scores: Floats, truth: Mask) -> float | None:
    """In what percentage of pairs a noun with the feature outscores one without, given enough of both."""
    yes, no = scores[truth], np.sort(scores[~truth])
    if min(len(yes), len(no)) < FEWEST_OF_A_KIND:
        return None
    below = np.searchsorted(no, yes, "left") + np.searchsorted(no, yes, "right")
    return float(50 * below.mean() / len(no))


def measure(types: Floats, features: Floats, answers: Positions, table: Floats) -> dict[str, float]:
    """Percentages for nouns whose right types are `answers`. `auc` is the mean over the features."""
    if len(answers) < FEWEST_NOUNS:
        return {}
    right = types.argmax(axis=1) == answers
    figures = {
        "accuracy": 100 * right.mean(),
        "calibration_error": calibration_error(types.max(axis=1), right),
    }
    areas = [auc(scores, truth > 0) for scores, truth in zip(features.T, table[answers].T, strict=True)]
    if measured := [area for area in areas if area is not None]:
        figures["auc"] = np.mean(measured)
    return {name: round(float(value), 2) for name, value in figures.items()} | {"nouns": len(answers)}
