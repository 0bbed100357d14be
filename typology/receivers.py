"""Answering the lexicon's signals."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from lexicon.bulk import chunks
from lexicon.changes import Writes, settle
from lexicon.entry_conventions import list_profile_types
from lexicon.errors import Refusal, Stale
from lexicon.models import Batch, Change, Decision, Entry, Language, Lexeme
from lexicon.models.changes import UndoneRows
from lexicon.undo import restored
from typology.models import Corpus, Occurrences, StoredPassage, TypeRow
from typology.profiling import stored_profile
from typology.settling import proposed_nouns, settle_proposals


@receiver(settle)
def settle_nouns(writes: Writes, **signal: Any) -> None:
    language = writes.language
    if writes.models.isdisjoint({Entry, Lexeme, TypeRow, Corpus}):
        # Most decisions are on forms.
        decided = language.batches.filter(pk__in=writes.values(Decision, "batch_id"))
        if not decided.filter(kind__in=[Batch.Kind.TYPES, Batch.Kind.CONTRADICTIONS]).exists():
            return
    if not language.batches.filter(kind=Batch.Kind.TYPES, active=True).exists():
        return
    if {TypeRow, Corpus} & writes.models:
        lemmas = proposed_nouns(language)
    else:
        lemmas = writes.values(Lexeme, "lemma") | writes.values(Decision, "subject")
        for chunk in chunks(writes.values(Entry, "lexeme_id") | writes.values(Decision, "lexeme_id")):
            lemmas.update(Lexeme.objects.filter(pk__in=chunk).values_list("lemma", flat=True))
    settle_proposals(language, lemmas, writes.cause)


@receiver(restored)
def refuse_faulty_profile(step: Change, **signal: Any) -> None:
    """Types and cues name features without a foreign key, so undo cannot see that they build on them."""
    if step.action == Change.Action.PROFILE:
        try:
            stored_profile(step.language)
        except Refusal as fault:
            raise Stale(f"A later edit of the profile builds on this. Undo that first. {fault}") from None


@receiver(list_profile_types)
def name_noun_types(language: Language, **signal: Any) -> set[str]:
    return {name.lower() for name in language.noun_types.values_list("name", flat=True)}


@receiver(pre_delete, sender=Language)
def delete_undone_corpora(instance: Language, **signal: Any) -> None:
    for rows in UndoneRows.objects.filter(change__language=instance, model=Corpus._meta.label):
        for model in (StoredPassage, Occurrences):
            model.objects.filter(corpus__in=[image["id"] for image in rows.images()]).delete()
