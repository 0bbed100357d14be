from datetime import timedelta

import pytest
from django.utils import timezone
from django_celery_beat.models import IntervalSchedule

from paradigms.review import pending_forms
from tests.team.installation import ended, wait_for
from training.models import Job, JobState
from training.pulse import pulse


@pytest.mark.services
def test_two_workers_with_their_own_folders_share_several_languages(team, toy):
    languages = [toy(code) for code in ("es", "ca", "gl")]
    jobs = [team.queue(language, "fill") for language in languages]
    team.start("worker"), team.start("worker"), team.start("scheduler")
    wait_for(lambda: Job.objects.filter(state=JobState.RUNNING).count() == 2, "two jobs at once")
    assert [ended(job).state for job in jobs] == [JobState.DONE] * 3
    assert [pending_forms(language).count() for language in languages] == [30] * 3


def test_a_short_job_does_not_wait_behind_a_training(site, toy):
    language = toy(unfinished=2000)
    site.start("worker", "--queue", "slow"), site.start("worker", "--queue", "quick")
    training = site.queue(language, "fill")
    wait_for(lambda: pulse(training), "training to start")
    assert ended(site.queue(language, "accept", min_confidence=1)).state == JobState.DONE
    assert Job.objects.get(pk=training.pk).state == JobState.RUNNING


def test_the_scheduler_retrains_and_then_skips_while_nothing_changes(site, toy):
    language = toy()
    task = language.schedules.get(kind="fill").task
    assert (task.crontab.hour, task.enabled) == ("3", True)
    task.crontab, task.interval = None, IntervalSchedule.objects.create(every=2, period="seconds")
    task.last_run_at = timezone.now() - timedelta(days=1)
    task.save()
    site.start("worker"), site.start("scheduler")
    skipped = wait_for(language.jobs.filter(kind="fill", state=JobState.SKIPPED).first, "a skipped run", 0.1)
    assert skipped.message == "Nothing has changed since the last run."
    assert (language.jobs.filter(state=JobState.DONE).count(), pending_forms(language).count()) == (1, 30)
