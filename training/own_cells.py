"""Setting the cells of a group of lexemes, and suggesting their forms again."""

from collections.abc import Collection
from contextlib import suppress

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.models import Change, Language, Lexeme
from paradigms.cell_classes import set_own_cells
from training.jobs import AlreadyRunning, queue_job
from training.live import NoModel, refresh_table
from training.models import JobKind
from training.versions import active_version


def set_and_refill(
    language: Language, user: User, pos: str, lexemes: QuerySet[Lexeme], cells: Collection[int] | None
) -> Change:
    change = set_own_cells(language, user, pos, lexemes, cells)
    if change.pk and active_version(language, JobKind.FILL):
        with suppress(AlreadyRunning, NoModel):
            if change.lexeme_id:
                refresh_table(language.lexemes.get(pk=change.lexeme_id), user)
            else:
                queue_job(language, JobKind.FILL, user)
    return change
