"""Turning the filler's candidates into stored suggestions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import F

from lexicon.batches import active_batch
from lexicon.bulk import CHUNK, chunks
from lexicon.changes import last_change
from lexicon.locks import locked
from lexicon.models import Batch, Decision, Language, Verdict
from lexicon.progress import Progress
from paradigms import attestation
from paradigms.dataset import Dataset
from paradigms.filler import data
from paradigms.models import Cell, FormSuggestion
from paradigms.proposals import insert_proposals, rejected_forms
from paradigms.settling import settle_suggestions, table_basis

if TYPE_CHECKING:
    from paradigms.filler.api import Filler

CELLS_AT_ONCE = 5000
SUGGESTION_FIELDS = [
    "lexeme",
    "cell",
    "text",
    "confidence",
    "candidates",
    "telling",
    "table_confidence",
    "frequency",
    "basis",
]


class Ranked(NamedTuple):
    """A candidate, in the order that `FormSuggestion.candidates` stores it."""

    form: str
    confidence: float
    tokens: int
    like: Sequence[tuple[str, str]]


@dataclass
class Table:
    paradigm: data.Paradigm
    candidates: dict[Cell, list[Ranked]]
    telling: data.Cell | None
    frequency: int
    basis: int

    def rows(self) -> Iterator[tuple[Any, ...]]:
        lowest = min((ranked[0].confidence for ranked in self.candidates.values()), default=0)
        for cell, ranked in self.candidates.items():
            stored = json.dumps(ranked, ensure_ascii=False, separators=(",", ":"))
            telling = cell.features == self.telling
            yield (
                self.paradigm.key,
                cell.pk,
                *ranked[0][:2],
                stored,
                telling,
                lowest,
                self.frequency,
                self.basis,
            )


def _weigh(
    candidates: list[data.Candidate], cell: data.Cell, seen: list[attestation.Sighting], exists: float
) -> list[Ranked]:
    """Bayes' rule over the candidates and the chance that none is right, or that the cell does not exist."""
    if exists < 1:
        candidates = [replace(c, confidence=c.confidence * exists) for c in candidates]
    if not seen:
        return [Ranked(c.form, round(c.confidence, 6), 0, c.like) for c in candidates]
    supports = [attestation.support(seen, cell, candidate.form) for candidate in candidates]
    total = 1 + sum(c.confidence * (odds - 1) for c, (_, odds) in zip(candidates, supports, strict=True))
    ranked = [
        Ranked(c.form, round(c.confidence * odds / total, 6), tokens, c.like)
        for c, (tokens, odds) in zip(candidates, supports, strict=True)
    ]
    return sorted(ranked, key=lambda candidate: -candidate.confidence)


def rank_tables(filler: "Filler", dataset: Dataset, paradigms: Sequence[data.Paradigm]) -> list[Table]:
    """The filler's candidates, weighed by the corpora, less those that people have rejected."""
    language = dataset.language
    rejected = rejected_forms(Batch.Kind.FORMS, [paradigm.key for paradigm in paradigms])
    sightings = attestation.sightings(language, (paradigm.name for paradigm in paradigms), dataset.cells)
    tables = []
    for paradigm, filled in zip(paradigms, filler.fill(paradigms), strict=True):
        seen = sightings.get((paradigm.name, paradigm.pos), [])
        candidates, chances = {}, dataset.chances.get(paradigm.key, {})
        for features, guesses in filled.items():
            cell = dataset.cells[paradigm.pos][features]
            refused = rejected.get((paradigm.key, cell.key), ())
            if ranked := [
                r
                for r in _weigh(guesses, features, seen, chances.get(features, 1))
                if r.form and r.form not in refused
            ]:
                candidates[cell] = ranked
        telling = filler.most_telling_cell(paradigm, filled)
        frequency = sum(sighting.tokens for sighting in seen)
        tables.append(
            Table(paradigm, candidates, telling, frequency, table_basis(*dataset.basis_of(paradigm)))
        )
    return tables


def write_suggestions(batch: Batch, filler: "Filler", dataset: Dataset, progress: Progress) -> int:
    paradigms = [paradigm for paradigm in dataset.paradigms if paradigm.wanted]
    cells = sum(len(paradigm.wanted) for paradigm in paradigms)
    at_once = max(1, min(CHUNK, CELLS_AT_ONCE * len(paradigms) // max(1, cells)))
    written = 0
    for number, chunk in enumerate(chunks(paradigms, at_once)):
        progress("Suggesting forms", number * at_once / len(paradigms))
        written += store_tables(batch, rank_tables(filler, dataset, chunk))
    return written


def store_tables(batch: Batch, tables: Iterable[Table]) -> int:
    return insert_proposals(
        batch, FormSuggestion, SUGGESTION_FIELDS, (row for table in tables for row in table.rows())
    )


def replace_suggestions(language: Language, table: Table) -> None:
    """Add a table's new suggestions to the active batch. A rejected cell waits for the next run."""
    lexeme = table.paradigm.key
    with locked(language):
        batch = active_batch(language, Batch.Kind.FORMS)
        assert batch, "a version and its batch are activated together"
        decided = Decision.objects.filter(lexeme=lexeme, verdict=Verdict.REJECTED, created_in__gt=batch.as_of)
        rejected = set(decided.filter(batch__kind=batch.kind).values_list("subject", flat=True))
        table.candidates = {
            cell: ranked for cell, ranked in table.candidates.items() if cell.key not in rejected
        }
        again = FormSuggestion.objects.filter(lexeme=lexeme, batch=batch, basis=table.basis)
        again.filter(cell__in=table.candidates).delete()
        store_tables(batch, [table])
        settle_suggestions(language, [lexeme], last_change(language))
        Batch.objects.filter(pk=batch.pk).update(refills=F("refills") + 1)
