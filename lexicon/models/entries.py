from django.db import models

from lexicon.models.fields import KeyField
from lexicon.models.languages import Language
from lexicon.models.lexemes import Lexeme
from lexicon.models.review import Sourced


class Entry(Sourced):
    """One HPSG lexicon entry of a lexeme."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="entries", db_index=False)
    lexeme = models.ForeignKey(Lexeme, models.CASCADE, related_name="entries")
    identifier = models.TextField()
    folded_identifier = KeyField(editable=False)
    type = KeyField(help_text="The first parent type, in lower case.")
    preposition = models.TextField(blank=True)
    tdl = models.TextField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["language", "folded_identifier"], name="one_entry")]
        indexes = [models.Index(fields=["language", "type"])]

    def __str__(self) -> str:
        return self.identifier
