from contextlib import suppress
from functools import cached_property
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import models

from lexicon.models import PENDING, KeyField, Language, Lexeme, Proposal, Sourced, Tracked
from lexicon.models.fields import loose_key


class Cell(Tracked):
    """A set of features that the lexemes of one part of speech inflect for."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="cells", db_index=False)
    pos = models.CharField("part of speech", max_length=20, blank=True)
    key = KeyField(help_text="The features in upper case, sorted, joined by semicolons.")
    label = models.TextField(help_text="The features as they were first written.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "pos", "key"], name="one_cell")]

    def __str__(self) -> str:
        return self.label

    @cached_property
    def features(self) -> frozenset[str]:
        return frozenset(self.key.split(";"))


class Form(Sourced):
    """One variant in a lexeme's cell, or the mark that the cell is defective."""

    # A copy of the lexeme's, so that search and counts need no join.
    language = models.ForeignKey(
        Language, models.DO_NOTHING, related_name="forms", db_index=False, db_constraint=False
    )
    lexeme = models.ForeignKey(Lexeme, models.CASCADE, related_name="forms", db_index=False)
    cell = models.ForeignKey(Cell, models.CASCADE, related_name="forms")
    text = models.TextField(blank=True)
    folded = KeyField(editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexeme", "cell", "text"], name="one_form")]
        indexes = [models.Index(fields=["language", "folded"])]

    def __str__(self) -> str:
        return self.text or "no form"


class WantedCell(Tracked):
    """A cell that somebody asked to have filled."""

    lexeme = models.ForeignKey(Lexeme, models.CASCADE, related_name="wanted_cells", db_index=False)
    cell = models.ForeignKey(Cell, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexeme", "cell"], name="one_wanted_cell")]


class CellClass(Tracked):
    """The cells that somebody has said a group of lexemes to have and to lack. Later cells are left open."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="cell_classes")
    name = models.TextField()
    has = models.JSONField(editable=False, help_text="The ids of cells.")
    lacks = models.JSONField(editable=False)

    class Meta:
        verbose_name_plural = "sets of cells"

    def __str__(self) -> str:
        return self.name


class ClassMember(Tracked):
    lexeme = models.OneToOneField(Lexeme, models.CASCADE, related_name="+")
    cell_class = models.ForeignKey(CellClass, models.CASCADE, related_name="members")

    class Meta:
        verbose_name_plural = "lexemes with their cells set"

    def __str__(self) -> str:
        with suppress(ObjectDoesNotExist):
            return str(self.cell_class)
        return "a set of cells"


class LearnedCells(models.Model):
    """What the last run learned about which cells the lexemes of a part of speech have."""

    language = models.ForeignKey(Language, models.CASCADE, related_name="learned_cells")
    pos = models.CharField(max_length=20, blank=True)
    content = models.JSONField()
    open_groups = models.JSONField(default=list, help_text="A lexeme of each group that may lack cells.")


class FormSuggestion(Proposal):
    """The model's best form for an empty cell."""

    NAMED_BY_ID = False

    lexeme = loose_key(Lexeme, "form_suggestions")
    cell = loose_key(Cell)
    basis = models.BigIntegerField(
        default=0, help_text="Sums up the lemma, class and forms that it came from."
    )
    text = models.TextField()
    confidence = models.FloatField(help_text="That the lexeme has the cell, and that this is its form.")
    candidates = models.JSONField(
        help_text="Up to three, best first: [form, confidence, corpus count, [[lexeme, its form], ...]]."
    )
    telling = models.BooleanField(help_text="Its answer would settle the most other cells of the lexeme.")
    # The same in all of a lexeme's suggestions, so that a queue of tables is read off an index.
    table_confidence = models.FloatField(help_text="The lowest confidence in the lexeme's table.")
    frequency = models.PositiveIntegerField(help_text="How often the corpora have the lexeme.")

    class Meta(Proposal.Meta):
        # A queue's index ends in what it is filtered by, so that a filter reads no rows.
        indexes = [
            # Lexeme and batch lead, or SQLite would look for a lexeme's rows by scanning its batch.
            models.Index(fields=["lexeme", "batch", "cell"], name="by_lexeme"),
            models.Index(
                fields=["batch", "table_confidence", "lexeme", "cell", "frequency"],
                condition=PENDING,
                name="by_table",
            ),
            models.Index(
                fields=["batch", "frequency", "lexeme", "cell", "table_confidence"],
                condition=PENDING,
                name="by_frequency",
            ),
            models.Index(fields=["batch", "confidence", "cell"], condition=PENDING, name="by_confidence"),
        ]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def unneeded(cls, rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
        """An undo brings back a table whole."""
        table = cls.objects.filter(lexeme=models.OuterRef("lexeme"), batch=models.OuterRef("batch"))
        return rows.filter(PENDING, ~models.Exists(table.exclude(PENDING)))


class Doubt(Proposal):
    """A stored form that the model, not shown it, finds unlikely."""

    lexeme = loose_key(Lexeme, "doubts", db_index=True)
    cell = loose_key(Cell)
    basis = models.BigIntegerField(default=0, help_text="Sums up the lemma that it came from.")
    text = models.TextField()
    expected = models.TextField(blank=True)
    score = models.FloatField(help_text="Higher is less likely.")
    frequency = models.PositiveIntegerField(default=0, help_text="How often the corpora have the lexeme.")

    class Meta(Proposal.Meta):
        indexes = [
            models.Index(
                fields=["batch", "score", "id", "cell", "frequency"],
                condition=PENDING,
                name="doubts_by_score",
            ),
            models.Index(
                fields=["batch", "frequency", "id", "cell", "score"],
                condition=PENDING,
                name="doubts_by_frequency",
            ),
        ]
