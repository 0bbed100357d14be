"""Writing a backup: a zip file with a manifest and, for each table, one JSON array a row."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from lexicon.backup import tables
from lexicon.bulk import chunks, rows_at_once
from lexicon.errors import Refusal
from lexicon.progress import Progress, silent
from lexicon.snapshots import snapshot


def default_path(purpose: str) -> Path:
    folder = settings.LEXWRIGHT_HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{purpose}-{timezone.localtime():%Y%m%d-%H%M%S-%f}.zip"


def write_backup(path: Path, progress: Progress = silent) -> None:
    """The file appears whole or not at all, and only its owner may read it: it holds password hashes."""
    if path.exists():
        raise Refusal(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            with snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                _write_tables(archive, progress)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)


def _write_tables(archive: ZipFile, progress: Progress) -> None:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise Refusal("There is nothing to back up: this installation has no database yet.")
    described: dict[str, Any] = {}
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=tables.to_json).encode
    for table, model in tables.models_at(migrations).items():
        if model._meta.app_label in tables.TRANSIENT_APPS:
            continue
        fields = [field.name for field in model._meta.fields]
        rows, size = model._base_manager.order_by("pk").values_list(*fields), rows_at_once(model)
        total = rows.count()
        with archive.open(f"{table}.jsonl", "w", force_zip64=True) as member:
            for number, chunk in enumerate(chunks(rows.iterator(size), size)):
                progress(f"Saving {model._meta.verbose_name_plural}", number * size / total)
                member.write("".join(f"{encode(row)}\n" for row in chunk).encode())
        last_id = tables.last_id(table) if isinstance(model._meta.pk, models.AutoField) else 0
        described[table] = {"fields": fields, "rows": total, "last_id": last_id}
    manifest = {"format": tables.FORMAT, "migrations": migrations, "tables": described}
    archive.writestr(tables.MANIFEST, json.dumps(manifest, indent=1))
