"""What people have corrected or deleted in Lexwright, which an older file must not bring back."""

from typing import Any

from lexicon.bulk import CHUNK
from lexicon.models import Change, Language, Revision, Tracked

PASSED_OVER = "Passed over, having been corrected or deleted in Lexwright"


def superseded(language: Language, model: type[Tracked], *fields: str) -> set[tuple[Any, ...]]:
    """These fields of each row as it was before such a change, unless its lexeme has gone too."""
    standing = language.changes.filter(undone_in=None).exclude(action=Change.Action.IMPORT)
    revisions = Revision.objects.filter(
        change__in=standing, model=model._meta.label, lexeme_id__in=language.lexemes.values("pk")
    )
    images = revisions.values_list("before", flat=True).iterator(CHUNK)
    return {tuple(image[field] for field in fields) for image in images}
