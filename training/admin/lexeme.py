"""One lexeme's page, and adding a lexeme."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon import lexemes
from lexicon.admin.lexeme_edits import LexemeForm
from lexicon.admin.pages import PageRequest, page
from lexicon.admin.paging import newest_first
from lexicon.admin.replies import done, go, refusals_into, valid
from lexicon.errors import Refusal
from lexicon.models import Language, Revision, Role
from paradigms import forms as stored_forms
from training.live import refresh_table, warm_up
from training.models import JobKind
from training.versions import active_version

CONCORDANCE_LINES = 8
LAST_POS = "last_added_pos"


class OffsetForm(forms.Form):
    offset = forms.IntegerField(min_value=0, max_value=10**9, required=False)


class CellForm(forms.Form):
    label = forms.CharField(label="Features")


@page("lexemes/<int:pk>/", get=Role.VIEWER)
def lexeme(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    shown = language.lexemes.filter(pk=pk).first()
    if shown is None:
        return _gone(request, language, pk)
    context = {
        "title": str(shown),
        "lexeme": shown,
        "has_cells": language.cells.filter(pos=shown.pos).exists(),
        "has_corpus": language.corpora.exists(),
        "namesakes": language.lexemes.filter(folded=shown.folded).exclude(pk=pk)[:10],
        "remarks": lexemes.latest_remarks([pk]).get(pk),
        "entries": shown.entries.select_related("created_in__user", "batch").order_by("position", "pk"),
        "comments": shown.comments.select_related("created_in__user").order_by("pk"),
        "found": newest_first(request, lexemes.history(shown)),
    }
    return render(request, "training/lexeme.html", context)


@page("lexemes/<int:pk>/history/", get=Role.VIEWER)
def lexeme_history(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    found = newest_first(request, lexemes.history(get_object_or_404(language.lexemes, pk=pk)))
    return render(request, "training/lexeme_history.html", {"found": found})


@page("lexemes/<int:pk>/concordance/", get=Role.VIEWER)
def lexeme_concordance(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    """A request of its own, so that the page need not wait for the corpora."""
    # Here, because it loads numpy.
    from typology.concordance import concordance, frequency

    shown = get_object_or_404(language.lexemes, pk=pk)
    offset = valid(OffsetForm(request.GET))["offset"] or 0
    lines = concordance(language, shown.lemma, shown.pos, CONCORDANCE_LINES, offset)
    context = {
        "lines": lines,
        "offset": offset,
        "previous": max(offset - CONCORDANCE_LINES, 0),
        "end": offset + len(lines),
        "total": frequency(language, shown.lemma, shown.pos),
    }
    return render(request, "training/concordance.html", context)


def _gone(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    """History links to lexemes that were deleted since, and their page offers the undo."""
    revised = Revision.objects.filter(lexeme_id=pk).values_list("change", flat=True)
    changes = language.changes.filter(Q(lexeme_id=pk) | Q(pk__in=list(revised))).select_related("user")
    found = newest_first(request, changes)
    if not found.rows:
        raise Http404
    return render(request, "training/lexeme_gone.html", {"title": "This lexeme is gone", "found": found})


@page("lexemes/add/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def add_lexeme(request: PageRequest, language: Language) -> HttpResponse:
    # People add words in runs of one part of speech.
    usual = request.session.get(LAST_POS, "N")
    form = LexemeForm(request.POST or None, initial={"lemma": request.GET.get("lemma"), "pos": usual})
    if form.is_valid():
        with refusals_into(form):
            added = lexemes.add_lexeme(language, request.user, **form.cleaned_data)
            done(request, added.created_in)
            request.session[LAST_POS] = added.pos
            if language.cells.filter(pos=added.pos).exists():
                try:
                    refresh_table(added, request.user)
                except Refusal as refusal:
                    messages.info(request, str(refusal))
            return go("lexeme", language, added.pk)
    context = {"title": "Add a lexeme", "form": form, "trained": active_version(language, JobKind.FILL)}
    return render(request, "training/add_lexeme.html", context)


@page("lexemes/add/warm/", post=Role.LEXICOGRAPHER)
def warm_filler(request: PageRequest, language: Language) -> HttpResponse:
    """Load the model while the lemma is being typed."""
    warm_up(language)
    return HttpResponse(status=204)


@page("lexemes/<int:pk>/cells/", post=Role.LEXICOGRAPHER)
def add_cell(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    pos = get_object_or_404(language.lexemes, pk=pk).pos
    label = valid(CellForm(request.POST))["label"]
    known = set(language.cells.values_list("pk", flat=True))
    cell = stored_forms.add_cell(language, request.user, pos, label)
    if cell.pk in known:
        raise Refusal(f"The table already has the cell {cell}.")
    done(request, cell.created_in)
    return go("lexeme", language, pk)
