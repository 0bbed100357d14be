"""The cells of each part of speech, and which lexemes have which."""

from collections import defaultdict
from typing import NamedTuple

from django import forms
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.admin.fields import IdsField
from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import done, go, refusals_into, valid
from lexicon.formats.limits import MAX_ID
from lexicon.models import Language, Lexeme, Role
from lexicon.search import Selection
from paradigms.cell_classes import Option, filled_alike, options_for
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import remove_cell
from paradigms.layout import cell_names
from paradigms.models import Form
from training.admin.lexemes import SelectionForm
from training.own_cells import set_and_refill

SHOWN_LEXEMES = 8


class Question(NamedTuple):
    """Lexemes whose tables stop at the same cells, and may or may not be finished."""

    example: Lexeme
    number: int
    examples: list[Lexeme]
    options: list[Option]


class GroupForm(SelectionForm):
    ids = IdsField()
    like = forms.IntegerField(required=False, widget=forms.HiddenInput, min_value=1, max_value=MAX_ID)

    def lexemes(self, language: Language) -> QuerySet[Lexeme]:
        values = dict(valid(self))
        like = values.pop("like")
        rows = Selection(**values).lexemes(language).filter(pos=values["pos"])
        return rows & filled_alike(get_object_or_404(language.lexemes, pk=like)) if like else rows


class CellsForm(forms.Form):
    cells = IdsField()
    clear = forms.BooleanField(required=False)


class RemovalForm(forms.Form):
    forms = forms.IntegerField()


@page("cells/", get=Role.VIEWER, nav=Nav(Section.LEXICON, "Cells", 15))
def cells(request: PageRequest, language: Language) -> HttpResponse:
    by_pos = defaultdict(list)
    # Not a join, so that the index on cells is all that is read.
    forms = (
        Form.objects.filter(cell=OuterRef("pk")).values("cell").annotate(number=Count("*")).values("number")
    )
    for cell in language.cells.annotate(form_count=Coalesce(Subquery(forms), 0)).order_by("pos", "pk"):
        by_pos[cell.pos].append(cell)
    examples = [
        pk for groups in language.learned_cells.values_list("open_groups", flat=True) for pk in groups
    ]
    questions = []
    for example in language.lexemes.filter(pk__in=examples).order_by("pk"):
        alike = filled_alike(example).order_by("sort_key")
        filled = {form.cell for form in example.forms.exclude(text=DEFECTIVE).select_related("cell")}
        if (options := options_for(example, by_pos[example.pos], filled)) and (number := alike.count()):
            questions.append(Question(example, number, list(alike[:SHOWN_LEXEMES]), options))
    context = {
        "title": "Cells",
        "questions": questions,
        "parts": list(by_pos.items()),
        "classes": language.cell_classes.annotate(number=Count("members"))
        .filter(number__gt=0)
        .order_by("pk"),
    }
    return render(request, "training/cells.html", context)


@page("cells/set/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def set_cells(request: PageRequest, language: Language) -> HttpResponse:
    """The address selects the lexemes, and the form that is posted has their cells."""
    group = GroupForm(request.GET)
    lexemes, pos = group.lexemes(language), group.cleaned_data["pos"]
    chosen = CellsForm(request.POST or None)
    if chosen.is_valid():
        with refusals_into(chosen):
            own = None if chosen.cleaned_data["clear"] else chosen.cleaned_data["cells"]
            done(request, set_and_refill(language, request.user, pos, lexemes, own))
            return go("cells", language)
    every = list(language.cells.filter(pos=pos).order_by("pk"))
    filled = Form.objects.filter(lexeme__in=lexemes).exclude(text=DEFECTIVE).values_list("cell", flat=True)
    ticked = set(chosen.cleaned_data.get("cells", ()) if chosen.is_bound else filled.distinct())
    names = cell_names(tuple(cell.label for cell in every))
    context = {
        "title": "Set the cells of a group",
        "form": group,
        "errors": chosen.non_field_errors(),
        "number": lexemes.count(),
        "examples": lexemes.order_by("sort_key")[:SHOWN_LEXEMES],
        "cells": [(cell, names[cell.label], cell.pk in ticked) for cell in every],
    }
    return render(request, "training/set_cells.html", context)


@page("cells/<int:pk>/remove/", post=Role.LEXICOGRAPHER)
def delete_cell(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    cell = get_object_or_404(language.cells, pk=pk)
    done(request, remove_cell(cell, request.user, **valid(RemovalForm(request.POST))))
    return go("cells", language)
