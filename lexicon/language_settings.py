"""Changing a language's settings, as a step of its history."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User

from lexicon.bulk import chunks
from lexicon.changes import record
from lexicon.errors import Refusal, Stale
from lexicon.models import Change, Language, Lexeme, Role
from lexicon.roles import has_role
from lexicon.text import sort_key

SETTINGS = ("code", "name", "spaced_segments", "opaque_lemmas")


def edit_settings(language: Language, user: User | None, seen: Mapping[str, Any], **values: Any) -> Change:
    with record(language, user, Change.Action.EDIT, role=Role.MANAGER) as change:
        if seen != current_settings(language):
            raise Stale("The settings were changed since you opened them. Nothing was saved.")
        change_settings(change, **values)
        change.summary = f"Changed the settings: {'; '.join(describe_settings(change))}"
    return change


def current_settings(language: Language) -> dict[str, Any]:
    return dict(Language.objects.values(*SETTINGS).get(pk=language.pk))


def change_settings(change: Change, **values: Any) -> None:
    """Give the language these values within a change. Only a manager may."""
    current = current_settings(change.language)
    if differing := {name: value for name, value in values.items() if value != current[name]}:
        if not has_role(change.user, change.language, Role.MANAGER):
            names = " and ".join(f"“{name.replace('_', ' ')}”" for name in differing)
            raise Refusal(
                f"This would change {names} for all of {change.language}, which only a manager may do."
            )
        write_settings(change.language, differing)
        change.settings |= {name: [current[name], value] for name, value in differing.items()}


def write_settings(language: Language, values: Mapping[str, Any]) -> None:
    if "code" in values:
        if Language.objects.filter(code__iexact=values["code"]).exclude(pk=language.pk).exists():
            raise Refusal(f"There is already a language with the code “{values['code']}”.")
        _sort_again(language, values["code"])
    Language.objects.filter(pk=language.pk).update(**values)
    vars(language).update(values)


def describe_settings(change: Change) -> list[str]:
    def shown(value: object) -> object:
        return ("off", "on")[value] if isinstance(value, bool) else value

    return [
        f"{name.replace('_', ' ')}: {shown(old)} → {shown(new)}"
        for name, (old, new) in change.settings.items()
    ]


def _sort_again(language: Language, code: str) -> None:
    for ids in chunks(language.lexemes.values_list("pk", flat=True)):
        lexemes = list(Lexeme.objects.filter(pk__in=ids))
        for lexeme in lexemes:
            lexeme.sort_key = sort_key(code, lexeme.lemma)
        Lexeme.objects.bulk_create(
            lexemes, update_conflicts=True, unique_fields=["id"], update_fields=["sort_key"]
        )
