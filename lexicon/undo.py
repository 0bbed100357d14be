"""Taking a step back, unless a later one builds on it, and bringing it back again."""

from collections.abc import Callable, Iterator
from typing import NoReturn

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import Q
from django.dispatch import Signal

from lexicon.batches import announce
from lexicon.bulk import CHUNK, chunks, counted
from lexicon.changes import Writes, models_of, record, tracked_references, undone_images
from lexicon.errors import Refusal, Stale
from lexicon.images import Images, hanging_from_created, keep_images, remove_created, restore_images
from lexicon.language_settings import write_settings
from lexicon.models import Change, Role, Tracked
from lexicon.models.changes import Reliance
from lexicon.progress import Progress, silent

# Rows of any one table.
MAX_UNDONE_AT_ONCE = 1000

# Sent with the `step` that has just been taken back or brought back. A receiver may raise Stale.
restored = Signal()


def undo(change: Change, user: User | None, progress: Progress = silent) -> Change:
    """Undo a change, which may itself be an undo. Lexicographers undo their own, and managers anybody's."""
    role = Role.LEXICOGRAPHER if user and change.user_id == user.pk else Role.MANAGER
    with record(change.language, user, Change.Action.UNDO, role=role) as undoing:
        change.refresh_from_db()
        if change.undone_in:
            raise Stale(f"This was already undone by {change.undone_in.author}.")
        if not change.can_be_undone:
            raise Refusal("Version 0.1.0 made this undo, and kept nothing of what it took back.")
        step = change.target or change
        redoing = step.undone_in_id is not None
        progress("Looking for later changes", 0)
        try:
            (_bring_back if redoing else _take_back)(step, progress)
        except IntegrityError:
            raise Stale("This would clash with something added later. Nothing was changed.") from None
        Change.objects.filter(Q(pk=step.pk) | Q(target=step), undone_in=None).update(undone_in=undoing)
        step.undone_in = None if redoing else undoing
        step.save(update_fields=["undone_in"])
        restored.send(Change, step=step)
        undoing.target, undoing.lexeme_id = step, step.lexeme_id
        undoing.summary = f"{'Redid' if redoing else 'Undid'}: {step}"
        progress("Reopening suggestions", 0)
    if step.action in (Change.Action.BULK_ACCEPT, Change.Action.IMPORT):
        for batch in change.language.batches.filter(active=True):
            announce(batch)
    return undoing


def is_large(change: Change) -> bool:
    """Whether undoing it may take too long for a request, and should be a job."""
    step = change.target or change
    written = [model._default_manager.filter(changed_in=step) for model in _touched(step)]
    return (
        any(rows[MAX_UNDONE_AT_ONCE:].exists() for rows in (*written, step.revisions.all()))
        or step.undone_rows.filter(count__gt=MAX_UNDONE_AT_ONCE).exists()
        or "code" in step.settings
    )


def _take_back(step: Change, progress: Progress) -> None:
    order = _touched(step)
    _refuse_if_built_upon(step, order)
    _swap_settings(step, present=1)
    for model in order:
        keep_images(step, model, progress)

    def earlier_images(model: type[Tracked]) -> Iterator[Images]:
        revisions = step.revisions.filter(model=model._meta.label).order_by("-pk")
        return chunks(counted(revisions.values_list("before", flat=True), "Restoring", progress))

    _swap(order, lambda model: remove_created(step, model, progress), earlier_images)


def _bring_back(step: Change, progress: Progress) -> None:
    order = _touched(step)
    if undone := step.reliances.exclude(earlier__undone_in=None).first():
        raise Stale(f"This builds on a step that has been undone ({undone.earlier}). Bring that back first.")
    for model in order:
        _refuse_if_rewritten(step, model)
    _swap_settings(step, present=0)

    def remove_again(model: type[Tracked]) -> None:
        deleted = {pk for pk, _ in _revised(step, model)}
        for images in undone_images(step, model) if deleted else ():
            deleted.difference_update(image["id"] for image in images)
        for ids in chunks(deleted):
            for other, key in tracked_references(model):
                for dependent in other._default_manager.filter(**{f"{key}__in": ids})[:1]:
                    _refuse(dependent.changed_in)
            model._default_manager.filter(pk__in=ids).delete()

    def later_images(model: type[Tracked]) -> Iterator[Images]:
        total = step.undone_rows.filter(model=model._meta.label).count()
        for number, images in enumerate(undone_images(step, model)):
            progress(f"Restoring {model._meta.verbose_name_plural}", number / total)
            yield images

    _swap(order, remove_again, later_images)
    step.undone_rows.all().delete()


def _swap(
    order: list[type[Tracked]],
    remove: Callable[[type[Tracked]], None],
    images_of: Callable[[type[Tracked]], Iterator[Images]],
) -> None:
    # Leaves go first, because one may hold the unique key of the row it replaced. Parents go last,
    # because a row may have been moved under one and must move back before it goes.
    leaves = [model for model in order if not tracked_references(model)]
    for model in leaves:
        remove(model)
    for model in order:
        for images in images_of(model):
            restore_images(model, images)
    for model in reversed(order):
        if model not in leaves:
            remove(model)


def _touched(step: Change) -> list[type[Tracked]]:
    """The models whose rows the step created, altered or deleted, parents first."""

    def depth(model: type[Tracked]) -> int:
        return max((1 + depth(other) for other, _ in tracked_references(model)), default=0)

    written = Writes(step.language, [step], step.pk).models
    return sorted((model for model in models_of(Tracked) if model in written), key=depth, reverse=True)


def _swap_settings(step: Change, present: int) -> None:
    """Of each setting's [old, new], replace the one that should be `present` with the other."""
    if step.settings:
        standing = step.language.changes.filter(pk__gt=step.pk, undone_in=None).order_by("-pk")
        if later := standing.filter(settings__has_any_keys=list(step.settings)).first():
            _refuse(later)
        write_settings(step.language, {name: values[1 - present] for name, values in step.settings.items()})


def _refuse_if_built_upon(step: Change, touched: list[type[Tracked]]) -> None:
    for later in (step.overwrites.all(), Reliance.objects.filter(earlier=step)):
        if use := later.filter(change__undone_in=None).first():
            _refuse(use.change)
    for model in touched:
        for dependents in hanging_from_created(step, model):
            for dependent in dependents.filter(changed_in__gt=step.pk)[:1]:
                _refuse(dependent.changed_in)


def _revised(step: Change, model: type[Tracked]) -> Iterator[tuple[int, int]]:
    """The id and the earlier version of each row that the step altered or deleted."""
    return (
        step.revisions.filter(model=model._meta.label).values_list("before__id", "previous").iterator(CHUNK)
    )


def _refuse_if_rewritten(step: Change, model: type[Tracked]) -> None:
    """An undone step can come back only to the very rows that it found."""
    for chunk in chunks(_revised(step, model)):
        rows = model._default_manager.filter(pk__in=[pk for pk, _ in chunk])
        versions = dict(rows.values_list("pk", "changed_in"))
        for pk, previous in chunk:
            if versions.get(pk, 0) > previous:
                _refuse(Change.objects.get(pk=versions[pk]))
            if versions.get(pk) != previous:
                name = model._meta.verbose_name
                raise Stale(
                    f"A {name} that this changed has since been deleted or undone. Nothing was changed."
                )


def _refuse(later: Change) -> NoReturn:
    raise Stale(
        f"A later change by {later.author} ({later}) builds on this. "
        "Undo that one first. Nothing was changed."
    )
