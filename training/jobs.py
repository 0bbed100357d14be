"""Queueing, cancelling, repeating and recovering jobs."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from celery import current_app
from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from kombu.exceptions import KombuError

from lexicon.errors import Refusal
from lexicon.models import Language, Role
from lexicon.roles import require
from training import pulse
from training.models import Job, JobKind, JobState

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 2
# These train an LSTM, so they have a queue of their own and hold up nothing else.
SLOW_KINDS = [JobKind.FILL, JobKind.AUDIT]
# These change nothing, so a viewer may ask for them.
REPORT_KINDS = [JobKind.CHECK, JobKind.COMPARE, JobKind.EXPORT]


class AlreadyRunning(Refusal):
    pass


def create_job(language: Language, kind: str, user: User | None, **fields: Any) -> Job:
    require(user, language, _role_for(kind, fields.get("arguments", {})))
    try:
        with transaction.atomic():
            return Job.objects.create(language=language, kind=kind, user=user, **fields)
    except IntegrityError:
        raise AlreadyRunning(
            f"“{JobKind(kind).label}” is already waiting or running for {language}."
        ) from None


def _role_for(kind: str, arguments: dict[str, Any]) -> Role:
    """Managers alone freeze releases, choose which model is in use, and move the limit of a run."""
    if kind in REPORT_KINDS:
        return Role.VIEWER
    chooses = any(map(arguments.get, ("version", "method", "limit")))
    return Role.MANAGER if kind == JobKind.RELEASE or chooses else Role.LEXICOGRAPHER


def queue_job(
    language: Language, kind: str, user: User | None, *, scheduled: bool = False, **arguments: Any
) -> Job:
    job = create_job(language, kind, user, scheduled=scheduled, arguments=arguments)
    transaction.on_commit(partial(nudge, job))
    return job


def queue_report(language: Language, kind: JobKind, user: User, **arguments: Any) -> Job:
    """Those who ask for the same report before a worker has begun it share one job."""
    job = language.jobs.filter(kind=kind, state=JobState.QUEUED, arguments=arguments).first()
    return job or queue_job(language, kind, user, **arguments)


def nudge(job: Job) -> None:
    """Tell a worker. If the broker is down the job stays queued, and `recover_jobs` tells it again."""
    try:
        current_app.send_task(
            "training.tasks.run_job",
            [job.pk],
            queue="slow" if job.kind in SLOW_KINDS else "quick",
            # So that repeated nudges do not pile up behind a long job.
            expires=4 * settings.LEXWRIGHT_JOB_TIMEOUT,
            retry=False,
        )
    except (KombuError, OSError) as error:
        logger.warning("Job %s waits, because the broker cannot be reached: %s", job.pk, error)


def run_again(job: Job, user: User | None) -> Job:
    if job.unfinished:
        raise AlreadyRunning("This job has not finished yet.")
    return queue_job(job.language, job.kind, user, **job.arguments)


def cancel_job(job: Job, user: User | None) -> None:
    own = user is not None and job.user_id == user.pk
    require(user, job.language, Role.LEXICOGRAPHER if own or job.scheduled else Role.MANAGER)
    if not job.unfinished:
        raise Refusal("This job has already finished.")
    pulse.request_cancel(job)
    if job.state == JobState.QUEUED:
        end_job(job, JobState.CANCELLED, "Cancelled before it started.")


def end_job(job: Job, state: JobState, message: str, result: dict[str, Any] | None = None) -> bool:
    """False if the job has moved on since it was read: finished, or given to another worker."""
    ending = {"state": state, "message": message, "result": result or {}, "finished": timezone.now()}
    return bool(Job.objects.filter(pk=job.pk, state=job.state, attempt=job.attempt).update(**ending))


def reclaim_lost_jobs() -> None:
    """Queue again, or give up on, each job whose worker has gone silent."""
    long_ago = timezone.now() - timedelta(seconds=settings.LEXWRIGHT_JOB_TIMEOUT)
    for job in Job.objects.filter(state=JobState.RUNNING, started__lt=long_ago):
        if pulse.pulse(job):
            continue
        if pulse.cancel_requested(job):
            end_job(job, JobState.CANCELLED, "Cancelled.")
        elif job.attempt >= MAX_ATTEMPTS:
            cause = "The process running this job stopped: it was killed, or ran out of memory."
            end_job(job, JobState.FAILED, f"{cause} The job can be run again.")
        else:
            lost = Job.objects.filter(pk=job.pk, state=JobState.RUNNING, attempt=job.attempt)
            lost.update(state=JobState.QUEUED)


def recover_jobs() -> None:
    reclaim_lost_jobs()
    for job in Job.objects.filter(state=JobState.QUEUED).order_by("pk"):
        nudge(job)
