"""Making the writers of a language take turns.

A job or a command waits as long as it takes. A web request waits for two seconds, and is then told why.
"""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from lexicon.errors import Unavailable
from lexicon.models import Language
from lexicon.outages import BUSY, is_busy, plain_cause

PATIENCE_SECONDS = 1.8
in_request = ContextVar("in_request", default=False)


class Holder(NamedTuple):
    """The job or the command that has the lock."""

    purpose: str
    seconds: float

    def __str__(self) -> str:
        return (
            f"The lexicon is busy: {self.purpose} began {self.seconds:.0f} s ago. "
            "Nothing was saved. Try again when it has finished."
        )


@contextmanager
def locked(language: Language, purpose: str = "") -> Iterator[None]:
    """Open a transaction during which nobody else writes to this language.

    `purpose` names the work to those who have to wait for it.
    """
    try:
        with _sqlite_turn(f"{purpose} in {language}" if purpose else ""), transaction.atomic():
            if connection.vendor == "postgresql":
                _lock_row(language, purpose)
            yield
    except (DatabaseError, OSError) as error:
        if in_request.get() and (cause := plain_cause(error)):
            raise Unavailable(cause) from error
        raise


@contextmanager
def all_locked(purpose: str) -> Iterator[None]:
    """Open a transaction during which nobody else writes at all."""
    with _sqlite_turn(purpose), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            tables = set(connection.introspection.django_table_names(only_existing=True))
            languages = Language._meta.db_table
            for table in (languages, *sorted(tables - {languages})):
                cursor.execute(f"LOCK {connection.ops.quote_name(table)} IN EXCLUSIVE MODE")
        yield


@contextmanager
def file_lock(name: str) -> Iterator[None]:
    """Take turns with the other processes of this machine."""
    with _path(name).open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _path(name: str) -> Path:
    return settings.LEXWRIGHT_HOME / f"{name}.lock"


@contextmanager
def _sqlite_turn(purpose: str) -> Iterator[None]:
    """SQLite's own lock is polled, ever more slowly. A lock file wakes the next writer at once."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with _path("write").open("ab", buffering=0) as file:
        _wait_for(file.fileno())
        file.truncate(0)
        with suppress(OSError):  # The disk may be full.
            file.write(b"" if in_request.get() else purpose.encode())
        try:
            yield
        finally:
            file.truncate(0)


def _wait_for(descriptor: int) -> None:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | (fcntl.LOCK_NB if in_request.get() else 0))
        return
    _refuse_if_long(_file_holder())

    def wait(twin: int) -> None:
        # The twin shares the lock, which so ends with it if the request has given up.
        fcntl.flock(twin, fcntl.LOCK_EX)
        os.close(twin)

    waiting = threading.Thread(target=wait, args=[os.dup(descriptor)], daemon=True)
    waiting.start()
    waiting.join(PATIENCE_SECONDS)
    if waiting.is_alive():
        raise Unavailable(str(_file_holder() or BUSY))


def _file_holder() -> Holder | None:
    purpose = _path("write").read_text(errors="replace")
    return Holder(purpose, time.time() - _path("write").stat().st_mtime) if purpose else None


def _lock_row(language: Language, purpose: str) -> None:
    row = Language.objects.filter(pk=language.pk).values_list("pk")
    if not list(row.select_for_update(no_key=True, skip_locked=in_request.get())):
        _refuse_if_long(_row_holder(language))
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                # Not lock_timeout, which starts again for each waiter who is ahead in the line.
                cursor.execute(f"SET LOCAL statement_timeout = {PATIENCE_SECONDS * 1000:.0f}")
                list(row.select_for_update(no_key=True))
                cursor.execute("SET LOCAL statement_timeout TO DEFAULT")
        except DatabaseError as error:
            if is_busy(error):
                raise Unavailable(str(_row_holder(language) or BUSY)) from error
            raise
    if purpose and not in_request.get():
        with connection.cursor() as cursor:
            # Unlike anything written in the transaction, this is seen by others at once. It must be ASCII.
            name = f"lexwright {language.pk} {purpose}".encode("ascii", "replace").decode()[:63]
            cursor.execute("SELECT set_config('application_name', %s, true)", [name])


def _row_holder(language: Language) -> Holder | None:
    prefix = f"lexwright {language.pk} "
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT application_name, extract(epoch FROM clock_timestamp() - xact_start) "
            "FROM pg_stat_activity WHERE datname = current_database() AND xact_start IS NOT NULL "
            "AND starts_with(application_name, %s)",
            [prefix],
        )
        found = cursor.fetchone()
    return Holder(found[0].removeprefix(prefix), float(found[1])) if found else None


def _refuse_if_long(holder: Holder | None) -> None:
    """Requests that queued behind a long job would use up the web server's threads."""
    if holder and holder.seconds > PATIENCE_SECONDS:
        raise Unavailable(str(holder))
