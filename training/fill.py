"""The job that trains the filler and suggests forms."""

from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Batch
from lexicon.snapshots import snapshot
from paradigms.dataset import Dataset, Slot
from paradigms.filler import api
from paradigms.filler.data import Settings, TooLittleData, Unusable
from paradigms.gaps import MOST_SUGGESTIONS, LeftOut, learn_cells, store_learned, want_gaps
from paradigms.suggesting import write_suggestions
from training import versions
from training.models import JobKind, ModelVersion
from training.running import Run

# In points of accuracy.
CLEARLY_WORSE = 10


class _Model(NamedTuple):
    version: ModelVersion
    filler: api.Filler


def fill(
    run: Run,
    wanted: bool = False,
    method: str | None = None,
    seed: int | None = None,
    version: int | None = None,
    limit: int = MOST_SUGGESTIONS,
) -> None:
    """Train if need be, and suggest forms. The method and the seed default to the active version's."""
    language = run.language
    active = _usable(versions.active_version(language, JobKind.FILL))
    if active:
        versions.skip_if_unchanged(run, Batch.Kind.FORMS)
    run.progress("Reading the lexicon", 0)
    with snapshot():
        as_of, dataset = last_change(language), Dataset(language)
    learned = learn_cells(dataset)
    if wanted and not any(paradigm.wanted for paradigm in dataset.paradigms):
        raise Refusal(f"No empty cell of {language} is marked as wanted. Fill every empty cell instead.")
    left_out = LeftOut() if wanted else want_gaps(dataset, learned, limit)

    if version := version or versions.pinned_number(active.version if active else None, method):
        chosen, new = _usable(versions.stored_version(language, JobKind.FILL, version)), None
        if chosen is None:
            raise Refusal(
                f"Version {version} was stored by another version of Lexwright, and cannot be used."
            )
    else:
        last = active.version if active else Settings()
        settings = dataset.settings(method or last.method, last.seed if seed is None else seed)
        # Another method or seed is a manager's choice, and starts a new line of versions.
        rival = active if (settings.method, settings.seed) == (last.method, last.seed) else None
        chosen, new = _train(run, dataset, settings, rival, as_of)

    batch = run.new_batch(Batch.Kind.FORMS, str(chosen.version), as_of)
    count = write_suggestions(batch, chosen.filler, dataset, run.progress)
    what = f"Suggested {count:,} forms. {left_out}".strip() + _unclassified(dataset, count)
    versions.land(run, chosen.version, new, what, partial(store_learned, language, learned, left_out))


def _usable(version: ModelVersion | None) -> _Model | None:
    with suppress(Unusable):
        return _Model(version, api.load(bytes(version.weights))) if version else None
    return None


def _unclassified(dataset: Dataset, suggested: int) -> str:
    """Say how many lexemes have no table. Refuse if they are all that there was to fill."""
    lexemes = dataset.language.lexemes.filter(pos="")
    if "" in dataset.cells or not (count := lexemes.count()):
        return ""
    if not suggested and (bare := lexemes.filter(entries=None).first()):
        raise Refusal(
            f"There is nothing to fill, as lexemes such as {bare} have no part of speech ({count:,} in all). "
            "Import their list again with the option “Part of speech”."
        )
    return f" Lexemes passed over, as they have no part of speech: {count:,}."


def _train(
    run: Run, dataset: Dataset, settings: Settings, rival: _Model | None, as_of: int
) -> tuple[_Model, ModelVersion | None]:
    """The model to use, and the version that was trained, if one was."""
    fingerprint = dataset.fingerprint()
    alike = rival if rival and rival.version.settings == asdict(settings) else None
    if alike and alike.version.fingerprint == fingerprint:
        return alike, None

    withheld: list[Slot] = []
    if alike:
        earlier = [(lexeme, cell) for lexeme, cell in alike.version.withheld]
        withheld = versions.choose_withheld(dataset.slots_since(alike.version.as_of, earlier), settings.seed)
    try:
        filler = api.train(dataset.without(withheld), settings, alike.filler if alike else None, run.progress)
    except TooLittleData as error:
        raise Refusal(str(error)) from error
    new = versions.new_version(
        run.language,
        JobKind.FILL,
        method=settings.method,
        seed=settings.seed,
        settings=asdict(settings),
        fingerprint=fingerprint,
        as_of=as_of,
        withheld=withheld,
        figures=filler.figures,
        weights=filler.dump(),
    )
    trained = _Model(new, api.load(bytes(new.weights)))
    if alike and withheld:
        trial = versions.Trial(
            len(withheld), *(dataset.score(it.filler, withheld) for it in (trained, alike))
        )
        new.trial = str(trial)
        return (trained if trial.passed else alike), new
    if rival and not alike:
        # The language's settings have changed, and there may be no form that neither model has seen.
        now, before = (it.version.figures.get("accuracy", 0) for it in (trained, rival))
        new.trial = (
            f"With the new settings it got {now:.0f}% of held-out forms right, and the last {before:.0f}%."
        )
        return (trained if now >= before - CLEARLY_WORSE else rival), new
    return trained, new
