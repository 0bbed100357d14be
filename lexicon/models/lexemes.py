from django.db import models
from django.utils.text import Truncator

from lexicon.models.changes import Tracked
from lexicon.models.fields import KeyField
from lexicon.models.languages import Language


class Lexeme(Tracked):
    language = models.ForeignKey(Language, models.PROTECT, related_name="lexemes", db_index=False)
    lemma = KeyField()
    pos = models.CharField("part of speech", max_length=20, blank=True)
    homograph = models.PositiveIntegerField(default=1)
    folded = KeyField(editable=False)
    sort_key = KeyField(editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["language", "lemma", "pos", "homograph"], name="one_lexeme")
        ]
        indexes = [
            models.Index(fields=["language", "folded"]),
            # With `folded`, so that a search walks the dictionary order without reading the rows.
            models.Index(fields=["language", "sort_key", "id", "folded"], name="in_order"),
            models.Index(fields=["language", "pos", "sort_key", "id", "folded"], name="in_order_by_pos"),
        ]

    def __str__(self) -> str:
        return self.lemma if self.homograph == 1 else f"{self.lemma} ({self.homograph})"


class Comment(Tracked):
    """Its author and date are those of `created_in`."""

    lexeme = models.ForeignKey(Lexeme, models.CASCADE, related_name="comments")
    heading = models.TextField(blank=True, help_text="Of the column that it was imported from.")
    text = models.TextField()
    folded = models.TextField(editable=False)

    def __str__(self) -> str:
        return Truncator(self.text).chars(40)


class WordCount(Tracked):
    """How often a stretch of a corpus has a lower-cased form with this analysis. Evidence, not lexicon."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="+", db_index=False)
    lemma = KeyField()
    pos = models.CharField(max_length=20)
    form = models.TextField()
    features = models.TextField(blank=True, help_text="As in CoNLL-U: Gender=Fem|Number=Sing")
    count = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["language", "lemma"])]
