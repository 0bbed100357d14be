"""Finding, creating and locking languages."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import icu
from django.core.exceptions import ValidationError
from django.db import connection, transaction

from lexicon.errors import Refusal
from lexicon.locks import file_lock
from lexicon.models import Language


def existing_language(code: str) -> Language:
    if language := Language.objects.filter(code__iexact=code).first():
        return language
    codes = ", ".join(Language.objects.order_by("code").values_list("code", flat=True))
    known = f"The languages are: {codes}." if codes else "There is none yet: import a file first."
    raise Refusal(f"There is no language “{code}”. {known}")


def language_or_new(code: str) -> Language:
    if language := Language.objects.filter(code__iexact=code).first():
        return language
    language = Language(code=code, name=code)
    try:
        language.full_clean()
    except ValidationError:
        raise Refusal(f"“{code}” is no language code: use up to 40 letters, digits and hyphens.") from None
    locale = icu.Locale(code)
    if locale.getISO3Language():
        language.name = locale.getDisplayName(icu.Locale.getEnglish())[:100]
    language.save()
    return language


@contextmanager
def locked(language: Language) -> Iterator[None]:
    """A transaction during which nobody else writes to this language."""
    # Writers that wait for SQLite's own lock poll it, ever more slowly. A lock file wakes them at once.
    queued = connection.vendor == "sqlite" and not connection.in_atomic_block
    with file_lock("write") if queued else nullcontext(), transaction.atomic():
        # On SQLite the transaction itself holds the write lock.
        list(Language.objects.select_for_update(no_key=True).filter(pk=language.pk).values_list("pk"))
        yield
