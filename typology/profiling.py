"""A language's profile in the database: reading it and replacing it."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.changes import delete_rows, record, save_row
from lexicon.conventions import set_conventions
from lexicon.entry_classes import classify_by_entries
from lexicon.entry_conventions import PROFILE_ADVICE
from lexicon.errors import Refusal, Stale
from lexicon.formats.problems import refuse
from lexicon.models import Change, Language, Role, Template
from typology.models import CueRow, FeatureRow, TypeRow
from typology.profile import Cue, Feature, LexicalType, Profile


def plain_row(row: FeatureRow | TypeRow | CueRow) -> Any:
    kind = {FeatureRow: Feature, TypeRow: LexicalType, CueRow: Cue}[type(row)]
    values = (getattr(row, field.name) for field in dataclasses.fields(kind))
    return kind(*(tuple(value) if isinstance(value, list) else value for value in values))


def type_table(language: Language) -> Profile:
    """The features and types alone, which is quick."""
    return Profile(
        tuple(map(plain_row, language.features.all())), tuple(map(plain_row, language.noun_types.all()))
    )


def stored_profile(language: Language) -> Profile:
    templates = language.templates.values(*Template.DATA)
    return dataclasses.replace(
        type_table(language),
        cues=tuple(map(plain_row, language.cues.all())),
        templates=tuple({name: value for name, value in template.items() if value} for template in templates),
        conventions=language.conventions,
    )


def required_profile(language: Language) -> Profile:
    """The language's profile, which must have enough to classify with."""
    profile = stored_profile(language)
    if not any(vars(profile).values()):
        raise Refusal(f"{language} has no table of noun types. {PROFILE_ADVICE}")
    lacks = {
        "a feature": not profile.features,
        "two noun types": not profile.types,
        "a second noun type": len(profile.types) == 1,
    }
    if missing := " and ".join(name for name, lacking in lacks.items() if lacking):
        raise Refusal(f"The profile of {language} still needs {missing}. Add that under Profile.")
    return profile


def profile_version(language: Language, before: Change | None = None) -> int:
    edits = language.changes.filter(action=Change.Action.PROFILE, undone_in=None)
    earlier = edits.filter(pk__lt=before.pk) if before else edits
    return earlier.order_by("-pk").values_list("pk", flat=True).first() or 0


def load_profile(
    language: Language, user: User | None, profile: Profile, name: str, seen: int | None = None
) -> Change:
    """Make this the language's profile. Entries stay as they are, and loading it again changes nothing.

    `seen` is the `profile_version` that the user had before them.
    """
    with record(
        language, user, Change.Action.PROFILE, f"Loaded the profile {name}", role=Role.MANAGER
    ) as change:
        if seen not in (None, profile_version(language, before=change)):
            raise Stale("The profile has been edited since you opened this page. Nothing was changed.")
        for rows, wanted in (
            (language.features, profile.features),
            (language.noun_types, profile.types),
            (language.cues, profile.cues),
        ):
            _replace(change, rows.all(), [_stored_values(row) for row in wanted], "name")
        _replace(change, language.templates.all(), [*map(_template_values, profile.templates)], "position")
        try:
            set_conventions(change, profile.conventions)
        except Refusal as fault:
            refuse(name, None, str(fault))
        classify_by_entries(change)
    return change


def _stored_values(row: Feature | LexicalType | Cue) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in vars(row).items()}


def _template_values(template: Mapping[str, Any]) -> dict[str, Any]:
    return {"name": "", "pos": "", "rules": {}} | {name: value for name, value in template.items() if value}


def _replace(change: Change, rows: QuerySet[Any], wanted: Sequence[dict[str, Any]], key: str) -> None:
    """Leave these rows in this order, touching only those that differ."""
    placed = [values | {"position": position} for position, values in enumerate(wanted)]
    delete_rows(change, rows.exclude(**{f"{key}__in": [values[key] for values in placed]}))
    stored = {getattr(row, key): row for row in rows}
    for values in placed:
        row = stored.get(values[key]) or rows.model(language=change.language)
        if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
            vars(row).update(values)
            save_row(change, row)
