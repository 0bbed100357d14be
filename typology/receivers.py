"""Settling noun proposals that a change has overtaken."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from lexicon.bulk import chunks
from lexicon.changes import settle
from lexicon.errors import Refusal, Stale
from lexicon.models import PENDING, Batch, Change, Decision, Entry, Lexeme, Verdict
from typology.models import Contradiction, TypeSuggestion
from typology.nouns import of_nouns
from typology.profiling import stored_profile


@receiver(settle)
def settle_overtaken(changes: QuerySet[Change], **signal: Any) -> None:
    latest = changes.order_by("pk").last()
    if latest is None or not latest.language.batches.filter(kind=Batch.Kind.TYPES).exists():
        return
    language = latest.language
    suggestions = TypeSuggestion.objects.filter(PENDING, batch__language=language)
    contradictions = Contradiction.objects.filter(PENDING, batch__language=language)

    written = Entry.objects.filter(of_nouns(language), changed_in__in=changes)
    renamed = Entry.objects.filter(
        of_nouns(language), lexeme__in=Lexeme.objects.filter(changed_in__in=changes)
    )
    for entries, cause in ((written, "changed_in"), (renamed, "lexeme__changed_in")):
        causes = list(entries.values_list("lexeme__lemma", cause))
        _settle(suggestions, "lemma", causes)
        _settle(contradictions, "entry__lexeme__lemma", causes)

    rejected = Decision.objects.filter(changed_in__in=changes, verdict=Verdict.REJECTED)
    for subject, kind, change in rejected.values_list("subject", "batch__kind", "changed_in"):
        if kind == Batch.Kind.TYPES:
            _settle(suggestions, "lemma", [(subject, change)])
        elif kind == Batch.Kind.CONTRADICTIONS:
            _settle(contradictions, "entry__identifier", [(subject, change)])

    if edit := changes.filter(action__in=[Change.Action.PROFILE, Change.Action.UNDO]).order_by("pk").last():
        for proposals in (suggestions, contradictions):
            proposals.exclude(type__in=language.noun_types.values("name")).update(settled_in=edit)
            # No later run could replace these.
            if not language.corpora.exists():
                proposals.update(settled_in=edit)


@receiver(settle)
def refuse_faulty_profile(changes: QuerySet[Change], **signal: Any) -> None:
    """Types and cues name features without a foreign key, so undo cannot see that they build on them."""
    if undoing := changes.filter(undid__action=Change.Action.PROFILE).first():
        try:
            stored_profile(undoing.language)
        except Refusal as fault:
            raise Stale(f"A later edit of the profile builds on this. Undo that first. {fault}") from None


def _settle(proposals: QuerySet[Any], field: str, causes: Iterable[tuple[str, int]]) -> None:
    """`causes` pairs a value of the field with the change that settles it."""
    by_change = defaultdict(list)
    for value, change in causes:
        by_change[change].append(value)
    for change, values in by_change.items():
        for chunk in chunks(values):
            proposals.filter(**{f"{field}__in": chunk}).update(settled_in=change)
