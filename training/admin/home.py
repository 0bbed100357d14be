"""A language's home page."""

from typing import Any, NamedTuple

from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.batches import pending
from lexicon.models import Batch, Language, Role
from paradigms.models import Doubt, FormSuggestion
from training import overview
from training.admin.jobs import model_runs
from training.admin.plots import plot
from training.models import JobKind
from typology.models import Contradiction, TypeSuggestion

QUEUES: list[tuple[Any, Batch.Kind, str]] = [
    (FormSuggestion, Batch.Kind.FORMS, "review_forms"),
    (TypeSuggestion, Batch.Kind.TYPES, "review_types"),
    (Doubt, Batch.Kind.DOUBTS, "review_doubts"),
    (Contradiction, Batch.Kind.CONTRADICTIONS, "review_contradictions"),
]


class Waiting(NamedTuple):
    label: str
    number: int
    page: str


@page("", get=Role.VIEWER, nav=Nav(Section.TOP, "Home", 0))
def home(request: PageRequest, language: Language) -> HttpResponse:
    coverage = overview.coverage(language)
    words = language.corpora.aggregate(words=Sum("words"))["words"] or 0
    context = {"title": language.name, **model_runs(language)}
    if not (coverage or words):
        return render(request, "training/first_import.html", context)
    context |= {
        "queues": [
            Waiting(kind.label, pending(model, language, kind).count(), f"admin:{name}")
            for model, kind, name in QUEUES
        ],
        "coverage": coverage,
        "estimated": any(row.estimated for row in coverage),
        "lexeme_count": sum(row.lexemes for row in coverage),
        "entry_count": language.entries.count(),
        "words": words,
        "accuracy": plot(
            {
                "Forms": overview.accuracy(language, JobKind.FILL),
                "Noun types": overview.accuracy(language, JobKind.CLASSIFY),
            }
        ),
        "acceptance": plot(
            {
                "Forms": overview.acceptance(language, Batch.Kind.FORMS),
                "Noun types": overview.acceptance(language, Batch.Kind.TYPES),
            }
        ),
    }
    return render(request, "training/home.html", context)
