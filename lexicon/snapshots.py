"""Seeing the database as it stood at one moment, without holding up any writer."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Let all that is read within see the same state. Nothing may be written."""
    if connection.in_atomic_block or (connection.vendor == "sqlite" and _in_sqlite_transaction()):
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not atomic(), which is set to take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _in_sqlite_transaction() -> bool:
    return connection.connection is not None and connection.connection.in_transaction


@contextmanager
def rehearsal() -> Iterator[None]:
    """Throw away all that is written within. SQLite has one writer at a time, so there a copy is written."""
    on_copy = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _on_copy() if on_copy else nullcontext(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def _on_copy() -> Iterator[None]:
    real = connections[DEFAULT_DB_ALIAS]
    real.ensure_connection()
    # Beside the database, as the folder for temporary files may be small or in memory.
    with tempfile.TemporaryDirectory(dir=settings.LEXWRIGHT_HOME, prefix=".preview-") as folder:
        copy = real.copy()
        copy.settings_dict["NAME"] = Path(folder, "copy.sqlite3")
        with closing(sqlite3.connect(copy.settings_dict["NAME"])) as target:
            target.execute("PRAGMA synchronous=OFF")
            target.execute("PRAGMA journal_mode=OFF")
            real.connection.backup(target)
        connections[DEFAULT_DB_ALIAS] = copy
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = real
            copy.close()
