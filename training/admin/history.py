"""A language's history, and undoing a step of it."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon import undo as undoing
from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.paging import newest_first
from lexicon.admin.replies import back, done, go, valid
from lexicon.differences import differences
from lexicon.models import Change, Language, Role
from training.jobs import queue_job
from training.models import JobKind


class HistoryForm(forms.Form):
    action = forms.ChoiceField(label="Kind", choices=[("", "Any"), *Change.Action.choices], required=False)
    mine = forms.BooleanField(label="Only mine", required=False)


@page("history/", get=Role.VIEWER, nav=Nav(Section.LEXICON, "History", 30))
def history(request: PageRequest, language: Language) -> HttpResponse:
    form = HistoryForm(request.GET)
    chosen, changes = valid(form), language.changes.prefetch_related("user")
    if chosen["action"]:
        changes = changes.filter(action=chosen["action"])
    if chosen["mine"]:
        changes = changes.filter(user=request.user)
    context = {"title": "History", "form": form, "found": newest_first(request, changes)}
    return render(request, "training/history.html", context)


@page("history/<int:pk>/", get=Role.VIEWER)
def change(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    shown = get_object_or_404(language.changes, pk=pk)
    context = {"title": "What this step changed", "change": shown, "differences": differences(shown)}
    return render(request, "training/change.html", context)


@page("history/<int:pk>/undo/", post=Role.LEXICOGRAPHER)
def undo(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    change = get_object_or_404(language.changes, pk=pk)
    if undoing.is_large(change):
        return go("job", language, queue_job(language, JobKind.UNDO, request.user, change=pk).pk)
    done(request, undoing.undo(change, request.user))
    return back(request)
