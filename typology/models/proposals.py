from django.db import models

from lexicon.models import PENDING, Entry, KeyField, Proposal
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
            *Proposal.Meta.indexes,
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
        constraints = [models.UniqueConstraint(fields=["lemma", "batch"], name="one_type_suggestion")]


class Contradiction(NounProposal):
    """An entry whose type lacks a feature that the corpora show. `confidence` is in that feature."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="contradictions")
    feature = models.TextField()
    finding = models.TextField(help_text="What the corpora show, as a sentence.")
