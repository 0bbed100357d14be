"""Answering the lexicon's signals, above all to settle noun proposals that a change has overtaken."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from lexicon.bulk import chunks
from lexicon.changes import Writes, settle
from lexicon.entry_conventions import list_profile_types
from lexicon.errors import Refusal, Stale
from lexicon.models import PENDING, Batch, Change, Decision, Entry, Language, Lexeme, Verdict
from typology.models import Contradiction, NounProposal, TypeSuggestion
from typology.nouns import of_nouns
from typology.profiling import stored_profile


@receiver(settle)
def settle_entered(writes: Writes, **signal: Any) -> None:
    language = writes.language
    if writes.models.isdisjoint({Entry, Lexeme}) or not _has_proposals(language):
        return
    nouns = of_nouns(language)
    renamed = Entry.objects.filter(lexeme__in=writes.rows(Lexeme))
    for entries, cause in ((writes.rows(Entry), "changed_in"), (renamed, "lexeme__changed_in")):
        causes = list(entries.filter(nouns).values_list("lexeme__lemma", cause))
        _settle(_pending(TypeSuggestion, language), "lemma", causes)
        _settle(_pending(Contradiction, language), "entry__lexeme__lemma", causes)


@receiver(settle)
def settle_rejected(writes: Writes, **signal: Any) -> None:
    rejected = writes.rows(Decision).filter(verdict=Verdict.REJECTED)
    for subject, kind, change in rejected.values_list("subject", "batch__kind", "changed_in"):
        if kind == Batch.Kind.TYPES:
            _settle(_pending(TypeSuggestion, writes.language), "lemma", [(subject, change)])
        elif kind == Batch.Kind.CONTRADICTIONS:
            _settle(_pending(Contradiction, writes.language), "entry__identifier", [(subject, change)])


@receiver(settle)
def settle_unfounded(writes: Writes, **signal: Any) -> None:
    """Proposals of a type that has left the table, or from corpora that are gone."""
    language = writes.language
    edits = [change for change in writes.changes if _may_remove_evidence(change)]
    for model in (TypeSuggestion, Contradiction) if edits else ():
        proposals = _pending(model, language)
        # With no corpus, no later run could replace them.
        if language.corpora.exists():
            proposals = proposals.exclude(type__in=language.noun_types.values("name"))
        proposals.update(settled_in=edits[-1])


def _may_remove_evidence(change: Change) -> bool:
    undone = _undone_by(change)
    return change.action == Change.Action.PROFILE or undone in (Change.Action.PROFILE, Change.Action.IMPORT)


def _undone_by(change: Change) -> str | None:
    return change.undid.action if change.action == Change.Action.UNDO and hasattr(change, "undid") else None


@receiver(settle)
def refuse_faulty_profile(writes: Writes, **signal: Any) -> None:
    """Types and cues name features without a foreign key, so undo cannot see that they build on them."""
    if _undone_by(writes.changes[-1]) == Change.Action.PROFILE:
        try:
            stored_profile(writes.language)
        except Refusal as fault:
            raise Stale(f"A later edit of the profile builds on this. Undo that first. {fault}") from None


@receiver(list_profile_types)
def name_noun_types(language: Language, **signal: Any) -> set[str]:
    return {name.lower() for name in language.noun_types.values_list("name", flat=True)}


def _has_proposals(language: Language) -> bool:
    return language.batches.filter(kind=Batch.Kind.TYPES).exists()


def _pending(model: type[NounProposal], language: Language) -> QuerySet[Any]:
    return model._default_manager.filter(PENDING, batch__language=language)


def _settle(proposals: QuerySet[Any], field: str, causes: Iterable[tuple[str, int]]) -> None:
    """`causes` pairs a value of the field with the change that settles it."""
    by_change = defaultdict(list)
    for value, change in causes:
        by_change[change].append(value)
    for change, values in by_change.items():
        for chunk in chunks(values):
            proposals.filter(**{f"{field}__in": chunk}).update(settled_in=change)
