"""Inserting plain tuples, several times faster than `bulk_create` builds and inserts model instances."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.db.models.expressions import RawSQL

from lexicon.planner import analyse_if_grown
from lexicon.progress import Progress

T = TypeVar("T")

# Below SQLite's limit of 32,766 variables, so that a chunk fits in an `__in` filter.
CHUNK = 5000
# A job writes this many rows at a turn, so that a decision never waits long for it.
ROWS_A_TURN = 1000


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def rows_at_once(model: type[models.Model]) -> int:
    """Few, where a row may hold a whole file."""
    return 8 if any(isinstance(field, models.BinaryField) for field in model._meta.fields) else CHUNK


def counted(rows: models.QuerySet[Any, T], stage: str, progress: Progress) -> Iterator[T]:
    """The rows, a chunk in memory at a time, with word of how many have gone by."""
    total = 0
    for number, chunk in enumerate(chunks(rows.iterator(CHUNK))):
        if number and not total:
            total = rows.count() or 1
        progress(stage, min(1, number * CHUNK / total) if total else 0)
        yield from chunk


def insert_rows(
    model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]], /, **constants: Any
) -> int:
    """Insert rows, pass over those that a unique constraint already has, and count the rest.

    Values are given as the database takes them: ids for foreign keys, text for JSON. Defaults do not
    apply. Outside a transaction each chunk commits alone.
    """
    quote = connection.ops.quote_name
    by_name = {field.name: field for field in model._meta.fields}
    columns = [by_name[name] for name in (*fields, *constants)]
    head = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(f'{c.column}') for c in columns)})"
    fixed = tuple(constants.values())
    inserted = 0
    for chunk in chunks(rows):
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    f"{head} {_select_from_json(columns, len(fields))} ON CONFLICT DO NOTHING",
                    [*fixed, *map(_as_json, zip(*chunk, strict=True))],
                )
            else:
                cursor.executemany(
                    f"{head} VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT DO NOTHING",
                    [(*row, *fixed) for row in chunk],
                )
            added = cursor.rowcount
        inserted += added
        analyse_if_grown(model, added)
    return inserted


def _select_from_json(columns: list[models.Field[Any, Any]], varying: int) -> str:
    """Each varying column comes as a JSON array, which is written and read three times as fast as SQL's."""
    names = [f"c{number}" for number in range(varying)]
    values = [*names, *["%s"] * (len(columns) - varying)]
    casts = (
        f"{value}::{f'{it.db_type(connection)}'.partition('(')[0]}"
        for value, it in zip(values, columns, strict=True)
    )
    arrays = ", ".join(["json_array_elements_text(%s)"] * varying)
    return f"SELECT {', '.join(casts)} FROM ROWS FROM ({arrays}) AS given({', '.join(names)})"


def _as_json(values: Sequence[Any]) -> str:
    def as_text(value: object) -> str:
        return rf"\x{value.hex()}" if isinstance(value, bytes) else str(value)

    return json.dumps(values, ensure_ascii=False, default=as_text)


def id_list(ids: Iterable[int]) -> RawSQL:
    """For a lookup `__in`. Django would check and bind each of the numbers, at many times the cost."""
    return RawSQL(", ".join(f"{pk:d}" for pk in ids) or "NULL", [])
