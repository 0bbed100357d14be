"""Taking a change back, unless a later one builds on it."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from django.apps import apps
from django.contrib.auth.models import User
from django.db import IntegrityError, connection
from django.db.models import Max, Min, OuterRef, QuerySet, Subquery
from django.dispatch import Signal

from lexicon.bulk import chunks, counted
from lexicon.changes import (
    Writes,
    models_of,
    record,
    references,
    settle_since,
    tracked_references,
    written_models,
)
from lexicon.errors import Refusal, Stale
from lexicon.models import Change, Proposal, Role, Tracked
from lexicon.planner import analyse_if_many_pending
from lexicon.progress import Progress, silent
from lexicon.search import unindexed

# Rows of any one table.
MAX_UNDONE_AT_ONCE = 1000
REMOVED_AT_ONCE = 30_000

# Sent by a model with `rows`, which an undo has just put back. A receiver may raise Stale.
restored = Signal()


def undo(change: Change, user: User | None, progress: Progress = silent) -> Change:
    """Lexicographers undo their own changes, and managers anybody's."""
    role = Role.LEXICOGRAPHER if user and change.user_id == user.pk else Role.MANAGER
    with record(change.language, user, Change.Action.UNDO, f"Undid: {change}", role=role) as undoing:
        change.refresh_from_db()
        if change.action == Change.Action.UNDO:
            raise Refusal("An undo cannot itself be undone. Do the action again instead.")
        if change.undone_in:
            raise Stale(f"This was already undone by {change.undone_in.author}.")
        progress("Looking for later changes", 0)
        touched = _touched(change)
        _refuse_if_built_upon(change, touched)
        try:
            _take_back(change, undoing, touched, progress)
        except IntegrityError:
            raise Stale("Undoing this would clash with something added later. Nothing was changed.") from None
        progress("Reopening suggestions", 0)
        _reopen(change)
        change.undone_in, undoing.lexeme_id = undoing, change.lexeme_id
        change.save(update_fields=["undone_in"])
    return undoing


def is_large(change: Change) -> bool:
    """Whether undoing it may take too long for a request, and should be a job."""
    written = Writes(change.language, [change], written_models([change]))
    return any(written.rows(model)[MAX_UNDONE_AT_ONCE:].exists() for model in written.models)


def _created_ids(change: Change, model: type[Tracked]) -> range:
    """From the first row that the change created to the last. Other languages' rows may lie between."""
    created = model._default_manager.filter(changed_in=change, created_in=change)
    # Or PostgreSQL may walk the whole table in the order of its ids, to find the first.
    span = created.aggregate(first=Min(unindexed("pk"), default=1), last=Max(unindexed("pk"), default=0))
    return range(span["first"], span["last"] + 1)


def _dependents(change: Change, model: type[Tracked], ids: range) -> Iterator[QuerySet[Any]]:
    """Table by table, the rows that point at one that the change created."""
    for other, key in references(model) if ids else ():
        # No join: PostgreSQL expects one row of a change that it has not measured, and would try every pair.
        creator = Subquery(model._default_manager.filter(pk=OuterRef(key)).values("created_in"))
        near = other._default_manager.filter(**{f"{key}__gte": ids.start, f"{key}__lt": ids.stop})
        yield near.alias(creator=creator).filter(creator=change.pk)


def _refuse_if_built_upon(change: Change, touched: list[type[Tracked]]) -> None:
    if overwrite := change.overwrites.filter(change__undone_in=None).first():
        _refuse(overwrite.change)
    for model in filter(tracked_references, touched):
        for dependents in _dependents(change, model, _created_ids(change, model)):
            if issubclass(dependents.model, Tracked):
                for dependent in dependents.filter(changed_in__gt=change.pk)[:1]:
                    _refuse(dependent.changed_in)


