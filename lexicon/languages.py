"""Finding, creating and locking languages."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

import icu
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection, transaction

from lexicon.errors import Refusal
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
def _in_turn() -> Iterator[None]:
    """Writers that wait for SQLite's own lock poll it, ever more slowly. This one wakes them at once."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with (settings.LEXWRIGHT_HOME / "write.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def locked(language: Language) -> Iterator[None]:
    """A transaction during which nobody else writes to this language."""
    with _in_turn(), transaction.atomic():
        # On SQLite the transaction itself holds the write lock.
        list(Language.objects.select_for_update(no_key=True).filter(pk=language.pk).values_list("pk"))
        yield
