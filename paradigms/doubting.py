"""Turning the audit's ranking into stored doubts."""

from collections.abc import Sequence

from lexicon.batches import basis
from lexicon.models import Batch
from paradigms import attestation
from paradigms.dataset import Dataset
from paradigms.filler import data
from paradigms.models import Doubt
from paradigms.proposals import insert_proposals, rejected_forms

# The audit ranks every form. Nobody reads further than this share of them.
DOUBTED_SHARE = 0.05
MIN_DOUBTS = 50


def write_doubts(batch: Batch, doubts: Sequence[data.Doubt], dataset: Dataset) -> int:
    """Store the top of the audit's list, less the forms that people have already vouched for."""
    forms = sum(len(paradigm.forms) for paradigm in dataset.paradigms)
    top = doubts[: max(MIN_DOUBTS, round(DOUBTED_SHARE * forms))]
    kept = rejected_forms(Batch.Kind.DOUBTS, list({doubt.key for doubt in top}))
    owners = {paradigm.key: paradigm for paradigm in dataset.paradigms}
    seen = attestation.sightings(dataset.language, (owners[doubt.key].name for doubt in top), dataset.cells)
    rows = []
    for doubt in top:
        owner = owners[doubt.key]
        cell = dataset.cells[owner.pos][doubt.cell]
        if doubt.form != doubt.expected and doubt.form not in kept.get((doubt.key, cell.key), ()):
            frequency = sum(sighting.tokens for sighting in seen.get((owner.name, owner.pos), ()))
            rows.append(
                (
                    doubt.key,
                    cell.pk,
                    doubt.form,
                    doubt.expected,
                    float(doubt.score),
                    frequency,
                    basis(owner.name, owner.pos),
                )
            )
    fields = ["lexeme", "cell", "text", "expected", "score", "frequency", "basis"]
    return insert_proposals(batch, Doubt, fields, rows)
