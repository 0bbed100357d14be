"""Listing and searching lexemes and forms."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Count, Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.fields import pos_field, word_field
from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import valid
from lexicon.models import PENDING, Comment, Language, Lexeme, Role
from lexicon.search import Selection, find_lexemes
from paradigms.models import Form, FormSuggestion
from paradigms.search import find_forms, forms_spelled

SHOWN_ELSEWHERE = 8


class SelectionForm(forms.Form):
    q = word_field("Lemma", required=False)
    comment = word_field("Gloss or comment", required=False)
    pos = pos_field("Any")
    type = forms.CharField(
        label="Entry type",
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": "Such as n_*"}),
    )
    has_entry = forms.NullBooleanField(
        label="Entries",
        required=False,
        widget=forms.Select(choices=[("", "With or without"), ("1", "With an entry"), ("0", "With none")]),
    )


@page("lexemes/", get=Role.VIEWER, nav=Nav(Section.LEXICON, "Lexemes", 10))
def lexemes(request: PageRequest, language: Language) -> HttpResponse:
    form = SelectionForm(request.GET)
    form.fields["q"].label = "Lemma or form"
    selection, after = Selection(**valid(form)), request.GET.get("after", "")
    context: dict[str, Any] = {"title": "Lexemes", "form": form, "selection": selection}
    if selection.q and request.GET.get("in") == "forms":
        context["found"] = find_forms(language, selection.q, selection.pos, after)
        return render(request, "training/found_forms.html", context)
    found = find_lexemes(language, selection, after)
    prefetch_related_objects(found.rows, "entries", _comments())
    filled = _cells_by_lexeme(Form.objects.all(), found.rows)
    suggested = _cells_by_lexeme(FormSuggestion.objects.filter(PENDING, batch__active=True), found.rows)
    cells = dict(language.cells.values_list("pos").annotate(Count("pk")))
    context |= {
        "found": found,
        "has_comments": any(lexeme.comments.all() for lexeme in found.rows),
        "rows": [
            (it, filled.get(it.pk, 0), cells.get(it.pos, 0), suggested.get(it.pk, 0)) for it in found.rows
        ],
    }
    if selection.q and not after:
        context["analyses"] = forms_spelled(language, selection.q, selection.pos)[:SHOWN_ELSEWHERE]
        if not found.rows and not context["analyses"]:
            context["analyses"] = find_forms(language, selection.q, selection.pos, limit=SHOWN_ELSEWHERE).rows
        glossed = find_lexemes(language, replace(selection, q="", comment=selection.q), limit=SHOWN_ELSEWHERE)
        prefetch_related_objects(glossed.rows, _comments())
        context["glossed"] = glossed.rows
    return render(request, "training/lexemes.html", context)


def _comments() -> "Prefetch[Any]":
    return Prefetch("comments", Comment.objects.order_by("pk"))


def _cells_by_lexeme(rows: QuerySet[Any], lexemes: list[Lexeme]) -> dict[int, int]:
    return dict(rows.filter(lexeme__in=lexemes).values_list("lexeme").annotate(Count("cell", distinct=True)))
