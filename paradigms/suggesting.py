"""Turning the filler's candidates into stored suggestions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from lexicon.bulk import CHUNK, chunks
from lexicon.changes import settle_since
from lexicon.languages import locked
from lexicon.models import Batch
from lexicon.progress import Progress
from paradigms import attestation
from paradigms.dataset import Dataset
from paradigms.filler import data
from paradigms.models import Cell, FormSuggestion
from paradigms.proposals import insert_proposals, rejected_forms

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

    def rows(self) -> Iterator[tuple[Any, ...]]:
        lowest = min((ranked[0].confidence for ranked in self.candidates.values()), default=0)
        for cell, ranked in self.candidates.items():
            stored = json.dumps(ranked, ensure_ascii=False, separators=(",", ":"))
            telling = cell.features == self.telling
            yield self.paradigm.key, cell.pk, *ranked[0][:2], stored, telling, lowest, self.frequency


def _weigh(
    candidates: list[data.Candidate], cell: data.Cell, seen: list[attestation.Sighting]
) -> list[Ranked]:
    """Bayes' rule over the candidates and the chance that none of them is right."""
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
        candidates = {}
        for features, guesses in filled.items():
            cell = dataset.cells[paradigm.pos][features]
            refused = rejected.get((paradigm.key, cell.key), ())
            if ranked := [r for r in _weigh(guesses, features, seen) if r.form and r.form not in refused]:
                candidates[cell] = ranked
        telling = filler.most_telling_cell(paradigm, filled)
        tables.append(Table(paradigm, candidates, telling, sum(sighting.tokens for sighting in seen)))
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


def replace_suggestions(batch: Batch, tables: Sequence[Table], as_of: int) -> None:
    """Rewrite a few lexemes' suggestions in the active batch. A rejected cell waits for the next run."""
    lexemes = [table.paradigm.key for table in tables]
    with locked(batch.language):
        rejected = rejected_forms(Batch.Kind.FORMS, lexemes)
        refilled = {(table.paradigm.key, cell.pk) for table in tables for cell in table.candidates}
        rows = FormSuggestion.objects.filter(lexeme__in=lexemes)
        outdated = [
            pk
            for pk, lexeme, cell, key, text, settled, batch_id in rows.values_list(
                "pk", "lexeme", "cell", "cell__key", "text", "settled_in", "batch"
            )
            if batch_id == batch.pk
            and (not settled or ((lexeme, cell) in refilled and text not in rejected[lexeme, key]))
        ]
        rows.filter(pk__in=outdated).delete()
        store_tables(batch, tables)
        settle_since(batch.language, as_of)
