"""Writing tracked rows so that they can be undone.

with record(language, user, Change.Action.EDIT, "Renamed cantr to cantar") as change:
    lexeme.lemma = "cantar"
    save_row(change, lexeme)
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, TypeVar

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.dispatch import Signal

from lexicon.bulk import CHUNK, chunks, insert_rows
from lexicon.errors import Conflict, Stale
from lexicon.locks import locked
from lexicon.models import Change, Language, Lexeme, Revision, Role, Tracked
from lexicon.models.changes import Reliance, UndoneRows
from lexicon.roles import require

M = TypeVar("M", bound=Model)

# Sent with `writes`. Receivers work out which of the proposals that it bears on still await review.
settle = Signal()


@dataclass(frozen=True)
class Writes:
    """What some steps of a language wrote, whether they stand or have been undone."""

    language: Language
    steps: list[Change]
    # The change on whose account proposals are settled.
    cause: int

    @cached_property
    def _written(self) -> set[type[Model]]:
        return written_models(self.steps)

    @cached_property
    def models(self) -> set[type[Model]]:
        """Those whose rows were created, altered or deleted."""
        written = self._written
        logs = [log.objects.filter(change__in=self.steps) for log in (Revision, UndoneRows) if log in written]
        labels = {label for log in logs for label in log.values_list("model", flat=True).distinct()}
        return {model for model in models_of(Tracked) if model in written or model._meta.label in labels}

    def values(self, model: type[Tracked], field: str) -> set[Any]:
        """The values that a field had in those rows, before and after."""
        if model not in self.models:
            return set()
        label = model._meta.label
        found = set(
            model._default_manager.filter(changed_in__in=self.steps).values_list(field, flat=True).distinct()
        )
        revisions = Revision.objects.filter(change__in=self.steps, model=label)
        if Revision not in self._written:
            revisions = revisions.none()
        if field == "lexeme_id":
            found.update(revisions.values_list(field, flat=True).distinct())
        else:
            found.update(image[field] for image in revisions.values_list("before", flat=True).iterator(CHUNK))
        for step in self.steps:
            for images in undone_images(step, model):
                found.update(image[field] for image in images)
        return found - {None}


def undone_images(step: Change, model: type[Tracked]) -> Iterator[list[dict[str, Any]]]:
    """A chunk at a time, the rows as an undone step had left them."""
    if step.undone_in_id:
        kept = step.undone_rows.filter(model=model._meta.label).order_by("pk")
        yield from (rows.images() for rows in kept.iterator(1))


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
    rehearsed: bool = False,
) -> Iterator[Change]:
    """One all-or-nothing step, taken alone and with the user's role checked.

    The body may set the change's summary. A change that wrote nothing is dropped, and its `pk` is None.
    One that is `rehearsed` will be thrown away by the caller, so it takes no lock and settles nothing.
    """
    require(user, language, role)
    with (
        transaction.atomic()
        if rehearsed
        else locked(language, f"{action.label} by {user or 'the command line'}")
    ):
        change = Change.objects.create(
            language=language,
            user=user,
            action=action,
            summary=summary,
            lexeme_id=lexeme.pk if lexeme else None,
        )
        yield change
        writes = Writes(language, [change.target or change], change.pk)
        if change.target or change.settings or writes.models:
            change.save(update_fields=["summary", "lexeme_id", "target", "settings"])
            if not rehearsed:
                settle.send(Change, writes=writes)
        else:
            transaction.set_rollback(True)
            change.pk = None


def written_models(changes: Sequence[Change]) -> set[type[Model]]:
    """The models in which the changes have left rows. One query, since every decision asks."""
    columns: dict[type[Model], str] = {Revision: "change_id", UndoneRows: "change_id"}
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
    """Bring the proposals up to date with all that was done or undone after a change."""
    later = language.changes.filter(pk__gt=change_id).select_related("target").order_by("pk")
    # As lists of ids: given a subquery, PostgreSQL expects the largest import and scans whole tables.
    for changes in chunks(later):
        steps = list(dict.fromkeys(change.target or change for change in changes))
        settle.send(Change, writes=Writes(language, steps, changes[-1].pk), catching_up=True)


def rely_on(change: Change, earlier: Iterable[int]) -> None:
    """Note that an import repeats rows which these changes wrote, so that no undo takes them away."""
    known = change.reliances.values_list("earlier", flat=True)
    if others := set(earlier) - {change.pk}:
        imports = Change.objects.filter(pk__in=others, action=Change.Action.IMPORT).exclude(pk__in=known)
        Reliance.objects.bulk_create(Reliance(change=change, earlier=other) for other in imports)


def check_version(row: Tracked, version: int) -> None:
    """Within a change, reload the row and refuse if it is not the version that the user saw."""
    try:
        row.refresh_from_db()
    except row.DoesNotExist:
        raise Stale(f"This {row._meta.verbose_name} has been deleted since you opened it.") from None
    if row.changed_in_id != version:
        later = row.changed_in
        raise Conflict(f"This was changed by {later.author} since you opened it ({later}).", row)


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
