"""What people have corrected or deleted in Lexwright, which an older file must not bring back."""

from collections.abc import Iterator
from typing import Any

from lexicon.bulk import CHUNK
from lexicon.models import Language, Revision, Tracked

PASSED_OVER = "Passed over, having been corrected or deleted in Lexwright"


def superseded(language: Language, model: type[Tracked], *fields: str) -> set[tuple[Any, ...]]:
    """These fields of each row as it was before a change that stands altered or deleted it."""
    return {tuple(image[field] for field in fields) for _, image in earlier_images(language, model)}


def earlier_images(language: Language, model: type[Tracked]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each such change's id, and the row as that found it, oldest first."""
    revisions = Revision.objects.filter(
        change__in=language.changes.filter(undone_in=None), model=model._meta.label
    )
    return revisions.order_by("pk").values_list("change", "before").iterator(CHUNK)
