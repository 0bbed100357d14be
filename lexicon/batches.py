"""Which of a language's proposals await review.

A job writes a new batch, unseen and in short transactions, and then activates it. From then on one rule
holds: a proposal is pending while all that it was made from is as it was, and nobody has answered it.
Each change and each undo applies that rule again to the proposals that it bears on.
"""

from collections.abc import Container, Hashable, Iterable, Iterator
from hashlib import blake2s
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from lexicon.bulk import ROWS_A_TURN, chunks, id_list
from lexicon.changes import models_of, settle_since
from lexicon.locks import locked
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


def by_source(rows: QuerySet[P], language: Language, kind: Batch.Kind) -> Iterator[tuple[Batch, QuerySet[P]]]:
    """Split pending proposals by the batch that made them."""
    active, shown = shown_batches(language, kind)
    if active:
        yield active, rows.filter(carried_from=None)
        for pk in set(rows.exclude(carried_from=None).order_by().values_list("carried_from", flat=True)):
            yield shown[pk], rows.filter(carried_from=pk)


def announce(batch: Batch) -> None:
    """Tell the database's planner of a written batch. That may take a second, so hold no lock."""
    for model in models_of(Proposal):
        analyse_if_many_pending(model, pending_in(model, batch)[:MANY_ROWS].count())


def activate(batch: Batch) -> None:
    """Show the batch in place of the last, less what has been overtaken since its run began."""
    with locked(batch.language):
        batch.language.batches.filter(kind=batch.kind, active=True).update(active=False)
        batch.active = batch.shown = True
        batch.save(update_fields=["active", "shown"])
        settle_since(batch.language, batch.as_of)


class Standing(NamedTuple):
    """Where a stored proposal stands."""

    pk: int
    batch: int
    carried_from: int | None
    settled_in: int | None

    @property
    def source(self) -> int:
        return self.carried_from or self.batch


def standing_of(proposal: Proposal) -> Standing:
    return Standing(proposal.pk, proposal.batch_id, proposal.carried_from_id, proposal.settled_in_id)


def leave_pending(
    model: type[Proposal], active: Batch, rows: Iterable[Standing], holding: Container[int], cause: int
) -> None:
    """Of these proposals, have just those await review whose ids are `holding`."""
    settled, reopened, carried = [], [], []
    for row in rows:
        if row.pk not in holding:
            if row.batch == active.pk and not row.settled_in:
                settled.append(row.pk)
        elif row.batch != active.pk:
            carried.append(row.pk)
        elif row.settled_in:
            reopened.append(row.pk)
    updates: list[tuple[list[int], dict[str, Any]]] = [
        (settled, {"settled_in": cause}),
        (reopened, {"settled_in": None}),
        (carried, {"settled_in": None, "batch": active, "carried_from": Coalesce("carried_from", "batch")}),
    ]
    for ids, values in updates:
        for chunk in chunks(ids):
            model._default_manager.filter(pk__in=id_list(chunk)).update(**values)


def leave_newest_pending(
    model: type[Proposal], active: Batch, rows: Iterable[tuple[Standing, Hashable, bool]], cause: int
) -> None:
    """The same for rows that come with their subject and whether they hold. A subject keeps its newest."""
    standings, newest = [], {}
    for row, subject, holds in sorted(rows, key=lambda found: found[0].source):
        standings.append(row)
        # A later run that has dropped a proposal has the last word.
        if holds and (row.batch == active.pk or row.settled_in):
            newest[subject] = row.pk
    leave_pending(model, active, standings, set(newest.values()), cause)


def shown_batches(language: Language, kind: Batch.Kind) -> tuple[Batch | None, dict[int, Batch]]:
    """The active batch, and by id all that have ever been active."""
    shown = language.batches.filter(kind=kind, shown=True).in_bulk()
    return next((batch for batch in shown.values() if batch.active), None), shown


def basis(*made_from: object) -> int:
    """Sum up what a proposal was made from, in a number that fits a column."""
    return int.from_bytes(blake2s(ascii(made_from).encode(), digest_size=6).digest())


def sweep(batch: Batch) -> None:
    """When a run is over, delete the proposals that are no longer shown and that no undo could bring back."""
    earlier = batch.language.batches.filter(kind=batch.kind, active=False, pk__lte=batch.pk)
    replaced = list(earlier.filter(shown=True).order_by("-pk")[:2])
    for model in models_of(Proposal):
        rows = model._default_manager
        old = replaced[1:] if model.NAMED_BY_ID else replaced[:1]
        for doomed in (
            rows.filter(batch__in=earlier.filter(shown=False)),
            model.unneeded(rows.filter(batch__in=old)),
        ):
            for ids in chunks(doomed.values_list("pk", flat=True), ROWS_A_TURN):
                # Built out here, which leaves a gap in which others get the lock.
                going = rows.filter(pk__in=ids).exclude(batch__active=True)
                with locked(batch.language):
                    going.delete()
