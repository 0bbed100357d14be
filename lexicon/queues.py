"""Walking through pending proposals in a chosen order, at the same cost wherever one stands."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, ClassVar, NamedTuple

from django.db.models import QuerySet

from lexicon.batches import active_batch, pending_in
from lexicon.models import Batch, Language, Proposal


class Order(NamedTuple):
    label: str
    field: str
    descending: bool = False
    by_pos: bool = False


@dataclass(frozen=True)
class Selection:
    """Which proposals a reviewer wants, and in what order. Confidences run from 0 to 1."""

    order: str = ""
    pos: str = ""
    model: str = ""
    min_confidence: float | None = None
    max_confidence: float | None = None
    min_frequency: int | None = None


class Place(NamedTuple):
    """Where an item stands in a queue. It stays valid after the item is decided."""

    pos: str
    value: float
    item: int

    def __str__(self) -> str:
        return f"{self.pos}:{self.value!r}:{self.item}"


class Queue:
    """A subclass names its proposals and their fields. An index must end in (ordering field, item)."""

    model: ClassVar[type[Proposal]]
    kind: ClassVar[Batch.Kind]
    # The default comes first.
    orders: ClassVar[dict[str, Order]]
    # What is decided in one step: a proposal, or all those that share this field.
    item_field = "pk"
    confidence_field = "confidence"
    frequency_field = "frequency"

    def __init__(self, language: Language) -> None:
        self.language = language
        self.selection = Selection()
        self.batch = active_batch(language, self.kind)

    def narrowed(self, selection: Selection) -> "Queue":
        queue = copy(self)
        queue.selection = selection
        return queue

    @property
    def order(self) -> Order:
        return self.orders.get(self.selection.order) or next(iter(self.orders.values()))

    @cached_property
    def parts_of_speech(self) -> list[str]:
        """Those that the queue can be narrowed to."""
        return []

    def of_pos(self, rows: QuerySet[Any], pos: str) -> QuerySet[Any]:
        return rows.filter(lexeme__pos=pos)

    @property
    def pending(self) -> QuerySet[Any]:
        """All that await review, whatever the selection."""
        return pending_in(self.model, self.batch)

    @property
    def selected(self) -> QuerySet[Any]:
        return self._within(self._bounds)

    @property
    def _bounds(self) -> dict[str, float]:
        wanted = self.selection
        bounds = {
            f"{self.confidence_field}__gte": wanted.min_confidence,
            f"{self.confidence_field}__lte": wanted.max_confidence,
            f"{self.frequency_field}__gte": wanted.min_frequency,
        }
        return {lookup: bound for lookup, bound in bounds.items() if bound is not None}

    def _within(self, bounds: dict[str, float]) -> QuerySet[Any]:
        if self.batch and self.selection.model not in ("", self.batch.model):
            return self.pending.none()
        rows = self.pending.filter(**bounds)
        return self.of_pos(rows, self.selection.pos) if self.selection.pos else rows

    def places(self, after: Place | None, limit: int) -> list[Place]:
        found: dict[int, Place] = {}
        fields = (self.order.field, self.item_field)
        ordering = [f"-{name}" if self.order.descending else name for name in fields]
        for pos, rows in self._stretches(after):
            stretch = rows.order_by(*ordering).values_list(*fields)
            wanted = limit - len(found)
            for value, item in (stretch.distinct() if wanted > 1 else stretch)[:wanted]:
                found.setdefault(item, Place(pos, value, item))
            if len(found) == limit:
                break
        return list(found.values())

    def following(self, place: Place | None) -> Place | None:
        return next(iter(self.places(place, 1)), None)

    def _stretches(self, after: Place | None) -> Iterator[tuple[str, QuerySet[Any]]]:
        """What lies beyond a place, as runs that are each one range of an index."""
        grouped = self.order.by_pos and not self.selection.pos and len(self.parts_of_speech) > 1
        groups = self.parts_of_speech if grouped else [""]
        if after and after.pos in groups:
            groups = groups[groups.index(after.pos) :]
        for pos in groups:
            for rows in self._beyond(after) if after and after.pos == pos else [self.selected]:
                yield pos, self.of_pos(rows, pos) if grouped else rows

    def _beyond(self, place: Place) -> list[QuerySet[Any]]:
        """The place's equals, and then the rest.

        A bound that the place implies is left out, or SQLite would read the index from there to the place.
        """
        field, bounds = self.order.field, self._bounds
        lowest, highest = f"{field}__gte", f"{field}__lte"
        beyond, start = ("lt", highest) if self.order.descending else ("gt", lowest)
        inside = bounds.get(lowest, -inf) <= place.value <= bounds.get(highest, inf)

        def without(*implied: str) -> QuerySet[Any]:
            kept = {lookup: bound for lookup, bound in bounds.items() if not (inside and lookup in implied)}
            return self._within(kept).exclude(**{self.item_field: place.item})

        return [
            without(lowest, highest).filter(
                **{field: place.value, f"{self.item_field}__{beyond}": place.item}
            ),
            without(start).filter(**{f"{field}__{beyond}": place.value}),
        ]
