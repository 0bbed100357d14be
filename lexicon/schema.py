"""Keeping the database's tables in step with the code."""

from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from lexicon.errors import Refusal
from lexicon.locks import file_lock
from lexicon.progress import progress_bar


def applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def shipped_migrations() -> set[tuple[str, str]]:
    # From the file names: Django's own loader imports every migration, which takes a tenth of a second.
    return {
        (app.label, path.stem)
        for app in apps.get_app_configs()
        for path in Path(app.path, "migrations").glob("[0-9]*.py")
    }


def ensure_current() -> None:
    """Create or upgrade the embedded database. A shared one is upgraded only when its owner says so."""
    applied, shipped = applied_migrations(), shipped_migrations()
    if applied - shipped:
        raise Refusal("This database belongs to a later version of Lexwright. Upgrade, or restore a backup.")
    if applied == shipped:
        return
    if applied and connection.vendor != "sqlite":
        raise Refusal("The database needs an upgrade. Run `lexwright backup`, then `lexwright migrate`.")
    if connection.vendor != "sqlite":
        raise Refusal("The database is empty. Run `lexwright migrate` to set it up.")
    with file_lock("migrate"), progress_bar() as progress:
        progress("Setting up the database", 0)
        call_command("migrate", verbosity=0, skip_checks=True)


def back_up_before_migration(plan: list[object], **signal: object) -> None:
    if connection.vendor == "sqlite" and plan and applied_migrations():
        from lexicon.backup.write import default_path, write_backup

        write_backup(default_path("before-migration"))
