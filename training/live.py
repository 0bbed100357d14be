"""Using the active filler at once, in the web process, with no retraining."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from django.contrib.auth.models import User

from lexicon.batches import active_batch
from lexicon.changes import last_change
from lexicon.errors import Refusal
from lexicon.models import Batch, Language, Lexeme, Role
from lexicon.roles import require
from lexicon.text import clean_word
from paradigms.dataset import Dataset
from paradigms.filler.data import Paradigm
from paradigms.models import Cell
from paradigms.suggesting import rank_tables, replace_suggestions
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
        yield _load(version.pk, version.fingerprint)


def warm_up(language: Language) -> None:
    """Load the model now, so that the first refresh need not."""
    with _filler(language):
        pass


def refresh_table(lexeme: Lexeme, user: User | None, every_cell: bool = True) -> None:
    """Suggest again from the forms that the lexeme has now: every empty cell, or those now suggested."""
    language = lexeme.language
    require(user, language, Role.LEXICOGRAPHER)
    as_of = last_change(language)
    batch = active_batch(language, Batch.Kind.FORMS)
    with _filler(language) as filler:
        assert batch, "a version and its batch are activated together"
        dataset = Dataset(language, lexeme=lexeme)
        if not every_cell:
            pending = lexeme.form_suggestions.filter(batch=batch, settled_in=None)
            dataset.want_only(set(pending.values_list("cell", flat=True)))
        tables = rank_tables(filler, dataset, dataset.paradigms)
    replace_suggestions(batch, tables, as_of)


@dataclass(frozen=True)
class Prediction:
    cell: Cell
    form: str
    confidence: float


def predict(language: Language, lemma: str, pos: str, lexeme: Lexeme | None) -> list[Prediction]:
    """The best form for each empty cell of a lexeme, or of a word that is none yet. Nothing is stored."""
    with _filler(language) as filler:
        dataset = Dataset(language, lexeme=lexeme or Lexeme(pk=0))
        unknown = Paradigm(clean_word(lemma), pos, {}, tuple(dataset.cells[pos]))
        tables = rank_tables(filler, dataset, dataset.paradigms or [unknown])
    return [
        Prediction(cell, ranked[0].form, ranked[0].confidence)
        for table in tables
        for cell, ranked in table.candidates.items()
    ]
