"""Accepting every suggestion above a threshold, as one change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Max, QuerySet, Sum

from lexicon.changes import record
from lexicon.errors import Refusal, Stale
from lexicon.models import Batch, Change, Language
from lexicon.progress import Progress, silent
from paradigms.review import accept_forms, pending_forms
from typology.review import accept_types, acceptable_types

KINDS: dict[str, tuple[str, Callable[[Language], QuerySet[Any]], Callable[[Change, Any, Progress], int]]] = {
    Batch.Kind.FORMS: ("forms", pending_forms, accept_forms),
    Batch.Kind.TYPES: ("noun types", acceptable_types, accept_types),
}


@dataclass(frozen=True)
class Threshold:
    """Which suggestions to take. A part of speech narrows only the forms."""

    min_confidence: float
    kinds: Sequence[str] = tuple(KINDS)
    pos: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise Refusal("A confidence lies between 0 and 1: for 99%, give 0.99.")
        if not self.kinds or not set(self.kinds) <= set(KINDS):
            raise Refusal(f"The kinds of suggestion are: {', '.join(KINDS)}.")

    def select(self, language: Language, kind: str) -> QuerySet[Any]:
        rows = KINDS[kind][1](language).filter(confidence__gte=self.min_confidence)
        if self.pos and kind == Batch.Kind.FORMS:
            return rows.filter(
                cell__in=list(language.cells.filter(pos=self.pos).values_list("pk", flat=True))
            )
        return rows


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
    return change


def _refuse_if_grown(now: Preview, seen: str) -> None:
    count, _, newest = seen.partition(":")
    if not (count.isdecimal() and newest.isdecimal()):
        raise Refusal("“seen” must be given as the preview gave it.")
    if now.count > int(count) or now.newest > int(newest):
        raise Stale("The suggestions have changed since the preview. Nothing was accepted: preview again.")
