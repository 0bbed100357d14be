"""Keeping, removing and restoring the rows of a step in bulk. An image is a row's values by column."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from django.db import connection
from django.db.models import Max, Min, OuterRef, QuerySet, Subquery

from lexicon.bulk import chunks, counted
from lexicon.changes import tracked_references
from lexicon.errors import Stale
from lexicon.models import Change, Language, Lexeme, Tracked
from lexicon.models.changes import UndoneRows
from lexicon.progress import Progress
from lexicon.search import unindexed
from lexicon.text import sort_key

Images = Sequence[dict[str, Any]]
REMOVED_AT_ONCE = 30_000


def keep_images(step: Change, model: type[Tracked], progress: Progress) -> None:
    """Keep the rows that a step wrote, before it is undone."""
    fields = [field.attname for field in model._meta.fields]
    rows = model._default_manager.filter(changed_in=step).values_list(*fields)
    for chunk in chunks(counted(rows, f"Keeping {model._meta.verbose_name_plural}", progress)):
        step.undone_rows.create(
            model=model._meta.label, count=len(chunk), content=UndoneRows.pack(fields, chunk)
        )


def restore_images(model: type[Tracked], images: Images) -> None:
    """Write the rows as they were, over any that have their ids."""
    for field in model._meta.fields:
        parent = field.related_model
        if isinstance(parent, type) and issubclass(parent, Tracked):
            wanted = {image[field.attname] for image in images} - {None}
            if parent._default_manager.filter(pk__in=wanted).count() < len(wanted):
                raise Stale(f"The {parent._meta.verbose_name} has been deleted since. Undo that first.")
    rows = [model(**image) for image in images]
    if model is Lexeme:
        # The language's code may have changed since, and its alphabetical order with it.
        code = Language.objects.get(pk=images[0]["language_id"]).code
        for row in cast("list[Lexeme]", rows):
            row.sort_key = sort_key(code, row.lemma)
    model._default_manager.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=[model._meta.pk.name],
        update_fields=[field.name for field in model._meta.fields if not field.primary_key],
    )


def remove_created(step: Change, model: type[Tracked], progress: Progress) -> None:
    """Delete the rows that a step created, a stretch of ids at a time, so that it can be watched and stopped.

    No tracked row hangs from them by now. Django's cascade would look all the same, and for each stretch
    PostgreSQL would read the whole table of forms.
    """
    starts = _created_ids(step, model)[::REMOVED_AT_ONCE]
    # Not by `changed_in`, whose index would give all of the step's rows for each stretch.
    delete = f"DELETE FROM {model._meta.db_table} WHERE created_in_id = %s AND id >= %s AND id < %s"
    with connection.cursor() as cursor:
        for number, start in enumerate(starts):
            progress(f"Removing {model._meta.verbose_name_plural}", number / len(starts))
            cursor.execute(delete, [step.pk, start, start + REMOVED_AT_ONCE])


def hanging_from_created(step: Change, model: type[Tracked]) -> Iterator[QuerySet[Any]]:
    """Table by table, the tracked rows that point at one that the step created."""
    ids = _created_ids(step, model) if tracked_references(model) else range(0)
    for other, key in tracked_references(model) if ids else ():
        # No join: PostgreSQL expects one row of a change that it has not measured, and would try every pair.
        creator = Subquery(model._default_manager.filter(pk=OuterRef(key)).values("created_in"))
        near = other._default_manager.filter(**{f"{key}__gte": ids.start, f"{key}__lt": ids.stop})
        yield near.alias(creator=creator).filter(creator=step.pk)


def _created_ids(step: Change, model: type[Tracked]) -> range:
    """From the first row that the step created to the last. Other languages' rows may lie between."""
    created = model._default_manager.filter(changed_in=step, created_in=step)
    # Or PostgreSQL may walk the whole table in the order of its ids, to find the first.
    span = created.aggregate(first=Min(unindexed("pk"), default=1), last=Max(unindexed("pk"), default=0))
    return range(span["first"], span["last"] + 1)
