"""Keeping the database's tables in step with the code."""

import fcntl
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from lexicon.errors import Refusal


def _applied() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def _shipped() -> set[tuple[str, str]]:
    # From the file names: Django's own loader imports every migration, which takes a tenth of a second.
    return {
        (app.label, path.stem)
        for app in apps.get_app_configs()
        for path in Path(app.path, "migrations").glob("[0-9]*.py")
    }


def ensure_current() -> None:
    """Create or upgrade the embedded database. A shared one is upgraded only when its owner says so."""
    if _shipped() <= _applied():
        return
    if connection.vendor != "sqlite":
        raise Refusal("The database is not set up for this version. Back it up, then run: lexwright migrate")
    with (settings.LEXWRIGHT_HOME / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        call_command("migrate", verbosity=0, skip_checks=True)


def copy_before_migration(plan: list[object], **signal: object) -> None:
    if connection.vendor == "sqlite" and plan and _applied():
        folder = settings.LEXWRIGHT_HOME / "backups"
        folder.mkdir(exist_ok=True)
        path = folder / f"before-migration-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