def _refuse(later: Change) -> NoReturn:
    raise Stale(
        f"Undoing this would overwrite a later change by {later.author} ({later}). "
        "Undo that one first. Nothing was changed."
    )


def _touched(change: Change) -> list[type[Tracked]]:
    """The models whose rows the change created, altered or deleted, parents first."""

    def depth(model: type[Tracked]) -> int:
        return max((1 + depth(other) for other, _ in tracked_references(model)), default=0)

    written, revised = (
        written_models([change]),
        set(change.revisions.values_list("model", flat=True).distinct()),
    )
    touched = (model for model in models_of(Tracked) if model in written or model._meta.label in revised)
    return sorted(touched, key=depth, reverse=True)


def _take_back(change: Change, undoing: Change, order: list[type[Tracked]], progress: Progress) -> None:
    # Leaves go first, because one may hold the unique key of the row it replaced. Parents go last,
    # because an older row may have been moved under one and must move back before it goes.
    leaves = [model for model in order if not tracked_references(model)]
    for model in leaves:
        _remove(change, model, progress)
    for model in order:
        revisions = change.revisions.filter(model=model._meta.label).order_by("-pk")
        for images in chunks(counted(revisions.values_list("before", flat=True), "Restoring", progress)):
            _restore(model, images, undoing)
    for model in reversed(order):
        if model not in leaves:
            _remove(change, model, progress)
    # Rows that are back bear the undo's mark just long enough to settle what was proposed in their absence.
    versions = list(change.revisions.values_list("model", "previous").distinct())
    if versions:
        settle_since(change.language, undoing.pk - 1)
    for label, previous in versions:
        ids = change.revisions.filter(model=label, previous=previous).values_list("before__id", flat=True)
        for chunk in chunks(ids):
            apps.get_model(label)._default_manager.filter(pk__in=chunk).update(changed_in=previous)


def _remove(change: Change, model: type[Tracked], progress: Progress) -> None:
    """A stretch of ids at a time, so that it can be watched and stopped, and memory stays flat.

    No tracked row hangs from them by now. Django's cascade would look all the same, and for each stretch
    PostgreSQL would read the whole table of forms.
    """
    ids = _created_ids(change, model)
    for dependents in _dependents(change, model, ids):
        if not issubclass(dependents.model, Tracked):
            dependents.delete()
    starts = ids[::REMOVED_AT_ONCE]
    # Not by `changed_in`, whose index would give all of the change's rows for each stretch.
    delete = f"DELETE FROM {model._meta.db_table} WHERE created_in_id = %s AND id >= %s AND id < %s"
    with connection.cursor() as cursor:
        for number, start in enumerate(starts):
            progress(f"Removing {model._meta.verbose_name_plural}", number / len(starts))
            cursor.execute(delete, [change.pk, start, start + REMOVED_AT_ONCE])


def _reopen(change: Change) -> None:
    reopened = {
        model: model._default_manager.filter(settled_in=change).update(settled_in=None)
        for model in models_of(Proposal)
    }
    for model, count in reopened.items():
        analyse_if_many_pending(model, count)
    if any(reopened.values()):
        # A later change may have overtaken some of them too.
        settle_since(change.language, change.pk)


def _restore(model: type[Tracked], images: Sequence[dict[str, Any]], undoing: Change) -> None:
    for field in model._meta.fields:
        parent = field.related_model
        if isinstance(parent, type) and issubclass(parent, Tracked):
            wanted = {image[field.attname] for image in images} - {None}
            if parent._default_manager.filter(pk__in=wanted).count() < len(wanted):
                raise Stale(f"The {parent._meta.verbose_name} has been deleted since. Undo that first.")
    rows = model._default_manager.bulk_create(
        [model(**image | {"changed_in_id": undoing.pk}) for image in images],
        update_conflicts=True,
        unique_fields=[model._meta.pk.name],
        update_fields=[field.name for field in model._meta.fields if not field.primary_key],
    )
    restored.send(model, rows=rows)
