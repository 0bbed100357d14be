"""Celery's scheduler, made to start a run that was missed while the machine slept or was off."""

from datetime import UTC, datetime, timedelta
from typing import Any

from celery.schedules import crontab, schedstate
from django.db.models import QuerySet
from django.utils import timezone
from django_celery_beat.schedulers import DatabaseScheduler, ModelEntry

LOOK_AGAIN_SECONDS = 5


def latest_due(rule: crontab, now: datetime) -> datetime | None:
    """The last moment within a week at which a run was due, by the clocks of LEXWRIGHT_TIME_ZONE.

    A time that the clocks skip comes just after the change, and one that they repeat comes once.
    """
    local = timezone.localtime(now, timezone.get_default_timezone())
    days = (local - timedelta(days=back) for back in range(8))
    moments = (
        day.replace(hour=hour, minute=minute, second=0, microsecond=0, fold=0).astimezone(UTC)
        for day in days
        if day.isoweekday() % 7 in rule.day_of_week
        for hour in rule.hour
        for minute in rule.minute
    )
    return max((moment for moment in moments if moment <= now), default=None)


class Entry(ModelEntry):
    def is_due(self) -> schedstate:
        if not isinstance(self.schedule, crontab):
            return super().is_due()
        due = latest_due(self.schedule, timezone.now())
        return schedstate(bool(self.model.enabled and due and due > self.last_run_at), LOOK_AGAIN_SECONDS)


class Scheduler(DatabaseScheduler):
    Entry = Entry

    def enabled_models_qs(self) -> QuerySet[Any]:
        """All of them. The stock scheduler leaves out those whose hour is not near."""
        return self.Model.objects.enabled()
