"""Why a type was proposed."""

from collections.abc import Sequence
from typing import NamedTuple


class Reason(NamedTuple):
    """One cue's part in a proposal, or that of another kind of evidence, such as the word's ending.

    `shift` is what it added to the probability of the proposed type, and `feature_shift` to that of
    the feature it moved most. `fired` counts occurrences, and is None for evidence about the word as a whole.
    `place` is the passage and position of one of them.
    """

    name: str
    fired: int | None
    shift: float
    feature: str
    feature_shift: float
    place: Sequence[int] | None
