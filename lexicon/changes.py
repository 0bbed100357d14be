"""Writing tracked rows so that they can be undone.

with record(language, user, Change.Action.EDIT, "Renamed cantr to cantar") as change:
    lexeme.lemma = "cantar"
    save_row(change, lexeme)
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeVar

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.dispatch import Signal

from lexicon.bulk import CHUNK, chunks, insert_rows
from lexicon.errors import Stale
from lexicon.languages import locked
from lexicon.models import Change, Language, Lexeme, Revision, Role, Tracked
from lexicon.roles import require

M = TypeVar("M", bound=Model)

# Sent with `writes`. Receivers mark the pending proposals that its changes have overtaken.
settle = Signal()


@dataclass(frozen=True)
class Writes:
    """Some changes to a language, oldest first, and the models in which they have left rows."""

    language: Language
    changes: list[Change]
    models: set[type[Model]]

    def rows(self, model: type[M]) -> QuerySet[M]:
        rows = model._default_manager
        if model not in self.models:
            return rows.none()
        return rows.filter(**{"change__in" if model is Revision else "changed_in__in": self.changes})


def models_of(base: type[M]) -> list[type[M]]:
    return [model for model in apps.get_models() if issubclass(model, base)]


def references(model: type[Model]) -> list[tuple[type[Model], str]]:
    """The models that point at this one, each with the name of its foreign key."""
    return [
        (other, field.name)
        for other in apps.get_models()
        for field in other._meta.fields
        if field.related_model is model
    ]


def tracked_references(model: type[Model]) -> list[tuple[type[Tracked], str]]:
    return [(other, key) for other, key in references(model) if issubclass(other, Tracked)]


def last_change(language: Language) -> int:
    """A number that grows whenever the language's lexicon, corpora or profile change."""
    return language.changes.order_by("-pk").values_list("pk", flat=True).first() or 0


@contextmanager
def record(
    language: Language,
    user: User | None,
    action: Change.Action,
    summary: str = "",
    *,
    role: Role = Role.LEXICOGRAPHER,
    lexeme: Lexeme | None = None,
) -> Iterator[Change]:
    """One all-or-nothing step, taken alone and with the user's role checked.

    The body may set the change's summary. A change that wrote nothing is dropped, and its `pk` is None.
    """
    require(user, language, role)
    with locked(language):
        change = Change.objects.create(
            language=language,
            user=user,
            action=action,
            summary=summary,
            lexeme_id=lexeme.pk if lexeme else None,
        )
        yield change
        written = written_models([change])
        if written or action == Change.Action.UNDO:
            change.save(update_fields=["summary", "lexeme_id"])
            settle.send(Change, writes=Writes(language, [change], written))
        else:
            transaction.set_rollback(True)
            change.pk = None


def written_models(changes: Sequence[Change]) -> set[type[Model]]:
    """Revision is among them if a row was altered or deleted. One query, since every decision asks."""
    columns: dict[type[Model], str] = {Revision: "change_id"}
    columns.update(dict.fromkeys(models_of(Tracked), "changed_in_id"))
    ids = ", ".join(f"{change.pk:d}" for change in changes)
    tests = (
        f"EXISTS (SELECT 1 FROM {model._meta.db_table} WHERE {column} IN ({ids}))"
        for model, column in columns.items()
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(tests)}")
        return set(compress(columns, cursor.fetchone()))


def settle_since(language: Language, change_id: int) -> None:
    """Settle the proposals that later changes have overtaken."""
    # As lists of ids: given a subquery, PostgreSQL expects the largest import and scans whole tables.
    for changes in chunks(language.changes.filter(pk__gt=change_id, undone_in=None).order_by("pk")):
        settle.send(Change, writes=Writes(language, changes, written_models(changes)))


def check_version(row: Tracked, version: int) -> None:
    """Within a change, reload the row and refuse if it is not the version that the user saw."""
    try:
        row.refresh_from_db()
    except row.DoesNotExist:
        raise Stale(f"This {row._meta.verbose_name} has been deleted since you opened it.") from None
    if row.changed_in_id != version:
        later = row.changed_in
        raise Stale(f"This was changed by {later.author} since you opened it ({later}). Reload to see it.")


def create_rows(
    change: Change,
    model: type[Tracked],
    fields: Sequence[str],
    rows: Iterable[Sequence[Any]],
    /,
    **constants: Any,
) -> int:
    return insert_rows(model, fields, rows, created_in=change.pk, changed_in=change.pk, **constants)


def save_row(change: Change, row: Tracked) -> None:
    if row.pk is None:
        row.created_in = change
    else:
        _remember(change, type(row)._default_manager.filter(pk=row.pk))
    row.changed_in = change
    row.save()


def update_rows(change: Change, rows: QuerySet[Any], **values: Any) -> int:
    _remember(change, rows)
    return rows.update(changed_in=change, **values)


def delete_rows(change: Change, rows: QuerySet[Any]) -> int:
    """Delete tracked rows with all that hangs from them."""
    for model, key in tracked_references(rows.model):
        delete_rows(change, model._default_manager.filter(**{f"{key}__in": rows}))
    _remember(change, rows)
    return rows.delete()[1].get(rows.model._meta.label, 0)


def _remember(change: Change, rows: QuerySet[Any]) -> None:
    lexeme_key = "id" if rows.model is Lexeme else "lexeme_id"
    # A row that this change has already touched needs no second image.
    images = rows.exclude(changed_in=change).values().iterator(CHUNK)
    insert_rows(
        Revision,
        ["previous", "lexeme_id", "before"],
        ((image["changed_in_id"], image.get(lexeme_key), json.dumps(image)) for image in images),
        change=change.pk,
        model=rows.model._meta.label,
    )
