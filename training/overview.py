"""The figures of a language's home page, each at a cost that a large lexicon does not raise much."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from math import ceil

from django.db.models import Case, Count, DateField, F, Max, Q, When
from django.db.models.functions import Cast

from lexicon.models import Batch, Decision, Entry, Language, Verdict
from paradigms.models import Form
from training.models import JobKind

# Of a part of speech with more lexemes, about this many stand for the rest.
SAMPLED_LEXEMES = 500
LATEST_DECISIONS = 30_000
LATEST_VERSIONS = 60

Point = tuple[datetime, float]


@dataclass(frozen=True)
class Coverage:
    """Of one part of speech. `filled` and `entered` are percentages, of its cells and of its lexemes."""

    pos: str
    lexemes: int
    cells: int
    filled: float
    entered: float

    @property
    def estimated(self) -> bool:
        return self.lexemes > SAMPLED_LEXEMES


def coverage(language: Language) -> list[Coverage]:
    cells = dict(language.cells.values_list("pos").annotate(Count("pk")))
    counts = dict(language.lexemes.values_list("pos").annotate(Count("pk")))
    # Odd, because imports often alternate between two parts of speech.
    strides = [When(pos=pos, then=ceil(count / SAMPLED_LEXEMES) | 1) for pos, count in counts.items()]
    sampled = language.lexemes.alias(rest=F("pk") % Case(*strides, default=1)).filter(rest=0)
    pos_of = dict(sampled.values_list("pk", "pos"))
    forms = (
        Form.objects.filter(lexeme__in=pos_of).values_list("lexeme").annotate(Count("cell", distinct=True))
    )
    filled: Counter[str] = Counter()
    for lexeme, count in forms:
        filled[pos_of[lexeme]] += count
    with_entries = Entry.objects.filter(lexeme__in=pos_of).values_list("lexeme", flat=True).distinct()
    entered, sizes = Counter(pos_of[lexeme] for lexeme in with_entries), Counter(pos_of.values())
    return [
        Coverage(
            pos,
            count,
            cells.get(pos, 0),
            100 * filled[pos] / (sizes[pos] * cells.get(pos, 0) or 1),
            100 * entered[pos] / (sizes[pos] or 1),
        )
        for pos, count in Counter(counts).most_common()
    ]


def accuracy(language: Language, kind: JobKind) -> list[Point]:
    """Each model version's accuracy on held-out data."""
    latest = language.model_versions.filter(kind=kind).order_by("-number")[:LATEST_VERSIONS]
    measured = ((at, figures.get("accuracy")) for at, figures in latest.values_list("at", "figures"))
    return sorted((at, value) for at, value in measured if value is not None)


def acceptance(language: Language, kind: Batch.Kind) -> list[Point]:
    """For each day in UTC, the percentage of the suggestions decided singly that were right as they stood."""
    decisions = Decision.objects.filter(batch__in=language.batches.filter(kind=kind))
    newest = decisions.aggregate(newest=Max("pk"))["newest"] or 0
    days = decisions.filter(pk__gt=newest - LATEST_DECISIONS).values_list(Cast("created_in__at", DateField()))
    tallies = days.annotate(all=Count("pk"), right=Count("pk", filter=Q(verdict=Verdict.ACCEPTED)))
    return sorted((_noon(day), 100 * right / decided) for day, decided, right in tallies)


def _noon(day: date) -> datetime:
    return datetime.combine(day, time(12), UTC)
