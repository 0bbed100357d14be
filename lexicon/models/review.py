from typing import Any

from django.db import models

from lexicon.errors import Stale
from lexicon.models.changes import Change, Tracked
from lexicon.models.languages import Language
from lexicon.models.lexemes import Lexeme


class Batch(models.Model):
    """What one run of a model proposed. Reviewers see only the active batch of each kind."""

    class Kind(models.TextChoices):
        FORMS = "forms", "suggested forms"
        TYPES = "types", "suggested noun types"
        DOUBTS = "doubts", "unlikely forms"
        CONTRADICTIONS = "contradictions", "contradicted entries"

    language = models.ForeignKey(Language, models.PROTECT, related_name="batches")
    kind = models.CharField(max_length=20, choices=Kind)
    model = models.CharField(max_length=60, help_text="The method and its version, such as “reader 3”.")
    as_of = models.BigIntegerField(help_text="The last change that the run saw.")
    active = models.BooleanField(default=False)
    shown = models.BooleanField(default=False, help_text="It is active, or has been.")
    calibrated = models.BooleanField(default=True, help_text="Its confidences can be taken as chances.")
    corpora = models.JSONField(default=list, help_text="The ids of those that its proposals rest on.")
    refills = models.PositiveIntegerField(default=0, help_text="How often a table was worked out again.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["language", "kind"], condition=models.Q(active=True), name="one_active_batch"
            )
        ]

    def __str__(self) -> str:
        return self.model


PENDING = models.Q(settled_in__isnull=True)


class Proposal(models.Model):
    """A model's output. What people make of it is kept in decisions, forms and entries."""

    # Batches and changes are never deleted. Each constraint or index slows the writing and settling of
    # proposals, and the indexes of pending ones begin with the batch.
    batch = models.ForeignKey(Batch, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False)
    settled_in = models.ForeignKey(
        Change, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )

    carried_from = models.ForeignKey(
        Batch,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
        help_text="The batch that made it, if an undo has brought it back after a later run.",
    )

    # Whether pages and clients name it by its id, which must then outlast the run that replaces it.
    NAMED_BY_ID = True

    class Meta:
        abstract = True

    @property
    def source(self) -> Batch:
        return self.carried_from or self.batch

    @classmethod
    def unneeded(cls, rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
        """Those of a replaced batch that no undo could bring back."""
        return rows.filter(PENDING)

    def refuse_if_settled(self) -> None:
        if first := self.settled_in:
            raise Stale(f"This was already decided by {first.author} ({first}). Nothing was changed.")


class Origin(models.TextChoices):
    IMPORTED = "imported"
    TYPED = "typed"
    ACCEPTED = "accepted"
    BULK = "bulk", "Accepted in bulk"


class Sourced(Tracked):
    """A form or an entry. `created_in` names the file or the person, and `batch` the model version."""

    origin = models.CharField(max_length=10, choices=Origin, editable=False)
    batch = models.ForeignKey(
        Batch,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
        editable=False,
    )

    class Meta:
        abstract = True


class Verdict(models.TextChoices):
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    REJECTED = "rejected"


class Decision(Tracked):
    """What a person made of one proposal. To reject a doubt or a contradiction is to keep what is stored."""

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="decisions")
    # None where a noun that the lexicon lacks was rejected.
    lexeme = models.ForeignKey(Lexeme, models.CASCADE, null=True, related_name="decisions")
    subject = models.TextField(blank=True, help_text="The cell's key, the entry's identifier or the noun.")
    proposed = models.TextField()
    confidence = models.FloatField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    correction = models.TextField(blank=True)
