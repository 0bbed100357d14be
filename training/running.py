"""Claiming a job and running it to one ending."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import Error, connection
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from lexicon.batches import activate, announce, sweep
from lexicon.errors import Refusal
from lexicon.locks import locked
from lexicon.models import Batch, Language
from lexicon.outages import plain_cause
from lexicon.progress import Progress, silent
from training.jobs import MAX_ATTEMPTS, create_job, end_job, reclaim_lost_jobs
from training.models import MODEL_KINDS, Job, JobKind, JobState
from training.pulse import Heart, Pulse, cancel_requested

logger = logging.getLogger(__name__)

# Each takes a Run and the job's arguments. By name, so that torch loads only when it is needed.
RUNNERS = {
    JobKind.FILL: "training.fill.fill",
    JobKind.CLASSIFY: "training.classify.classify",
    JobKind.AUDIT: "training.audit.audit",
    JobKind.PREVIEW: "training.uploads.preview",
    JobKind.IMPORT: "training.uploads.import_uploads",
    JobKind.ACCEPT: "training.errands.accept",
    JobKind.UNDO: "training.errands.undo",
    JobKind.RELEASE: "training.errands.release",
    JobKind.REPLACE: "training.replace.replace",
    JobKind.CHECK: "training.reports.check",
    JobKind.COMPARE: "training.reports.compare",
    JobKind.EXPORT: "training.reports.export",
}


class Cancelled(Exception):
    pass


class NothingToDo(Refusal):
    """The job is skipped, which is no failure."""


@dataclass
class Outcome:
    message: str = ""
    result: dict[str, Any] = field(default_factory=dict)


class Run:
    """One attempt at a job, as its runner sees it."""

    def __init__(self, job: Job, heart: Heart, watcher: Progress) -> None:
        self.job, self.language, self.user = job, job.language, job.user
        self._heart, self._watcher = heart, watcher
        self.batches: list[Batch] = []

    def new_batch(self, kind: Batch.Kind, model: str, as_of: int, **fields: Any) -> Batch:
        """A batch that is activated when the job lands, and swept away if it does not."""
        self.batches.append(
            Batch.objects.create(language=self.language, kind=kind, model=model, as_of=as_of, **fields)
        )
        return self.batches[-1]

    def progress(self, stage: str, fraction: float) -> None:
        if self._heart.cancelled:
            raise Cancelled
        self._heart.latest = Pulse(stage, fraction)
        self._watcher(stage, fraction)

    @contextmanager
    def landing(self) -> Iterator[Outcome]:
        """The transaction that shows the job's work and marks it done: both happen once, or neither."""
        outcome = Outcome()
        for batch in self.batches:
            announce(batch)
        with locked(self.language, f"{self.job.get_kind_display()} by {self.user or 'the system'}"):
            yield outcome
            for batch in self.batches:
                activate(batch)
            if cancel_requested(self.job):
                raise Cancelled
            if not end_job(self.job, JobState.DONE, outcome.message, outcome.result):
                raise Cancelled


def claim(job_id: int) -> Job | None:
    """Of all the workers that get a job's message, one wins."""
    job = Job.objects.filter(pk=job_id, state=JobState.QUEUED).first()
    if job is None:
        return None
    waiting = Job.objects.filter(pk=job_id, state=JobState.QUEUED, attempt=job.attempt)
    if not waiting.update(state=JobState.RUNNING, attempt=F("attempt") + 1, started=timezone.now()):
        return None
    job.state, job.attempt = JobState.RUNNING, job.attempt + 1
    return job


def execute(job: Job, watcher: Progress = silent) -> Job:
    heart = Heart(job)
    heart.start()
    run = Run(job, heart, watcher)
    try:
        import_string(RUNNERS[JobKind(job.kind)])(run, **job.arguments)
    except (Cancelled, KeyboardInterrupt):
        end_job(job, JobState.CANCELLED, "Cancelled.")
    except Refusal as refusal:
        # Nightly runs meet languages that have nothing to learn from yet.
        skipped = isinstance(refusal, NothingToDo) or job.scheduled
        end_job(job, JobState.SKIPPED if skipped else JobState.FAILED, str(refusal))
    except Exception as error:
        if isinstance(error, Error) and not connection.in_atomic_block:
            connection.close()
        cause = plain_cause(error)
        if cause is None:
            logger.exception("Job %s failed", job.pk)
            cause = f"A fault in Lexwright stopped this job ({error!r}). The log has the details."
        end_job(job, JobState.FAILED, cause)
    finally:
        heart.stop()
    for batch in run.batches:
        sweep(batch)
    return Job.objects.get(pk=job.pk)


def run_here(language: Language, kind: JobKind, watcher: Progress, **arguments: Any) -> Job:
    """Run a job in this process, in place of one of its kind that no worker has started."""
    reclaim_lost_jobs()
    for waiting in language.jobs.filter(kind=kind, kind__in=MODEL_KINDS, state=JobState.QUEUED):
        end_job(waiting, JobState.CANCELLED, "A run from the command line took its place.")
    # On its last attempt from the start, so that no worker repeats a command that was killed.
    job = create_job(
        language,
        kind,
        None,
        arguments=arguments,
        state=JobState.RUNNING,
        attempt=MAX_ATTEMPTS,
        started=timezone.now(),
    )
    return execute(job, watcher)
