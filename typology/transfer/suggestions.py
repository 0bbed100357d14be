"""Pending type suggestions as TSV, commonest noun first."""

from collections.abc import Iterator
from itertools import chain

from lexicon.formats.sheet import plain_tsv
from lexicon.models import Language
from lexicon.transfer.exporting import ExportRun
from typology.review import pending_types


def export_suggestions(run: ExportRun) -> Iterator[str]:
    names = list(run.language.features.values_list("name", flat=True))
    suggestions = pending_types(run.language).order_by("-frequency", "lemma")

    def rows() -> Iterator[list[str]]:
        stored = suggestions.values_list("lemma", "type", "confidence", "features")
        for lemma, lexical_type, confidence, features in run.read(stored):
            # A feature that was added since the run has no probability yet.
            probabilities = {name: f"{probability:.4f}" for name, probability in features}
            yield [lemma, lexical_type, f"{confidence:.4f}", *(probabilities.get(name, "") for name in names)]

    return plain_tsv(chain([["lemma", "type", "confidence", *names]], rows()))


def has_suggestions(language: Language) -> bool:
    return pending_types(language).exists()
