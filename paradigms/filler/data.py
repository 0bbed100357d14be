"""What the filler takes and gives. Importing this module loads no model library."""

from collections.abc import Mapping
from dataclasses import dataclass

Cell = frozenset[str]
"""Upper-case features, usually with the part of speech among them."""

METHODS = ("reader", "localist")


@dataclass(frozen=True)
class Paradigm:
    """One lexeme's table. A cell with several forms has variants; one with none is defective."""

    name: str
    pos: str
    forms: Mapping[Cell, tuple[str, ...]]
    wanted: tuple[Cell, ...] = ()
    # Accepted in bulk: trained on, but never used to score or calibrate.
    unscored: frozenset[Cell] = frozenset()
    # Tells it from every other lexeme.
    key: int = 0


@dataclass(frozen=True)
class Settings:
    method: str = "reader"
    seed: int = 0
    spaced_segments: bool = False
    opaque_lemmas: bool = False

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ValueError(f"Unknown method {self.method!r}: choose {' or '.join(METHODS)}.")


@dataclass(frozen=True)
class Candidate:
    form: str
    confidence: float
    # Other lexemes that inflect the same way: (name, its form in this cell).
    like: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A stored form. Its score runs from 0 (what the model expects) to 1 (most unlikely)."""

    key: int
    cell: Cell
    form: str
    score: float
    expected: str


class TooLittleData(Exception):
    """The language has too few forms to learn from. The message says what to add."""


class Unusable(Exception):
    """A stored model has a layout that this version cannot read."""
