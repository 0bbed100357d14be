"""Jobs for operations that can be too long for a request."""

from collections.abc import Sequence

from lexicon import releases
from lexicon import undo as undoing
from lexicon.errors import Refusal
from training import bulk
from training.running import Run


def accept(
    run: Run, min_confidence: float, kinds: Sequence[str] = tuple(bulk.KINDS), pos: str = "", seen: str = ""
) -> None:
    with run.landing() as outcome:
        change = bulk.accept_above(
            run.language, run.user, bulk.Threshold(min_confidence, kinds, pos), seen, run.progress
        )
        outcome.message, outcome.result = f"{change}.", {"change_id": change.pk}


def undo(run: Run, change: int) -> None:
    target = run.language.changes.filter(pk=change).first()
    if target is None:
        raise Refusal(f"{run.language} has no change {change}.")
    with run.landing() as outcome:
        outcome.message = f"{undoing.undo(target, run.user, run.progress)}."


def release(run: Run, name: str, notes: str = "") -> None:
    with run.landing() as outcome:
        frozen = releases.freeze(run.language, run.user, name, notes, run.progress)
        outcome.message, outcome.result = f"Froze release {frozen.name}.", {"release": frozen.name}
