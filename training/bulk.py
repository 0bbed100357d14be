"""Accepting every suggestion above a threshold, as one change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Max, QuerySet, Sum

from lexicon.changes import record
from lexicon.errors import Refusal, Stale
from lexicon.models import Batch, Change, Language
from lexicon.progress import Progress, silent
from lexicon.queues import Queue, Selection
from paradigms.queues import TableQueue
from paradigms.review import accept_forms, pending_forms
from typology.queues import TypeQueue
from typology.review import accept_types, acceptable_types

KINDS: dict[str, tuple[str, Callable[[Language], QuerySet[Any]], Callable[[Change, Any, Progress], int]]] = {
    Batch.Kind.FORMS: ("forms", pending_forms, accept_forms),
    Batch.Kind.TYPES: ("noun types", acceptable_types, accept_types),
}


QUEUES: dict[str, type[Queue]] = {Batch.Kind.FORMS: TableQueue, Batch.Kind.TYPES: TypeQueue}
UNCALIBRATED = (
    "The method z ranks nouns, but its confidences are no chances, so no threshold takes its suggestions."
)


def is_uncalibrated(language: Language, threshold: "Threshold") -> bool:
    return language.batches.filter(active=True, kind__in=threshold.kinds, calibrated=False).exists()


@dataclass(frozen=True)
class Threshold:
    """Which suggestions to take. `filters` are a review queue's. A part of speech narrows only forms."""

    min_confidence: float
    kinds: Sequence[str] = tuple(KINDS)
    pos: str = ""
    filters: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise Refusal("A confidence lies between 0 and 1: for 99%, give 0.99.")
        if not self.kinds or not set(self.kinds) <= set(KINDS):
            raise Refusal(f"The kinds of suggestion are: {', '.join(KINDS)}.")

    def select(self, language: Language, kind: str) -> QuerySet[Any]:
        rows = KINDS[kind][1](language).filter(confidence__gte=self.min_confidence)
        pos = self.pos if kind == Batch.Kind.FORMS else ""
        if not (pos or self.filters):
            return rows
        return rows & QUEUES[kind](language).narrowed(Selection(pos=pos, **self.filters)).selected


@dataclass(frozen=True)
class Preview:
    """`newest` is the last suggestion's id. It grows whenever a model writes, and never by a decision."""

    count: int
    expected_errors: float
    newest: int

    @property
    def seen(self) -> str:
        """Give this to `accept_above`, so that it takes no more than was previewed."""
        return f"{self.count}:{self.newest}"


def preview(language: Language, threshold: Threshold) -> Preview:
    totals = [
        threshold.select(language, kind).aggregate(
            count=Count("*"), right=Sum("confidence", default=0), newest=Max("pk", default=0)
        )
        for kind in dict.fromkeys(threshold.kinds)
    ]
    count, right, newest = (sum(total[name] for total in totals) for name in ("count", "right", "newest"))
    return Preview(count, count - right, newest)


def accept_above(
    language: Language, user: User | None, threshold: Threshold, seen: str = "", progress: Progress = silent
) -> Change:
    with record(language, user, Change.Action.BULK_ACCEPT) as change:
        if seen:
            _refuse_if_grown(preview(language, threshold), seen)
        taken = [
            f"{accept(change, threshold.select(language, kind), progress):,} {name}"
            for kind, (name, _, accept) in KINDS.items()
            if kind in threshold.kinds
        ]
        change.summary = f"Accepted {' and '.join(taken)} at {threshold.min_confidence:g} or more"
    if change.pk is None and is_uncalibrated(language, threshold):
        raise Refusal(UNCALIBRATED)
    return change


def _refuse_if_grown(now: Preview, seen: str) -> None:
    count, _, newest = seen.partition(":")
    if not (count.isdecimal() and newest.isdecimal()):
        raise Refusal("“seen” must be given as the preview gave it.")
    if now.count > int(count) or now.newest > int(newest):
        raise Stale("The suggestions have changed since the preview. Nothing was accepted: preview again.")
