"""Accepting every suggestion above a threshold: first the count and the errors to expect, then one step."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import done, go, refusals_into
from lexicon.admin.review_filters import fraction, percentage, pos_choices
from lexicon.errors import Refusal
from lexicon.models import Batch, Language, Role
from paradigms.queues import TableQueue
from training.bulk import KINDS, UNCALIBRATED, Threshold, accept_above, is_uncalibrated, preview
from training.jobs import queue_job
from training.models import JobKind

DEFAULT_PERCENT = 99
# More than this would keep the page waiting, so a worker takes them.
MAX_IN_REQUEST = 2000
SAMPLE_SIZE = 8


class ThresholdForm(forms.Form):
    kind = forms.ChoiceField(
        label="Suggestions", choices=[(kind, KINDS[kind][0].capitalize()) for kind in KINDS]
    )
    confidence = percentage("Confidence, at least (%)")
    pos = forms.ChoiceField(label="Part of speech (for forms)", required=False)

    # The filters of the queue from which the reviewer came.
    min_confidence = percentage("Confidence from (%)", required=False, widget=forms.HiddenInput)
    max_confidence = percentage("Confidence up to (%)", required=False, widget=forms.HiddenInput)
    min_frequency = forms.IntegerField(
        label="Occurrences, at least", min_value=0, max_value=10**9, required=False, widget=forms.HiddenInput
    )
    model = forms.CharField(label="Model", required=False, widget=forms.HiddenInput)

    def filters(self) -> dict[str, Any]:
        given = ((field.name, self.cleaned_data[field.name]) for field in self.hidden_fields())
        return {
            name: fraction(value) if name.endswith("confidence") else value
            for name, value in given
            if value not in (None, "")
        }

    def threshold(self) -> Threshold:
        values = self.cleaned_data
        return Threshold(fraction(values["confidence"]), [values["kind"]], values["pos"], self.filters())


@page(
    "bulk-accept/",
    get=Role.LEXICOGRAPHER,
    post=Role.LEXICOGRAPHER,
    nav=Nav(Section.REVIEW, "Accept in bulk", 50),
)
def bulk_accept(request: PageRequest, language: Language) -> HttpResponse:
    accepting = request.method == "POST"
    given = (request.POST if accepting else request.GET).dict()
    if not accepting:
        waiting = (kind for kind, (_, pending, _) in KINDS.items() if pending(language).exists())
        given = {"kind": next(waiting, Batch.Kind.FORMS), "confidence": str(DEFAULT_PERCENT)} | given
    form = ThresholdForm(given)
    form.fields["pos"].choices = pos_choices(TableQueue(language))  # type: ignore[attr-defined]
    context = {"title": "Accept in bulk", "form": form}
    if not form.is_valid():
        return render(request, "review/bulk.html", context)
    threshold = form.threshold()
    if accepting:
        with refusals_into(form):
            return _accept(request, threshold, given.get("seen", ""), form)
    [kind] = threshold.kinds
    related = ["lexeme", "cell"] if kind == Batch.Kind.FORMS else ["batch"]
    taken = threshold.select(language, kind).select_related(*related)
    context |= {
        "preview": preview(language, threshold),
        "kind": kind,
        "caveat": UNCALIBRATED * is_uncalibrated(language, threshold),
        "what": KINDS[kind][0],
        "least_sure": taken.order_by("confidence")[:SAMPLE_SIZE],
    }
    return render(request, "review/bulk.html", context)


def _accept(request: PageRequest, threshold: Threshold, seen: str, form: ThresholdForm) -> HttpResponse:
    language = request.language
    previewed = seen.partition(":")[0]
    if not (previewed.isdecimal() and len(previewed) < 20):
        raise Refusal("Look at the preview first. Nothing was accepted.")
    if int(previewed) > MAX_IN_REQUEST:
        job = queue_job(language, JobKind.ACCEPT, request.user, seen=seen, **asdict(threshold))
        return go("job", language, job.pk)
    done(request, accept_above(language, request.user, threshold, seen))
    return go("bulk_accept", language, **{name: form.data.get(name, "") for name in form.fields})
