"""Working out which suggested types and contradictions still await review.

Both hold while their corpora are there and their type is in the table. A suggestion also needs its noun to
have no entry, and a contradiction needs the noun's entries to be as they were.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet

from lexicon.batches import basis, leave_newest_pending, shown_batches, standing_of
from lexicon.bulk import chunks
from lexicon.models import Batch, Entry, Language
from lexicon.text import fold
from typology.models import Contradiction, NounProposal, TypeSuggestion
from typology.nouns import of_nouns, rejections

# For each of a noun's entries: its id, identifier and type.
NounEntries = list[tuple[int, str, str]]


def entries_by_noun(entries: QuerySet[Entry]) -> dict[str, NounEntries]:
    """By lemma in lower case."""
    found = defaultdict(list)
    for lemma, pk, identifier, name in entries.order_by("pk").values_list(
        "lexeme__lemma", "pk", "identifier", "type"
    ):
        found[lemma.lower()].append((pk, identifier, name))
    return found


def proposed_nouns(language: Language) -> set[str]:
    proposals = (model.objects.filter(batch__language=language) for model in (TypeSuggestion, Contradiction))
    return {lemma for rows in proposals for lemma in rows.values_list("lemma", flat=True)}


def settle_proposals(language: Language, lemmas: Iterable[str], cause: int) -> None:
    types = set(language.noun_types.values_list("name", flat=True))
    corpora = set(language.corpora.values_list("pk", flat=True))
    batches = {kind: shown_batches(language, kind) for kind in (Batch.Kind.TYPES, Batch.Kind.CONTRADICTIONS)}
    entries = language.entries.filter(of_nouns(language))

    def settle(
        model: type[NounProposal], kind: Batch.Kind, rows: list[Any], holds: Callable[[Any], bool]
    ) -> None:
        active, shown = batches[kind]
        judged = [
            (
                standing,
                row.lemma,
                row.type in types and corpora >= set(shown[standing.source].corpora) and holds(row),
            )
            for row in rows
            if (standing := standing_of(row)).batch in shown
        ]
        if active:
            leave_newest_pending(model, active, judged, cause)

    for chunk in chunks({spelling for lemma in lemmas for spelling in (lemma, lemma.lower())}, 1000):
        if suggestions := list(TypeSuggestion.objects.filter(lemma__in=chunk).only(*_READ)):
            settle(TypeSuggestion, Batch.Kind.TYPES, suggestions, _unanswered(language, entries, suggestions))
        if contradictions := list(Contradiction.objects.filter(lemma__in=chunk, batch__language=language)):
            settle(
                Contradiction,
                Batch.Kind.CONTRADICTIONS,
                contradictions,
                _unchanged(language, entries, contradictions),
            )


_READ = ("batch", "carried_from", "settled_in", "lemma", "type")


def _unanswered(
    language: Language, entries: QuerySet[Entry], rows: list[TypeSuggestion]
) -> Callable[[Any], bool]:
    lemmas = {spelling for row in rows for spelling in (row.lemma, row.lemma.lower())}
    lexemes = list(language.lexemes.filter(lemma__in=lemmas).values_list("pk", flat=True))
    answered = set(entries.filter(lexeme__in=lexemes).values_list("lexeme__lemma", flat=True))
    answered.update(
        rejections(language, Batch.Kind.TYPES)
        .filter(lexeme=None, subject__in=lemmas)
        .values_list("subject", flat=True)
    )
    return lambda row: answered.isdisjoint({row.lemma, row.lemma.lower()})


def _unchanged(
    language: Language, entries: QuerySet[Entry], rows: list[Contradiction]
) -> Callable[[Any], bool]:
    lexemes = list(
        language.lexemes.filter(folded__in={fold(row.lemma) for row in rows}).values_list("pk", flat=True)
    )
    now = entries_by_noun(entries.filter(lexeme__in=lexemes))
    kept = set(
        rejections(language, Batch.Kind.CONTRADICTIONS)
        .filter(lexeme__in=lexemes)
        .values_list("subject", "proposed")
    )

    def holds(row: Contradiction) -> bool:
        own = now[row.lemma.lower()]
        return row.basis == basis(own) and kept.isdisjoint(entry[1:] for entry in own)

    return holds
