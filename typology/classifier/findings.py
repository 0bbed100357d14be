"""From probabilities to what a reviewer is shown: ranked types with their reasons, and contradictions."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from typology.classifier.evidence import preposition_evidence
from typology.classifier.prediction import Prediction
from typology.classifier.reasons import Reason
from typology.classifier.signatures import Signatures
from typology.classifier.table import cue_weights, type_features
from typology.passages import Positions
from typology.profile import Profile

RANKED_TYPES = 10
SMALLEST_SHIFT = 0.01
# An entry is contradicted when a feature that it lacks is this probable, and a cue of at least this
# weight for the feature has fired this many times, and at least half as often as with other nouns.
SURE = 0.8
TELLING_WEIGHT = 2
TIMES_SEEN = 3


class Finding(NamedTuple):
    lemma: str
    type: str
    confidence: float
    frequency: int
    preposition: str
    prepositions: list[str]
    ranking: list[tuple[str, float]]
    features: list[tuple[str, float]]
    evidence: list[Reason]


class Conflict(NamedTuple):
    feature: str
    probability: float
    cue: str
    finding: str
    proposed_type: int

    def leading(self, finding: Finding) -> Finding:
        """The noun's finding, with this conflict's probability, and its cue before the other reasons."""
        evidence = sorted(finding.evidence, key=lambda reason: reason.name != self.cue)
        return finding._replace(confidence=self.probability, evidence=evidence)


class Findings:
    def __init__(self, profile: Profile, signatures: Signatures, prediction: Prediction) -> None:
        self.profile, self.signatures, self.prediction = profile, signatures, prediction
        self.table, self.weights = type_features(profile), cue_weights(profile)
        self._type_names = [row.name for row in profile.types]
        self._feature_names = [feature.name for feature in profile.features]
        self._preposition_cues = [number for number, cue in enumerate(profile.cues) if cue.preposition]
        self._surprise = preposition_evidence(signatures)

    def of(self, rows: Sequence[int], types: Sequence[int] | None = None) -> Iterator[Finding]:
        """The findings for these nouns, which propose the likeliest type unless others are given."""
        nouns = np.array(rows, np.intp)
        probabilities = self.prediction.types[nouns]
        rankings = np.argsort(-probabilities, axis=1, kind="stable")[:, :RANKED_TYPES]
        proposed = rankings[:, 0] if types is None else np.array(types, np.intp)
        takes_preposition = [self.profile.takes_preposition(row) for row in self.profile.types]
        for row, chosen, ranking, of_types, of_features, reasons in zip(
            rows,
            proposed.tolist(),
            rankings.tolist(),
            probabilities.round(4).tolist(),
            self.prediction.features[nouns].round(4).tolist(),
            self._reasons(nouns, proposed),
            strict=True,
        ):
            prepositions = self._prepositions(row)
            yield Finding(
                lemma=self.signatures.lemmas[row],
                type=self._type_names[chosen],
                confidence=of_types[chosen],
                frequency=int(self.signatures.occurrences[row]),
                preposition=prepositions[0] if prepositions and takes_preposition[chosen] else "",
                prepositions=prepositions,
                ranking=[(self._type_names[column], of_types[column]) for column in ranking],
                features=list(zip(self._feature_names, of_features, strict=True)),
                evidence=reasons,
            )

    def _prepositions(self, row: int) -> list[str]:
        """Those that follow the noun, by how far their rate exceeds their rate after all nouns."""
        fired = self.signatures.fired[row].tolist()
        cues = zip(self._surprise[row].tolist(), self._preposition_cues, strict=True)
        ranked = sorted(((surprise, cue) for surprise, cue in cues if fired[cue]), reverse=True)
        return list(dict.fromkeys(self.profile.cues[cue].preposition.lower() for _, cue in ranked))

    def _reasons(self, nouns: Positions, proposed: Positions) -> list[list[Reason]]:
        signatures, cues = self.signatures, self.profile.cues
        everyone = np.arange(len(nouns))
        reasons: list[list[Reason]] = [[] for _ in nouns]
        places = [signatures.places(row) for row in nouns.tolist()]
        for source, name in enumerate([*(cue.name for cue in cues), *self.prediction.other_evidence]):
            moved = self.prediction.types[nouns] - self.prediction.without(source, nouns)
            shifts, by_feature = moved[everyone, proposed], moved @ self.table
            is_cue = source < len(cues)
            fired = signatures.fired[nouns, source].astype(int) if is_cue else np.zeros(len(nouns), int)
            # Of features that mirror each other, such as trans and intrans, the cue's own is named.
            own = 1.01 ** (self.weights[source] != 0) if is_cue else 1
            features = np.argmax(np.abs(by_feature).round(9) * own, axis=1)
            shown = np.flatnonzero((fired > 0) | (np.abs(shifts) >= SMALLEST_SHIFT))
            in_context = is_cue and not signatures.lexical[source]
            columns = (shown, fired[shown], shifts[shown].round(3), features[shown])
            feature_shifts = by_feature[shown, features[shown]].round(3).tolist()
            for noun, times, shift, feature, feature_shift in zip(
                *(column.tolist() for column in columns), feature_shifts, strict=True
            ):
                count, feature_name = times if in_context else None, self._feature_names[feature]
                reasons[noun].append(
                    Reason(name, count, shift, feature_name, feature_shift, places[noun].get(source))
                )
        return [sorted(found, key=lambda reason: -abs(reason.shift)) for found in reasons]

    def conflict(self, row: int, held: Collection[int]) -> Conflict | None:
        """What the corpus shows of a noun that none of its types allows. A cue's absence is never enough."""
        signatures = self.signatures
        fired, occurrences = signatures.fired[row], signatures.occurrences[row]
        allowed = self.table[list(held)].max(axis=0)
        probabilities = self.prediction.features[row] * (1 - allowed) * self.table.max(axis=0)
        frequent = (
            (fired >= TIMES_SEEN) & (fired >= occurrences * signatures.usual_rates / 2) & ~signatures.lexical
        )
        for feature in np.argsort(-probabilities):
            if probabilities[feature] < SURE:
                break
            support = fired * frequent * (self.weights[:, feature] >= TELLING_WEIGHT)
            if support.any():
                cue, name = self.profile.cues[int(support.argmax())], self._feature_names[feature]
                # Without the example that a cue's meaning may end in.
                does = cue.meaning.partition(" (")[0] or f"shows the cue “{cue.name}”"
                times = f"{support.max():,.0f} of {occurrences:,.0f}"
                finding = f"In {times} occurrences it {does}, but its type lacks “{name}”."
                # The least change that mends the entry, and of those the likeliest.
                changes = np.abs(self.table - allowed).sum(axis=1) - self.prediction.types[row] / 2
                proposed = int(np.where(self.table[:, feature], changes, np.inf).argmin())
                return Conflict(name, round(float(probabilities[feature]), 4), cue.name, finding, proposed)
        return None
