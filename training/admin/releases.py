"""Freezing, checking and comparing releases. Each reads every entry, so each is a job."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.paging import newest_first
from lexicon.admin.replies import go, refusals_into
from lexicon.models import Language, Role
from lexicon.releases import MAX_NOTES_LENGTH, check_name
from training.jobs import queue_job, queue_report
from training.models import JobKind
from training.reports import queue_comparison


class FreezeForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="Such as 2027.1. A release is never changed or deleted.")
    notes = forms.CharField(max_length=MAX_NOTES_LENGTH, required=False, widget=forms.Textarea({"rows": 3}))


@page("releases/", get=Role.VIEWER, post=Role.MANAGER, nav=Nav(Section.FILES, "Releases", 30))
def releases(request: PageRequest, language: Language) -> HttpResponse:
    form = FreezeForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            check_name(form.cleaned_data["name"])
            return go(
                "job", language, queue_job(language, JobKind.RELEASE, request.user, **form.cleaned_data).pk
            )
    context = {
        "title": "Releases",
        "form": form,
        "found": newest_first(request, language.releases.select_related("user").prefetch_related("files")),
        "names": language.releases.values_list("name", flat=True),
    }
    return render(request, "training/releases.html", context)


@page("releases/compare/", post=Role.VIEWER)
def compare_releases(request: PageRequest, language: Language) -> HttpResponse:
    old, new = (request.POST.get(side, "") for side in ("old", "new"))
    return go("job", language, queue_comparison(language, request.user, old, new).pk)


@page("releases/check/", post=Role.VIEWER)
def check_entries(request: PageRequest, language: Language) -> HttpResponse:
    return go("job", language, queue_report(language, JobKind.CHECK, request.user).pk)
