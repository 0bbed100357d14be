"""Find and replace: the preview is a GET, and carrying it out a POST to the same address."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.fields import IdsField, word_field
from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import done, go, refusals_into, valid
from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Language, Role
from lexicon.replace import MAX_COUNTED, PREVIEWED, Place
from training.admin.lexemes import SelectionForm
from training.jobs import queue_job
from training.models import JobKind
from training.replace import TARGETS, replacer

# More replacements than this are made by a job.
MAX_AT_ONCE = 300


class PlanForm(SelectionForm):
    find = word_field("Find", autofocus=True, required=False, strip=False)
    replacement = word_field("Replace with", required=False, strip=False)
    place = forms.ChoiceField(label="Where", choices=Place.choices)
    target = forms.ChoiceField(label="In", choices=list(TARGETS.items()))
    features = forms.CharField(
        label="Cells",
        max_length=300,
        required=False,
        widget=forms.TextInput({"placeholder": "Such as PST;PL"}),
    )
    ids = IdsField()


class TicksForm(forms.Form):
    """`skipped` has the rows that were unticked earlier, on any page of the preview."""

    shown = IdsField()
    ticked = IdsField()
    skipped = IdsField()
    start = forms.IntegerField(min_value=0, max_value=MAX_COUNTED, required=False)

    def left_out(self) -> list[int]:
        values = valid(self)
        return sorted({*values["skipped"], *values["shown"]} - set(values["ticked"]))


class ConsentForm(forms.Form):
    as_of = forms.IntegerField()
    count = forms.IntegerField()


@page(
    "replace/",
    get=Role.LEXICOGRAPHER,
    post=Role.LEXICOGRAPHER,
    nav=Nav(Section.LEXICON, "Find and replace", 20),
)
def replace(request: PageRequest, language: Language) -> HttpResponse:
    ticks = TicksForm(request.POST or request.GET)
    skipped = ticks.left_out()
    if request.method == "POST" and "start" not in request.POST:
        try:
            return _carry_out(request, language, valid(PlanForm(request.GET)), skipped)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    ids = request.GET.getlist("ids")
    initial: dict[str, Any] = {**request.GET.dict(), "ids": ids}
    form = PlanForm(request.GET if "target" in request.GET else None, initial=initial)
    context = {
        "title": "Find and replace",
        "form": form,
        "ticked": len(ids),
        "most": MAX_COUNTED,
        "skipped": skipped,
    }
    if form.is_valid():
        with refusals_into(form):
            as_of, chosen = last_change(language), replacer(language, **form.cleaned_data)
            preview = chosen.preview(ticks.cleaned_data["start"] or 0)
            context |= {"as_of": as_of, "replacer": chosen, "preview": preview}
            context["previous"] = max(0, preview.start - PREVIEWED)
    return render(request, "training/replace.html", context)


def _carry_out(
    request: PageRequest, language: Language, plan: dict[str, Any], skipped: list[int]
) -> HttpResponse:
    consent = valid(ConsentForm(request.POST))
    consent["skipped"] = skipped
    if consent["count"] > MAX_AT_ONCE:
        return go(
            "job", language, queue_job(language, JobKind.REPLACE, request.user, plan=plan, **consent).pk
        )
    done(request, replacer(language, **plan).replace(request.user, **consent))
    return go("replace", language)
