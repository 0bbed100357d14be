"""The Celery tasks."""

from contextlib import suppress

from celery import shared_task

from lexicon.models import Language
from training import jobs, running


@shared_task
def run_job(job_id: int) -> None:
    if job := running.claim(job_id):
        running.execute(job)


@shared_task
def retrain(language_id: int, kind: str) -> None:
    with suppress(jobs.AlreadyRunning):
        jobs.queue_job(Language.objects.get(pk=language_id), kind, None, scheduled=True)


@shared_task
def recover_jobs() -> None:
    jobs.recover_jobs()
