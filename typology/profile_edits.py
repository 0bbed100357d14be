"""Editing one row of a language's profile. An edit that would leave the profile faulty is refused."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max

from lexicon.changes import check_version, delete_rows, record, save_row
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.models import Change, Role, Template
from typology.models import CueRow, FeatureRow, TypeRow
from typology.profiling import stored_profile

Row = FeatureRow | TypeRow | CueRow | Template


def save_profile_row(row: Row, user: User | None, version: int | None, values: Mapping[str, Any]) -> Change:
    """Give a row these values. A new row has only its language set, and no version."""
    language, kind = row.language, row._meta.verbose_name
    with record(language, user, Change.Action.PROFILE, role=Role.MANAGER) as change:
        rows = type(row).objects.filter(language=language)
        if row.pk:
            check_version(row, version or 0)
            if all(getattr(row, name) == value for name, value in values.items()):
                return change
        else:
            row.position = rows.aggregate(last=Max("position", default=-1))["last"] + 1
        verb, old_name = "Edited" if row.pk else "Added", row.name
        vars(row).update(values)
        if not isinstance(row, Template) and rows.filter(name=row.name).exclude(pk=row.pk).exists():
            raise Refusal(f"There is already a {kind} called {quoted(row.name)}.")
        save_row(change, row)
        if isinstance(row, FeatureRow) and old_name not in ("", row.name):
            _rename_feature(change, old_name, row.name)
        stored_profile(language)
        change.summary = f"{verb} the {kind} {row}"
    return change


def delete_profile_row(row: Row, user: User | None, version: int) -> Change:
    """Entries of a deleted type stay in the lexicon."""
    language, summary = row.language, f"Deleted the {row._meta.verbose_name} {row}"
    with record(language, user, Change.Action.PROFILE, summary, role=Role.MANAGER) as change:
        check_version(row, version)
        if isinstance(row, FeatureRow) and (users := _using(change, row.name)):
            raise Refusal(f"Take {row} out of these first: {', '.join(map(str, users))}.")
        delete_rows(change, type(row).objects.filter(pk=row.pk))
    return change


def _using(change: Change, feature: str) -> list[TypeRow | CueRow]:
    return [
        *(row for row in change.language.noun_types.all() if feature in row.features),
        *(cue for cue in change.language.cues.all() if feature in cue.weights),
    ]


def _rename_feature(change: Change, old: str, new: str) -> None:
    for row in _using(change, old):
        if isinstance(row, TypeRow):
            row.features = [new if name == old else name for name in row.features]
        else:
            row.weights[new] = row.weights.pop(old)
        save_row(change, row)
