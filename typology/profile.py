"""A grammar's view of nouns: features, the type table, cues and entry templates."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from lexicon.errors import Refusal
from lexicon.formats.entry_template import EntryTemplate
from lexicon.formats.limits import word_fault
from lexicon.formats.problems import quoted
from lexicon.formats.tdl_text import is_identifier
from typology.cql.parser import PatternError, parse
from typology.cql.pattern import Pattern

MAX_WEIGHT = 5
MAX_FEATURES, MAX_TYPES, MAX_CUES = 40, 200, 300
MAX_NAME_LENGTH = 100
# Features are columns of the suggestion export, beside these.
RESERVED_NAMES = ("lemma", "type", "confidence", "preposition", "occurrences")


@dataclass(frozen=True)
class Feature:
    """`preposition` is set on a feature that means "takes a bound preposition"."""

    name: str
    meaning: str = ""
    preposition: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\W\d_][\w-]{0,39}", self.name) or self.name.lower() in RESERVED_NAMES:
            raise Refusal(f"{quoted(self.name)} cannot name a feature: use one short word, such as mass.")


@dataclass(frozen=True)
class LexicalType:
    """A row of the type table.

    `share` is how common the type is, in any unit. `lacks` names cell features that its nouns
    have no forms for.
    """

    name: str
    features: tuple[str, ...] = ()
    share: float = 1
    meaning: str = ""
    lacks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not is_identifier(self.name) or len(self.name) > MAX_NAME_LENGTH:
            raise Refusal(f"{quoted(self.name)} is not a legal type name in TDL.")
        if not (math.isfinite(self.share) and 1e-6 <= self.share <= 1e9):
            raise Refusal(f"The share of {quoted(self.name)} must be a number above zero.")


@dataclass(frozen=True)
class Cue:
    """`weights` says which features a match speaks for (above zero) or against, and how strongly."""

    name: str
    pattern: str
    weights: Mapping[str, float] = field(default_factory=dict)
    meaning: str = ""
    preposition: str = ""

    def __post_init__(self) -> None:
        if (
            word_fault("name", self.name)
            or not self.name.strip()
            or max(len(self.name), len(self.preposition)) > MAX_NAME_LENGTH
        ):
            raise Refusal(
                f"A cue needs a name, and its name and preposition have {MAX_NAME_LENGTH} letters at most."
            )
        if not all(abs(weight) <= MAX_WEIGHT for weight in self.weights.values()):
            raise Refusal(
                f"The weights of the cue {quoted(self.name)} must lie from -{MAX_WEIGHT} to {MAX_WEIGHT}."
            )
        try:
            parse(self.pattern)
        except PatternError as error:
            raise Refusal(f"The pattern of the cue {quoted(self.name)} has a fault at {error}.") from None

    @property
    def parsed(self) -> Pattern:
        return parse(self.pattern)

    @property
    def feature(self) -> str | None:
        """The feature that the cue speaks for most, if it speaks for any."""
        strongest = max(self.weights, key=self.weights.__getitem__, default=None)
        return strongest if strongest and self.weights[strongest] > 0 else None


@dataclass(frozen=True)
class Profile:
    """`templates` are mappings in the shape that `EntryTemplate.from_data` reads."""

    features: tuple[Feature, ...] = ()
    types: tuple[LexicalType, ...] = ()
    cues: tuple[Cue, ...] = ()
    templates: tuple[Mapping[str, Any], ...] = ()
    conventions: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_names("features", [feature.name for feature in self.features], MAX_FEATURES)
        _check_names("types", [row.name for row in self.types], MAX_TYPES)
        _check_names("cues", [cue.name for cue in self.cues], MAX_CUES)
        for row in self.types:
            self.check_features(f"The type {quoted(row.name)}", row.features)
        for cue in self.cues:
            self.check_features(f"The cue {quoted(cue.name)}", cue.weights)
        for template in self.templates:
            EntryTemplate.from_data(template)

    def __str__(self) -> str:
        sizes = {name: len(getattr(self, name)) for name in ("features", "types", "cues", "templates")}
        return ", ".join(f"{size} {name.removesuffix('s' * (size == 1))}" for name, size in sizes.items())

    def check_features(self, user: str, names: Iterable[str]) -> None:
        known = [feature.name for feature in self.features]
        for name in names:
            if name not in known:
                raise Refusal(
                    f"{user} names the feature {quoted(name)}. The features are: {', '.join(known)}."
                )

    def type_named(self, name: str) -> LexicalType | None:
        return next((row for row in self.types if row.name.lower() == name.lower()), None)

    def takes_preposition(self, row: LexicalType) -> bool:
        return any(feature.preposition and feature.name in row.features for feature in self.features)


def _check_names(kind: str, names: list[str], limit: int) -> None:
    if len(names) > limit:
        raise Refusal(f"A profile may have {limit} {kind} at most.")
    for name, times in Counter(map(str.lower, names)).items():
        if times > 1:
            raise Refusal(f"Two {kind} are called {quoted(name)}.")
