"""Starting, watching, cancelling and repeating jobs."""

from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.paging import newest_first
from lexicon.admin.replies import back, go, valid
from lexicon.errors import Refusal
from lexicon.models import Language, Role
from lexicon.parts_of_speech import NAMES
from paradigms.models import WantedCell
from training import jobs as queueing
from training import pulse
from training.models import METHODS, MODEL_KINDS, UNFINISHED, Job, JobKind, JobState

SHOWN_RUNNING = 10
# A job that waits this long with none running probably has no worker.
PATIENCE = timedelta(seconds=20)
PURPOSES = {
    JobKind.FILL: "Learns from the stored forms, and suggests one for each empty cell.",
    JobKind.CLASSIFY: "Suggests a type for each new noun in the corpora.",
    JobKind.AUDIT: "Looks for stored forms that are probably mistakes.",
}


class StartForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in MODEL_KINDS])
    method = forms.CharField(required=False)
    wanted = forms.BooleanField(required=False)


class Watched(NamedTuple):
    job: Job
    stage: str
    percent: int


def watched(job: Job) -> Watched:
    if pulse.cancel_requested(job):
        return Watched(job, "Stopping", 0)
    if job.state == JobState.RUNNING:
        stage, fraction = pulse.pulse(job) or ("Starting", 0)
        return Watched(job, stage, round(100 * fraction))
    if timezone.now() - job.created < PATIENCE or Job.objects.filter(state=JobState.RUNNING).exists():
        return Watched(job, "Waiting for a worker", 0)
    return Watched(job, "No worker has answered. Is one running? “lexwright serve” starts them.", 0)


def _listed(language: Language) -> QuerySet[Job]:
    return language.jobs.defer("result", "arguments").select_related("user").order_by("-pk")


def model_runs(language: Language) -> dict[str, Any]:
    """The context of `training/runs.html`."""
    running = [watched(job) for job in _listed(language).filter(state__in=UNFINISHED)[:SHOWN_RUNNING]]
    busy = {each.job.kind for each in running}
    ended = _listed(language).exclude(state=JobState.SKIPPED)
    idle = [
        (kind, PURPOSES[kind], ended.filter(kind=kind).first()) for kind in MODEL_KINDS if kind not in busy
    ]
    has_wanted = WantedCell.objects.filter(cell__language=language).exists()
    return {"running": running, "idle": idle, "has_wanted": has_wanted}


@page("jobs/", get=Role.VIEWER, nav=Nav(Section.MODELS, "Jobs", 10))
def jobs(request: PageRequest, language: Language) -> HttpResponse:
    context = {"title": "Jobs", "found": newest_first(request, _listed(language)), **model_runs(language)}
    return render(request, "training/jobs.html", context)


@page("jobs/<int:pk>/", get=Role.VIEWER)
def job(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    shown = get_object_or_404(language.jobs, pk=pk)
    context = {
        "title": shown.get_kind_display(),
        "job": shown,
        "parts_of_speech": NAMES,
        "disputed": any("“Replace”" in problem["message"] for problem in shown.result.get("problems", ())),
        "watched": shown.unfinished and watched(shown),
        "result_templates": [f"training/results/{name}.html" for name in (shown.kind, "change")],
        "change": language.changes.filter(pk=shown.result.get("change_id")).first(),
    }
    return render(request, "training/job.html", context)


@page("jobs/<int:pk>/progress/", get=Role.VIEWER)
def job_progress(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    shown = get_object_or_404(_listed(language), pk=pk)
    if not shown.unfinished:
        return HttpResponseClientRefresh()
    return render(request, "training/progress.html", {"watched": watched(shown)})


@page("jobs/start/", post=Role.LEXICOGRAPHER)
def start_job(request: PageRequest, language: Language) -> HttpResponse:
    chosen = valid(StartForm(request.POST))
    kind = JobKind(chosen.pop("kind"))
    if chosen["method"] not in ("", *METHODS.get(kind, ())) or (chosen["wanted"] and kind != JobKind.FILL):
        raise Refusal(f"“{kind.label}” has no such option.")
    queueing.queue_job(
        language, kind, request.user, **{name: value for name, value in chosen.items() if value}
    )
    return go("jobs", language) if chosen["method"] else back(request)


@page("jobs/<int:pk>/cancel/", post=Role.LEXICOGRAPHER)
def cancel_job(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    queueing.cancel_job(get_object_or_404(language.jobs, pk=pk), request.user)
    messages.info(request, "The job has been told to stop.")
    return back(request)


@page("jobs/<int:pk>/again/", post=Role.LEXICOGRAPHER)
def repeat_job(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    return go("job", language, queueing.run_again(get_object_or_404(language.jobs, pk=pk), request.user).pk)
