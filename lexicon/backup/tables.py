"""The database's tables as a backup sees them, alike on SQLite and PostgreSQL."""

import base64
import json
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

FORMAT = 1
MANIFEST = "manifest.json"
# Sign-ins and failed sign-ins mean nothing on another server.
TRANSIENT_APPS = {"sessions", "axes"}

Migration = tuple[str, str]


def models_at(migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    """By table, the models as they stood after these migrations, whatever the code says today."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    return {model._meta.db_table: model for model in state.apps.get_models(include_auto_created=True)}


def to_json(value: object) -> str:
    """For the values that JSON has no type for."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else str(value)


def from_json(field: models.Field[Any, Any]) -> Callable[[Any], Any] | None:
    """What makes this field's JSON value ready to insert, if it is not as it stands."""
    if isinstance(field, models.JSONField):
        return json.dumps
    if isinstance(field, models.BinaryField):
        return base64.b64decode
    if isinstance(field, models.DateField | models.DecimalField):
        return lambda value: field.get_db_prep_save(field.to_python(value), connection)
    return None


def last_id(table: str) -> int:
    """The highest id ever given out. History refers to deleted rows, so none may be given again."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return cursor.fetchone()[0] or 0


def reserve_ids(table: str, last: int) -> None:
    if last <= last_id(table):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
