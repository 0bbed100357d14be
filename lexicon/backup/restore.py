"""Restoring a backup, made by this version or an earlier one, on either database."""

import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from lexicon.backup import tables
from lexicon.backup.write import default_path, write_backup
from lexicon.bulk import CHUNK, chunks, insert_rows, rows_at_once
from lexicon.errors import Refusal
from lexicon.locks import all_locked
from lexicon.models import Language
from lexicon.progress import Progress, silent
from lexicon.schema import applied_migrations, ensure_current, shipped_migrations


def restore(path: Path, replace: bool, progress: Progress = silent) -> Path | None:
    """All or nothing. If the database held anything, the result is the backup that was made of it."""
    try:
        with ZipFile(path) as archive:
            return _restore(archive, path, replace, progress)
    except (BadZipFile, zlib.error, EOFError, json.JSONDecodeError) as error:
        raise Refusal(f"{path} is damaged, or is no backup ({error}). Nothing was changed.") from error


def _restore(archive: ZipFile, path: Path, replace: bool, progress: Progress) -> Path | None:
    if tables.MANIFEST not in archive.namelist():
        raise BadZipFile("it has no manifest")
    manifest = json.loads(archive.read(tables.MANIFEST))
    if "format" not in manifest:
        raise BadZipFile("its manifest is not Lexwright's")
    migrations = {(app, name) for app, name in manifest["migrations"]}
    if manifest["format"] > tables.FORMAT or not migrations <= shipped_migrations():
        raise Refusal(f"{path} was made by a later version of Lexwright. Upgrade first.")

    if not applied_migrations():
        # With no tables yet, they can be made as the backup knew them and upgraded with the data in.
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        executor.migrate([m for m in sorted(migrations) if not _has_successor(graph, m, migrations)])
        _load(archive, manifest, progress)
        call_command("migrate", verbosity=0, skip_checks=True)
        return None

    ensure_current()
    occupied = Language.objects.exists() or User.objects.exists()
    if occupied and not replace:
        raise Refusal("This database is in use. With --replace, it is backed up and then overwritten.")
    if migrations != shipped_migrations():
        with tempfile.TemporaryDirectory() as scratch:
            progress("Upgrading the backup", 0)
            return restore(_upgraded(path, Path(scratch)), replace, progress)
    saved = default_path("before-restore") if occupied else None
    # One lock for both, or what is written between them would be in neither.
    with all_locked("Restoring a backup"):
        if saved:
            write_backup(saved, progress)
        _load(archive, manifest, progress)
    return saved


def _has_successor(graph: Any, migration: tables.Migration, among: set[tables.Migration]) -> bool:
    return any(child.key in among for child in graph.node_map[migration].children)


def _upgraded(path: Path, scratch: Path) -> Path:
    """The same backup in today's shape, by way of a new embedded database."""
    environment = os.environ | {"LEXWRIGHT_HOME": str(scratch), "DATABASE_URL": ""}
    environment.pop("DJANGO_SETTINGS_MODULE")
    upgraded = scratch / "upgraded.zip"
    for step in (["restore", str(path.resolve())], ["backup", str(upgraded)]):
        command = [sys.executable, "-P", "-m", "lexwright", *step]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise Refusal(f"{path} could not be upgraded: {done.stderr.strip()}")
    return upgraded


def _load(archive: ZipFile, manifest: dict[str, Any], progress: Progress) -> None:
    by_table = tables.models_at((app, name) for app, name in manifest["migrations"])
    with transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(by_table)))
        # Parents first: SQLite searches the whole child table for each parent that comes late.
        for table in sorted(manifest["tables"], key=lambda table: _depth(by_table[table])):
            described, model = manifest["tables"][table], by_table[table]
            rows = chunks(_read_rows(archive, model, described, progress), rows_at_once(model))
            if sum(insert_rows(model, described["fields"], chunk) for chunk in rows) != described["rows"]:
                raise BadZipFile(f"rows of {table} are missing")
            if described["last_id"]:
                tables.reserve_ids(table, described["last_id"])


def _depth(model: type[models.Model]) -> int:
    parents = {field.related_model for field in model._meta.fields} - {model}
    return max((1 + _depth(parent) for parent in parents if isinstance(parent, type)), default=0)


def _read_rows(
    archive: ZipFile, model: type[models.Model], described: dict[str, Any], progress: Progress
) -> Iterator[list[Any]]:
    by_name = {field.name: field for field in model._meta.fields}
    readers = [tables.from_json(by_name[name]) for name in described["fields"]]
    conversions = [(column, read) for column, read in enumerate(readers) if read]
    with archive.open(f"{model._meta.db_table}.jsonl") as member:
        for number, line in enumerate(member):
            if number % CHUNK == 0:
                progress(f"Restoring {model._meta.verbose_name_plural}", number / max(1, described["rows"]))
            row = json.loads(line)
            for column, read in conversions:
                if row[column] is not None:
                    row[column] = read(row[column])
            yield row
