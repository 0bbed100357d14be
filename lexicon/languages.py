"""Finding, creating and deleting languages."""

from pathlib import Path
from typing import Any

import icu
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import QuerySet
from django.db.models.signals import pre_delete

from lexicon.changes import last_change, references
from lexicon.errors import Refusal, Stale
from lexicon.locks import locked
from lexicon.models import Change, Language, Proposal, Tracked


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


def delete_language(language: Language) -> Path:
    """Delete a language with its history and releases. The result is the backup that was made first."""
    from lexicon.backup.write import default_path, write_backup

    saved, as_of = default_path(f"before-deleting-{language.code}"), last_change(language)
    write_backup(saved)
    with locked(language, "Deleting the language"):
        if as_of != last_change(language):
            raise Stale(f"Somebody is still working on {language}. Nothing was deleted.")
        pre_delete.send(Language, instance=language)
        _delete_all(Language.objects.filter(pk=language.pk))
    return saved


def _delete_all(rows: QuerySet[Any]) -> None:
    """Delete rows after all that point at them. Django's own cascade would load every one."""
    for other, key in references(rows.model):
        # Whatever points at a change is found by its language, lexeme or batch too, and much faster.
        if other is not rows.model and not (rows.model is Change and issubclass(other, Tracked | Proposal)):
            _delete_all(other._base_manager.filter(**{f"{key}__in": rows}))
    select, parameters = rows.values("pk").order_by().query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {rows.model._meta.db_table} WHERE id IN ({select})", parameters)
