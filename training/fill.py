"""The job that trains the filler and suggests forms."""

from dataclasses import asdict

from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Batch
from paradigms.dataset import Dataset, Slot
from paradigms.filler import api
from paradigms.filler.data import Settings, TooLittleData
from paradigms.suggesting import write_suggestions
from training import versions
from training.models import JobKind, ModelVersion
from training.running import Run


def fill(
    run: Run,
    wanted: bool = False,
    method: str | None = None,
    seed: int | None = None,
    version: int | None = None,
) -> None:
    """The method and the seed default to those of the active version."""
    versions.skip_if_unchanged(run, Batch.Kind.FORMS)
    language = run.language
    run.progress("Reading the lexicon", 0)
    as_of = last_change(language)
    dataset = Dataset(language, only_wanted=wanted)
    if wanted and not any(paradigm.wanted for paradigm in dataset.paradigms):
        raise Refusal(f"No empty cell of {language} is marked as wanted. Fill every empty cell instead.")
    if version:
        chosen, new = versions.stored_version(language, JobKind.FILL, version), None
    else:
        active = versions.active_version(language, JobKind.FILL)
        settings = dataset.settings(
            method or (active.method if active else Settings.method),
            seed if seed is not None else active.seed if active else Settings.seed,
        )
        # Other settings are a manager's choice, and start a new line of versions.
        rival = active if active and active.settings == asdict(settings) else None
        chosen, new = _train(run, dataset, settings, rival, as_of)
    batch = run.new_batch(Batch.Kind.FORMS, str(chosen), as_of)
    count = write_suggestions(batch, api.load(bytes(chosen.weights)), dataset, run.progress)
    what = f"Suggested {count:,} forms."
    if "" not in dataset.cells and (unclassified := language.lexemes.filter(pos="").count()):
        what += f" Lexemes passed over, as they have no part of speech: {unclassified:,}."
    versions.land(run, chosen, new, what)


def _train(
    run: Run, dataset: Dataset, settings: Settings, rival: ModelVersion | None, as_of: int
) -> tuple[ModelVersion, ModelVersion | None]:
    """The version to use, and the version that was trained, if one was."""
    fingerprint = dataset.fingerprint()
    if rival and rival.fingerprint == fingerprint:
        return rival, None
    previous = api.load(bytes(rival.weights)) if rival else None
    withheld: list[Slot] = []
    if rival:
        unseen = dataset.slots_since(rival.as_of, [(lexeme, cell) for lexeme, cell in rival.withheld])
        withheld = versions.choose_withheld(unseen, settings.seed)
    try:
        filler = api.train(dataset.without(withheld), settings, previous, run.progress)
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
    if not (rival and previous and withheld):
        return new, new
    rights = [dataset.score(model, withheld) for model in (filler, previous)]
    trial = versions.Trial(len(withheld), *rights)
    new.trial = str(trial)
    return (new if trial.passed else rival), new
