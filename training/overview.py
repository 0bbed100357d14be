"""The figures of a language's home page, each at a cost that a large lexicon does not raise much."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from django.db.models import Count, DateField, F, Max, Q
from django.db.models.functions import Cast

from lexicon.models import Batch, Decision, Entry, Language, Verdict
from paradigms.models import Form
from training.models import JobKind

# Of a part of speech with more lexemes, about this many stand for the rest.
SAMPLED_LEXEMES = 1000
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
    found = []
    for pos, count in language.lexemes.values_list("pos").annotate(Count("pk")):
        lexemes = language.lexemes.filter(pos=pos).values_list("pk", flat=True)
        # Odd, because imports often alternate between two parts of speech.
        stride = -(-count // SAMPLED_LEXEMES) | 1
        sample = list(lexemes.alias(rest=F("pk") % stride).filter(rest=0) or lexemes[:SAMPLED_LEXEMES])
        filled = Form.objects.filter(lexeme__in=sample).values("lexeme", "cell").distinct().count()
        entered = Entry.objects.filter(lexeme__in=sample).values("lexeme").distinct().count()
        share = 100 / max(len(sample), 1)
        found.append(
            Coverage(pos, count, cells.get(pos, 0), share * filled / cells.get(pos, 1), share * entered)
        )
    return sorted(found, key=lambda row: -row.lexemes)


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
