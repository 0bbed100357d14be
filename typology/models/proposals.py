from django.db import models

from lexicon.models import PENDING, Entry, KeyField, Proposal
from lexicon.models.fields import loose_key
from typology.classifier.reasons import Reason


class NounProposal(Proposal):
    lemma = KeyField()
    type = models.TextField(help_text="The proposed type, which is always in the type table.")
    confidence = models.FloatField()
    frequency = models.PositiveIntegerField(help_text="How often the corpora have the noun.")
    preposition = models.TextField(blank=True, help_text="The bound preposition, if the type takes one.")
    prepositions = models.JSONField(help_text="Those that follow the noun, likeliest first.")
    ranking = models.JSONField(help_text="The likeliest types, best first: [type, probability].")
    features = models.JSONField(help_text="In the profile's order: [feature, probability of yes].")
    evidence = models.JSONField(help_text="Reasons, weightiest first.")

    class Meta(Proposal.Meta):
        abstract = True
        indexes = [
            models.Index(
                fields=["batch", "confidence", "id"], condition=PENDING, name="%(class)s_by_confidence"
            ),
            models.Index(
                fields=["batch", "frequency", "id"], condition=PENDING, name="%(class)s_by_frequency"
            ),
        ]

    def __str__(self) -> str:
        return self.lemma

    @property
    def reasons(self) -> list[Reason]:
        return [Reason(*reason) for reason in self.evidence]


class TypeSuggestion(NounProposal):
    """A type for a noun that the corpora have and the lexicon lacks."""

    class Meta(NounProposal.Meta):
        indexes = [*NounProposal.Meta.indexes, models.Index(fields=["lemma", "batch"], name="by_noun")]


class Contradiction(NounProposal):
    """An entry whose type lacks a feature that the corpora show. `confidence` is in that feature."""

    entry = loose_key(Entry, "contradictions", db_index=True)
    basis = models.BigIntegerField(default=0, help_text="Sums up the noun's entries as the run saw them.")
    feature = models.TextField()
    finding = models.TextField(help_text="What the corpora show, as a sentence.")
