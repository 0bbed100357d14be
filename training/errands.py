"""Jobs for operations that can be too long for a request."""

from typing import Any

from lexicon import releases
from lexicon import undo as undoing
from lexicon.errors import Refusal
from training import bulk
from training.running import Run


def accept(run: Run, seen: str = "", **chosen: Any) -> None:
    threshold = bulk.Threshold(**chosen)
    with run.landing() as outcome:
        change = bulk.accept_above(run.language, run.user, threshold, seen, run.progress)
        outcome.message, outcome.result = f"{change}.", {"change_id": change.pk}
        if bulk.is_uncalibrated(run.language, threshold):
            outcome.message += f" {bulk.UNCALIBRATED}"


def undo(run: Run, change: int) -> None:
    target = run.language.changes.filter(pk=change).first()
    if target is None:
        raise Refusal(f"{run.language} has no change {change}.")
    with run.landing() as outcome:
        undone = undoing.undo(target, run.user, run.progress)
        outcome.message, outcome.result = f"{undone}.", {"change_id": undone.pk}


def release(run: Run, name: str, notes: str = "") -> None:
    with (
        releases.drafted(run.language, run.user, name, notes, run.progress) as store,
        run.landing() as outcome,
    ):
        frozen = store()
        outcome.message, outcome.result = f"Froze release {frozen.name}.", {"release": frozen.name}
