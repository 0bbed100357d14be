"""Using the active filler at once, in the web process, with no retraining."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from django.contrib.auth.models import User

from lexicon.errors import Refusal, Unavailable
from lexicon.models import Language, Lexeme, Role
from lexicon.parts_of_speech import NAMES
from lexicon.roles import require
from lexicon.text import clean_word
from paradigms.dataset import Dataset
from paradigms.filler.data import Paradigm, Unusable
from paradigms.models import Cell
from paradigms.settling import outdated_suggestions
from paradigms.suggesting import rank_tables, replace_suggestions
from training.jobs import AlreadyRunning, queue_job
from training.models import JobKind, ModelVersion
from training.versions import active_version

if TYPE_CHECKING:
    from paradigms.filler.api import Filler

LOADED_MODELS = 4

_one_at_a_time = threading.Lock()


class NoModel(Refusal):
    pass


@lru_cache(LOADED_MODELS)
def _load(version_id: int, fingerprint: str) -> "Filler":
    from paradigms.filler import api

    return api.load(bytes(ModelVersion.objects.get(pk=version_id, fingerprint=fingerprint).weights))


@contextmanager
def _filler(language: Language) -> Iterator["Filler"]:
    version = active_version(language, JobKind.FILL)
    if version is None:
        raise NoModel(f"No model has been trained for {language} yet. Run “Fill paradigms” first.")
    with _one_at_a_time:
        try:
            filler = _load(version.pk, version.fingerprint)
        except Unusable:
            with suppress(AlreadyRunning):
                queue_job(language, JobKind.FILL, None)
            raise NoModel(
                "The model is of an older kind, and is being trained again. Try in a minute or two."
            ) from None
        yield filler


def warm_up(language: Language) -> None:
    """Load the model now, so that the first refresh need not."""
    with _filler(language):
        pass


def refresh_table(lexeme: Lexeme, user: User | None, every_cell: bool = True) -> None:
    """Suggest again from the forms that the lexeme has now: for its empty cells, or as before."""
    language = lexeme.language
    require(user, language, Role.LEXICOGRAPHER)
    with _filler(language) as filler:
        dataset = Dataset(language, lexeme=lexeme)
        _want_gaps(dataset, lexeme.pos)
        if not every_cell and lexeme.wanted_cells.exists():
            dataset.want_only(set(lexeme.form_suggestions.values_list("cell", flat=True)))
        tables = rank_tables(filler, dataset, dataset.paradigms)
    for table in tables:
        replace_suggestions(language, table)


def refresh_if_outdated(lexeme: Lexeme, user: User | None) -> None:
    """After an edit, work out again the suggestions that it has overtaken, if a model can."""
    if outdated_suggestions(lexeme):
        with suppress(NoModel, Unavailable):
            refresh_table(lexeme, user, every_cell=False)


def _want_gaps(dataset: Dataset, pos: str) -> None:
    from paradigms.gaps import stored_learned, want_gaps

    learned = stored_learned(dataset.language, pos)
    if not learned:
        raise NoModel(
            f"The model has seen no {NAMES.get(pos, 'such lexeme')} with forms. "
            "Give some, and run “Fill paradigms”."
        )
    want_gaps(dataset, learned)


@dataclass(frozen=True)
class Prediction:
    cell: Cell
    form: str
    confidence: float


def predict(language: Language, lemma: str, pos: str, lexeme: Lexeme | None) -> list[Prediction]:
    """The best form for each empty cell of a lexeme, or of a word that is none yet. Nothing is stored."""
    with _filler(language) as filler:
        dataset = Dataset(language, lexeme=lexeme or Lexeme(pk=0))
        dataset.paradigms = dataset.paradigms or [Paradigm(clean_word(lemma), pos, {})]
        _want_gaps(dataset, pos)
        tables = rank_tables(filler, dataset, dataset.paradigms)
    return [
        Prediction(cell, ranked[0].form, ranked[0].confidence)
        for table in tables
        for cell, ranked in table.candidates.items()
    ]
