"""Replacing all of a language's proposals of one kind in one step.

A job writes a new batch, unseen and in short transactions, and then activates it.
"""

from typing import TypeVar

from django.db.models import QuerySet

from lexicon.bulk import ROWS_A_TURN, chunks
from lexicon.changes import models_of, settle_since
from lexicon.languages import locked
from lexicon.models import PENDING, Batch, Language, Proposal
from lexicon.planner import MANY_ROWS, analyse_if_many_pending

P = TypeVar("P", bound=Proposal)


def active_batch(language: Language, kind: Batch.Kind) -> Batch | None:
    return language.batches.filter(kind=kind, active=True).first()


def pending(model: type[P], language: Language, kind: Batch.Kind) -> QuerySet[P]:
    """What awaits review."""
    return pending_in(model, active_batch(language, kind))


def pending_in(model: type[P], batch: Batch | None) -> QuerySet[P]:
    return model._default_manager.filter(PENDING, batch=batch) if batch else model._default_manager.none()


def announce(batch: Batch) -> None:
    """Tell the database's planner of a written batch. That may take a second, so hold no lock."""
    for model in models_of(Proposal):
        analyse_if_many_pending(model, pending_in(model, batch)[:MANY_ROWS].count())


def activate(batch: Batch) -> None:
    """Show the batch in place of the last, less what people have settled since its run began."""
    with locked(batch.language):
        settle_since(batch.language, batch.as_of)
        batch.language.batches.filter(kind=batch.kind, active=True).update(active=False)
        batch.active = True
        batch.save(update_fields=["active"])


def sweep(batch: Batch) -> None:
    """When a run is over, delete the proposals of its batch and earlier ones that are not active."""
    unseen = batch.language.batches.filter(kind=batch.kind, active=False, pk__lte=batch.pk)
    for model in models_of(Proposal):
        rows = model._default_manager
        for ids in chunks(rows.filter(batch__in=unseen).values_list("pk", flat=True), ROWS_A_TURN):
            # Built out here, which leaves a gap in which others get the lock.
            going = rows.filter(pk__in=ids)
            with locked(batch.language):
                going.delete()
