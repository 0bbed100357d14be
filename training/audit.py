"""The job that lists stored forms which the model, not shown them, finds unlikely."""

from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Batch
from lexicon.snapshots import snapshot
from paradigms.dataset import Dataset
from paradigms.doubting import write_doubts
from paradigms.filler import api
from paradigms.filler.data import Settings, TooLittleData
from training.running import Run
from training.versions import skip_if_unchanged


def audit(run: Run) -> None:
    skip_if_unchanged(run, Batch.Kind.DOUBTS)
    with snapshot():
        as_of, dataset = last_change(run.language), Dataset(run.language)
    settings = dataset.settings(Settings.method, Settings.seed)
    try:
        doubts = api.audit(dataset.paradigms, settings, run.progress)
    except TooLittleData as error:
        raise Refusal(str(error)) from error
    batch = run.new_batch(Batch.Kind.DOUBTS, "audit", as_of)
    count = write_doubts(batch, doubts, dataset)
    with run.landing() as outcome:
        outcome.message = f"Listed the {count:,} least likely forms."
