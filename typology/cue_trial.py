"""Trying a pattern on the corpora before it becomes a cue."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon.models import Language
from typology import corpora
from typology.classifier.evidence import cue_evidence
from typology.classifier.figures import auc
from typology.classifier.signatures import Signatures, gather
from typology.concordance import Line, lines
from typology.cql.pattern import Derived
from typology.nouns import reviewed_types
from typology.profile import Cue
from typology.profiling import type_table

# About a million words, which take under a second.
MOST_PASSAGES = 110
SHOWN_NOUNS = 24
SHOWN_LINES = 8


class Separation(NamedTuple):
    """How a cue parts the reviewed nouns that have a feature from the others. Figures are percentages."""

    feature: str
    nouns_with: int
    nouns_without: int
    rate_with: float
    rate_without: float
    auc: float | None

    @property
    def leaning(self) -> str:
        """“for” or “against” the feature, where that is more than two standard errors from chance."""
        error = 100 * math.sqrt((1 / self.nouns_with + 1 / self.nouns_without) / 12)
        if self.auc is None or abs(self.auc - 50) < 2 * error:
            return ""
        return "for" if self.auc > 50 else "against"


@dataclass(frozen=True)
class CueTrial:
    sampled: bool
    occurrences: int
    matches: int
    nouns: int
    # Those with which the cue tells most, each with its matches and its occurrences.
    leading: list[tuple[str, int, int]]
    lines: list[Line]
    separations: list[Separation]


def try_cue(language: Language, cue: Cue) -> CueTrial:
    keys = corpora.passage_keys(language)
    sample = keys[:: math.ceil(len(keys) / MOST_PASSAGES) or 1]
    bases = {test.upos for test in cue.parsed.tests() if isinstance(test, Derived)}
    vocabulary = corpora.vocabulary(language, bases)
    signatures = gather(corpora.read_passages(sample), [cue], vocabulary, with_contexts=False)
    fired, occurrences = signatures.fired[:, 0], signatures.occurrences
    matching = np.flatnonzero(fired)
    strongest = np.lexsort((-occurrences[matching], -cue_evidence(signatures)[matching, 0]))
    leading = matching[strongest[:SHOWN_NOUNS]].tolist()
    # From all along the ranking, so that the pattern's mistakes show as well as its best cases.
    spread = matching[strongest[:: math.ceil(len(matching) / SHOWN_LINES) or 1]]
    places = [place for row in spread.tolist() for place in signatures.places(row).values()]
    passages = dict(corpora.read_passages({key for key, _ in places}))
    return CueTrial(
        sampled=len(sample) < len(keys),
        occurrences=int(occurrences.sum()),
        matches=int(fired.sum()),
        nouns=len(matching),
        leading=[(signatures.lemmas[row], int(fired[row]), int(occurrences[row])) for row in leading],
        lines=lines([place for place in places if place[0] in passages], passages, [cue]),
        separations=_separations(language, signatures),
    )


def _separations(language: Language, signatures: Signatures) -> list[Separation]:
    table = type_table(language)
    features_of = {row.name: row.features for row in table.types}
    reviewed = {
        lemma: types for lemma, types in reviewed_types(language, table).items() if lemma in signatures.rows
    }
    rows = [signatures.rows[lemma] for lemma in reviewed]
    rates, evidence = (
        100 * signatures.fired[rows, 0] / signatures.occurrences[rows],
        cue_evidence(signatures)[rows, 0],
    )
    found = []
    for feature in table.features:
        has = np.array(
            [any(feature.name in features_of[name] for name in types) for types in reviewed.values()], bool
        )
        if has.any() and not has.all():
            sizes, means = (
                (int(has.sum()), int((~has).sum())),
                (float(rates[has].mean()), float(rates[~has].mean())),
            )
            found.append(Separation(feature.name, *sizes, *means, auc(evidence, has)))
    return found
