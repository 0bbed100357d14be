from datetime import timedelta

import pytest
from django.utils import timezone

from lexicon.errors import Forbidden, Refusal
from paradigms.review import pending_forms
from training.jobs import AlreadyRunning, cancel_job, queue_job, reclaim_lost_jobs
from training.models import Job, JobKind, JobState
from training.running import claim, execute


def lose(job):
    claimed = claim(job.pk)
    Job.objects.filter(pk=job.pk).update(started=timezone.now() - timedelta(hours=1))
    reclaim_lost_jobs()
    job.refresh_from_db()
    return claimed


def test_a_language_never_has_two_runs_of_one_kind(spanish, lexicographer):
    queue_job(spanish, JobKind.FILL, lexicographer)
    queue_job(spanish, JobKind.CLASSIFY, lexicographer)
    with pytest.raises(AlreadyRunning):
        queue_job(spanish, JobKind.FILL, lexicographer)


def test_viewers_start_no_model_and_only_managers_choose_one(spanish, viewer, lexicographer):
    with pytest.raises(Forbidden):
        queue_job(spanish, JobKind.FILL, viewer)
    with pytest.raises(Forbidden):
        queue_job(spanish, JobKind.FILL, lexicographer, version=1)


def test_a_job_that_loses_its_worker_twice_fails_in_plain_words(spanish):
    job = queue_job(spanish, JobKind.FILL, None)
    lose(job)
    assert job.state == JobState.QUEUED
    lose(job)
    assert (job.state, "ran out of memory" in job.message) == (JobState.FAILED, True)


def test_a_worker_that_was_given_up_on_cannot_land_its_work(contar, spanish):
    job = queue_job(spanish, JobKind.ACCEPT, None, min_confidence=0)
    assert execute(lose(job)).state == JobState.QUEUED
    assert pending_forms(spanish).count() == 2


def test_a_job_cancelled_while_it_runs_leaves_nothing(contar, spanish, lexicographer):
    job = claim(queue_job(spanish, JobKind.ACCEPT, lexicographer, min_confidence=0).pk)
    cancel_job(job, lexicographer)
    assert (execute(job).state, pending_forms(spanish).count()) == (JobState.CANCELLED, 2)
    with pytest.raises(Refusal, match="already finished"):
        cancel_job(Job.objects.get(), lexicographer)


def test_a_language_too_small_to_learn_from_is_told_what_to_add(contar, spanish):
    job = execute(claim(queue_job(spanish, JobKind.FILL, None).pk))
    assert (job.state, "add" in job.message.lower()) == (JobState.FAILED, True)
