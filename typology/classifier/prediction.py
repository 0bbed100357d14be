"""What either classifier concludes about every noun of a corpus."""

from collections.abc import Callable
from dataclasses import dataclass

from typology.classifier.signatures import Floats
from typology.passages import Positions


@dataclass(frozen=True)
class Prediction:
    """Rows follow the signatures. A reviewed noun's row was predicted without its own entries."""

    types: Floats
    features: Floats
    # The kinds of evidence besides the profile's cues.
    other_evidence: tuple[str, ...]
    # For some rows: the probabilities of the types if one cue, or one other kind, were left out.
    # Other kinds are numbered on from the last cue.
    without: Callable[[int, Positions], Floats]
