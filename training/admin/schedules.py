"""When each model is run, in plain words instead of crontab fields."""

import calendar
from datetime import time
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django_celery_beat.models import PeriodicTask

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import go, valid
from lexicon.errors import Stale
from lexicon.locks import locked
from lexicon.models import Language, Role
from training.schedules import crontab

NEVER, HOURLY, DAILY = "never", "hourly", "*"
# A crontab counts the days from Sunday, as 0.
WEEKLY = [(str((number + 1) % 7), f"Every {name}") for number, name in enumerate(calendar.day_name)]


class ScheduleForm(forms.Form):
    repeat = forms.ChoiceField(
        choices=[(NEVER, "Never"), (HOURLY, "Every hour"), (DAILY, "Every day"), *WEEKLY]
    )
    at = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    seen = forms.CharField(widget=forms.HiddenInput)


def _as_shown(task: PeriodicTask) -> dict[str, Any]:
    rule = task.crontab
    hourly = rule.hour == "*"
    return {
        "repeat": NEVER if not task.enabled else HOURLY if hourly else rule.day_of_week,
        "at": time(0 if hourly else int(rule.hour), int(rule.minute)),
        "seen": f"{task.enabled} {rule.pk}",
    }


@page("schedules/", get=Role.VIEWER, nav=Nav(Section.MODELS, "Schedules", 30))
def schedules(request: PageRequest, language: Language) -> HttpResponse:
    rows = []
    for schedule in language.schedules.select_related("task__crontab").order_by("pk"):
        form = ScheduleForm(initial=_as_shown(schedule.task), auto_id=f"{schedule.kind}_%s")
        for field in form.fields.values():
            field.disabled = request.role < Role.MANAGER
        rows.append((schedule, form, language.jobs.filter(kind=schedule.kind, scheduled=True).last()))
    return render(
        request, "training/schedules.html", {"title": "Schedules", "rows": rows, "zone": settings.TIME_ZONE}
    )


@page("schedules/<int:pk>/", post=Role.MANAGER)
def change_schedule(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    chosen = valid(ScheduleForm(request.POST))
    repeat, at = chosen["repeat"], chosen["at"]
    with locked(language):
        schedule = get_object_or_404(language.schedules, pk=pk)
        task = schedule.task
        if chosen["seen"] != _as_shown(task)["seen"]:
            raise Stale("This schedule was changed since you opened it. Nothing was saved.")
        task.enabled = repeat != NEVER
        days = DAILY if repeat in (NEVER, HOURLY) else repeat
        task.crontab = crontab(str(at.minute), "*" if repeat == HOURLY else str(at.hour), days)
        # Or a time earlier today would count as missed.
        task.last_run_at = timezone.now()
        task.save()
    messages.success(request, f"The schedule of “{schedule.get_kind_display()}” is saved.")
    return go("schedules", language)
