"""Storing, comparing, activating and pruning model versions."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db.models import Max

from lexicon import batches
from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Batch, Language
from training.jobs import queue_job
from training.models import Job, JobKind, ModelVersion
from training.running import NothingToDo, Run

T = TypeVar("T")

KEPT_VERSIONS = 5
WITHHELD_SHARE = 0.2
MAX_WITHHELD = 500


def active_version(language: Language, kind: JobKind) -> ModelVersion | None:
    return language.model_versions.filter(kind=kind, active=True).first()


def stored_version(language: Language, kind: str, number: int) -> ModelVersion:
    if version := language.model_versions.filter(kind=kind, number=number, pruned=False).first():
        return version
    raise Refusal(f"Version {number} is not stored. Only the last {KEPT_VERSIONS} versions are kept.")


def new_version(language: Language, kind: JobKind, **fields: Any) -> ModelVersion:
    """Not saved until its job lands."""
    last = language.model_versions.filter(kind=kind).aggregate(last=Max("number"))["last"] or 0
    return ModelVersion(language=language, kind=kind, number=last + 1, **fields)


def go_back_to(version: ModelVersion, user: User | None) -> Job:
    """Queue a job that makes this version the active one and suggests with it."""
    stored_version(version.language, version.kind, version.number)
    return queue_job(version.language, version.kind, user, version=version.number)


def pinned_number(active: ModelVersion | None, method: str | None) -> int | None:
    """The version that a manager went back to. It stays in use until a run names a method."""
    return active.number if active and active.pinned and not method else None


def skip_if_unchanged(run: Run, kind: Batch.Kind) -> None:
    batch = batches.active_batch(run.language, kind)
    if run.job.scheduled and batch and batch.as_of == last_change(run.language):
        raise NothingToDo("Nothing has changed since the last run.")


def choose_withheld(unseen: Sequence[T], seed: int) -> list[T]:
    """Of what the active version never saw, the part that the new one will not see either."""
    return random.Random(seed).sample(unseen, min(MAX_WITHHELD, math.ceil(WITHHELD_SHARE * len(unseen))))


@dataclass(frozen=True)
class Trial:
    """How many of the withheld items the new and the active version get right."""

    items: int
    new: int
    active: int

    @property
    def passed(self) -> bool:
        return self.new >= self.active

    def __str__(self) -> str:
        return f"Of {self.items} that neither had seen, it got {self.new} right and the last {self.active}."


def land(
    run: Run,
    version: ModelVersion,
    new: ModelVersion | None,
    what: str,
    also: Callable[[], None] = lambda: None,
) -> None:
    """End a model's job: store the `new` version, and show `version` and the run's batches in one step."""
    with run.landing() as outcome:
        versions = run.language.model_versions.filter(kind=version.kind)
        also()
        if new:
            new.save()
        chosen = run.job.arguments.get("version")
        pinned = (
            versions.filter(number__gt=chosen).exists()
            if chosen
            else version.pinned and not run.job.arguments.get("method")
        )
        versions.update(active=False, pinned=False)
        versions.filter(pk=version.pk).update(active=True, pinned=pinned)
        recent = versions.order_by("-number").values("pk")[:KEPT_VERSIONS]
        versions.filter(active=False, pruned=False).exclude(pk__in=recent).update(pruned=True, weights=b"")
        outcome.message = f"{what} Model: {version}."
        if pinned:
            outcome.message += " A manager chose it, so no other was trained."
        if new and new != version:
            outcome.message += f" The newly trained {new} was worse and is not used. {new.trial}"
