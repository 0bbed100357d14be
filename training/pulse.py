"""A running job's heartbeat, its progress, and the request to cancel it.

They are kept beside the job table, in a cache that every process shares, because an import on SQLite
holds the write lock and must still be watched and stopped.
"""

import logging
import threading
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.db import Error, connection

from training.models import Job

logger = logging.getLogger(__name__)

# Twice a second, or more often where a job is soon given up for lost.
BEAT_SECONDS = min(0.5, settings.LEXWRIGHT_JOB_TIMEOUT / 120)
CANCEL_SECONDS = 24 * 3600


class Pulse(NamedTuple):
    stage: str
    fraction: float


def pulse(job: Job) -> Pulse | None:
    """None when no worker has given a sign of life within the timeout."""
    return caches["jobs"].get(_key(job, "pulse"))


def request_cancel(job: Job) -> None:
    caches["jobs"].set(_key(job, "cancel"), True, CANCEL_SECONDS)


def cancel_requested(job: Job) -> bool:
    return caches["jobs"].has_key(_key(job, "cancel"))


def _key(job: Job, name: str) -> str:
    # With the time, because a restored database may use a job's number again.
    return f"{name}-{job.pk}-{job.created.timestamp()}"


class Heart(threading.Thread):
    """Beats for a job on a connection of its own, however busy the job is."""

    def __init__(self, job: Job) -> None:
        super().__init__(daemon=True)
        self.job = job
        self.latest = Pulse("Starting", 0)
        self.cancelled = False
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                caches["jobs"].set(_key(self.job, "pulse"), self.latest, settings.LEXWRIGHT_JOB_TIMEOUT)
                self.cancelled = cancel_requested(self.job)
            except (Error, OSError) as error:
                logger.warning("Job %s missed a heartbeat: %s", self.job.pk, error)
                connection.close()
            self._stopping.wait(BEAT_SECONDS)
        connection.close()

    def stop(self) -> None:
        self._stopping.set()
        self.join()
