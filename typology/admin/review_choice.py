"""The type that a reviewer is putting together for a noun, from features, a name or a preposition."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexicon.text import clean_preposition
from typology.models import NounProposal
from typology.profile import LexicalType, Profile

ALTERNATIVES = 3


class Choice:
    """`steps` has the state (features, type, preposition, tried) and one change: toggle, pick or bind."""

    def __init__(self, table: Profile, proposal: NounProposal, steps: Mapping[str, Any]) -> None:
        self.table, self.proposal = table, proposal
        self._likelihood = dict(proposal.ranking)
        self.problem = ""
        self._alike: list[LexicalType] = []
        # The features that a toggle took along with it.
        self.followed: list[str] = []
        self.type = table.type_named(steps.get("type", proposal.type))
        self._preposition = steps.get("preposition", proposal.preposition)
        self.features = set(self.type.features if self.type else steps.get("features", "").split())
        self._toggled = steps.get("toggle", "")
        if self._toggled:
            self._toggle(self._toggled)
            fitting = [row for row in self._ranked() if set(row.features) == self.features]
            self.type = fitting[0] if fitting else None
        elif name := steps.get("pick", "").strip():
            self._pick(name)
        elif bound := clean_preposition(steps.get("bind", "")):
            self._preposition = bound
            if not self.takes_preposition:
                self._take(self._nearest(filter(table.takes_preposition, table.types))[:1])
        # The types that have been on show. Once all have, they come round again.
        shown = {self.type.name} if self.type else set()
        self.tried = {row.name for row in table.types} & {*steps.get("tried", "").split(), *shown}
        if len(self.tried) == len(table.types):
            self.tried = shown

    @property
    def takes_preposition(self) -> bool:
        return self.type is not None and self.table.takes_preposition(self.type)

    @property
    def preposition(self) -> str:
        if not self.takes_preposition:
            return ""
        return self._preposition or next(iter(self.proposal.prepositions), "")

    @property
    def probability(self) -> float | None:
        return self._likelihood.get(self.type.name) if self.type else None

    @property
    def altered(self) -> bool:
        proposed = (self.proposal.type, self.proposal.preposition)
        return self.type is None or (self.type.name, self.preposition) != proposed

    @property
    def alternatives(self) -> list[tuple[LexicalType, float | None]]:
        """The likeliest type not tried yet, then the likeliest. If the features make no type, the nearest."""
        ranked = self._ranked()
        if self._alike:
            return [(row, self._likelihood.get(row.name)) for row in ranked if row in self._alike]
        if self.type:
            untried = [row for row in ranked if row.name not in self.tried]
            others = [row for row in dict.fromkeys([*untried[:1], *ranked]) if row != self.type]
        else:
            others = self._nearest(ranked)
        return [(row, self._likelihood.get(row.name)) for row in others[:ALTERNATIVES]]

    def _toggle(self, feature: str) -> None:
        """Other features follow where the table leaves no choice, as intrans follows trans."""
        self.features ^= {feature}
        on = feature in self.features
        if possible := [set(row.features) for row in self.table.types if (feature in row.features) == on]:
            settled = self.features & set.union(*possible) | set.intersection(*possible)
            self.followed, self.features = sorted(self.features ^ settled), settled

    def _pick(self, name: str) -> None:
        exact = self.table.type_named(name)
        alike = [row for row in self.table.types if name.lower() in f"{row.name} {row.meaning}".lower()]
        if exact or len(alike) == 1:
            self._take([exact] if exact else alike)
        elif alike:
            self._alike = alike
            self.problem = f"“{name}” names more than one type, so nothing changed. Choose one below."
        else:
            self.problem = f"“{name}” names no type of the table, so nothing changed."

    def _take(self, rows: list[LexicalType]) -> None:
        for row in rows:
            self.type, self.features = row, set(row.features)

    def _ranked(self) -> list[LexicalType]:
        return sorted(self.table.types, key=lambda row: (-self._likelihood.get(row.name, 0), -row.share))

    def _nearest(self, rows: Iterable[LexicalType]) -> list[LexicalType]:
        def distance(row: LexicalType) -> tuple[bool, int, float]:
            differences = self.features ^ set(row.features)
            return self._toggled in differences, len(differences), -self._likelihood.get(row.name, 0)

        return sorted(rows, key=distance)
