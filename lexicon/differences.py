"""What a step of the history added, changed and removed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from django.core.exceptions import ObjectDoesNotExist

from lexicon.bulk import CHUNK
from lexicon.changes import Writes, models_of, undone_images
from lexicon.models import Change, Lexeme, Tracked
from lexicon.parts_of_speech import NAMES

SHOWN_ROWS = 100
# What a row holds for the machine's sake, or what its name already says.
_UNSAID = {"id", "language", "created_in", "changed_in", "origin", "batch", "position"}


class Difference(NamedTuple):
    """One row. `old` is empty if it was added, and `new` if it was removed."""

    owner: str
    old: str
    new: str


class Differences(NamedTuple):
    """The first of those in one kind of record."""

    kind: str
    rows: list[Difference]
    more: bool


def differences(change: Change) -> list[Differences]:
    """For an undo, those of the step that it took back or brought back."""
    step = change.target or change
    touched = Writes(step.language, [step], step.pk).models
    settings = [
        Difference(name.replace("_", " "), str(old), str(new)) for name, (old, new) in step.settings.items()
    ]
    found = [_of_model(step, model) for model in models_of(Tracked) if model in touched]
    return [Differences("settings", settings, False)] * bool(settings) + found


def wording(row: Tracked) -> str:
    """A row's content, as a person would read it."""
    if text := getattr(row, "text", None):
        return str(text)
    if isinstance(row, Lexeme):
        return f"{row} ({NAMES.get(row.pos, 'unclassified')})"
    fields = (it for it in row._meta.fields if it.editable and not it.is_relation and it.name not in _UNSAID)
    said = (f"{field.verbose_name}: {value}" for field in fields if (value := getattr(row, field.name)))
    return "\n".join(said) or str(row)


def owner_of(row: Tracked) -> str:
    """The lexeme and the cell of a row, without which a form or a comment means little."""
    owners = []
    for name in ("lexeme", "cell"):
        # A removed row's lexeme or cell may have gone with it.
        with suppress(ObjectDoesNotExist):
            owners.append(getattr(row, name, None))
    return ", ".join(str(owner) for owner in owners if owner)


def _of_model(step: Change, model: type[Tracked]) -> Differences:
    revisions = step.revisions.filter(model=model._meta.label).order_by("pk")
    before = {image["id"]: image for image in revisions.values_list("before", flat=True)[: SHOWN_ROWS + 1]}
    after = {image["id"]: image for image in _images_after(step, model, set(before))}
    rows = []
    for pk in list(before | after)[:SHOWN_ROWS]:
        old, new = (model(**images[pk]) if pk in images else None for images in (before, after))
        owners = dict.fromkeys(owner_of(row) for row in (old, new) if row)
        rows.append(
            Difference(" → ".join(filter(None, owners)), *(wording(row) if row else "" for row in (old, new)))
        )
    return Differences(str(model._meta.verbose_name_plural), rows, len(before | after) > SHOWN_ROWS)


def _images_after(step: Change, model: type[Tracked], altered: set[int]) -> Iterator[dict[str, Any]]:
    """The rows of these ids as the step left them, and the first of those that it created."""
    standing: Any = model._default_manager.filter(changed_in=step)
    overwritten = step.overwrites.filter(model=model._meta.label).values_list("before", flat=True)
    created, missing = 0, set(altered)
    for image in chain(
        standing.filter(pk__in=altered).values(),
        standing.filter(created_in=step).values()[: SHOWN_ROWS + 1],
        overwritten.iterator(CHUNK),
        chain.from_iterable(undone_images(step, model)),
    ):
        is_new = image["created_in_id"] == step.pk
        if image["id"] in missing or (is_new and created <= SHOWN_ROWS):
            missing.discard(image["id"])
            created += is_new
            yield image
        if created > SHOWN_ROWS and not missing:
            return
