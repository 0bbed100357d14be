"""A run is made once, by the clocks of the installation's time zone, even if its hour was missed."""

from datetime import UTC, datetime, timedelta

import pytest
from celery import current_app

from tests.admin.visiting import Visitor
from training.scheduler import Scheduler


def runs(monkeypatch, language, start, looks):
    """The moments among `looks` at which the scheduler starts the language's filler."""
    task = language.schedules.get(kind="fill").task
    task.last_run_at = start
    task.save()
    started = []
    for now in looks:
        monkeypatch.setattr("django.utils.timezone.now", lambda now=now: now)
        assert task in Scheduler(app=current_app, lazy=True).enabled_models()
        if Scheduler.Entry(task, current_app).is_due().is_due:
            started.append(f"{now:%d %H:%M}")
            task.last_run_at = now
    return started


@pytest.mark.parametrize(
    ("zone", "at", "first_day", "in_utc"),
    [
        ("Europe/Madrid", "02:30", (3, 27), ["27 01:30", "28 01:30", "29 00:30"]),
        ("Europe/Madrid", "02:30", (10, 30), ["30 00:30", "31 00:30", "01 01:30"]),
        ("America/New_York", "03:00", (3, 13), ["13 08:00", "14 07:00", "15 07:00"]),
    ],
)
def test_each_night_has_one_run_across_a_change_of_the_clocks(
    spanish, manager, settings, monkeypatch, zone, at, first_day, in_utc
):
    visitor, schedule = Visitor(manager), spanish.schedules.get(kind="fill")
    visitor.send(f"schedules/{schedule.pk}/", repeat="*", at=at, seen=f"True {schedule.task.crontab_id}")
    # Only now, so that the schedule was stored under another zone.
    settings.TIME_ZONE = zone
    assert zone in visitor.read("schedules/")
    start = datetime(2027, *first_day, tzinfo=UTC)
    looks = [start + timedelta(minutes=30 * step) for step in range(3 * 48)]
    assert runs(monkeypatch, spanish, start, looks) == in_utc


def test_a_run_that_was_slept_through_is_made_up_once(spanish, monkeypatch):
    asleep = datetime(2027, 5, 4, 1, tzinfo=UTC)
    looks = [asleep + timedelta(hours=hours) for hours in (0, 5, 6, 60, 61)]
    assert runs(monkeypatch, spanish, asleep, looks) == ["04 06:00", "06 13:00"]
