from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from lexicon.errors import Refusal
from lexicon.formats.entry_template import EntryTemplate
from lexicon.models.changes import Tracked
from lexicon.models.fields import KeyField
from lexicon.models.languages import Language
from lexicon.models.lexemes import Lexeme
from lexicon.models.review import Sourced


class Entry(Sourced):
    """One HPSG lexicon entry of a lexeme, kept as the text that was written.

    A TDL export is `before`, `tdl` and `after` of each entry, by position.
    """

    language = models.ForeignKey(Language, models.PROTECT, related_name="entries", db_index=False)
    lexeme = models.ForeignKey(Lexeme, models.CASCADE, related_name="entries")
    identifier = models.TextField()
    folded_identifier = KeyField(editable=False)
    type = KeyField(help_text="The first parent type, in lower case.")
    preposition = models.TextField(blank=True)
    tdl = models.TextField("TDL")
    before = models.TextField(default="\n", editable=False)
    after = models.TextField(default="\n", editable=False)
    position = models.BigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["language", "folded_identifier"], name="one_entry")]
        indexes = [
            models.Index(fields=["language", "type"]),
            models.Index(fields=["language", "position", "id", "changed_in"]),
        ]

    def __str__(self) -> str:
        return self.identifier

    @property
    def text(self) -> str:
        """The definition with the comments around it, as a person edits it."""
        return f"{self.before}{self.tdl}{self.after}".strip()


class Template(Tracked):
    """How the profile writes a new entry. The first template that serves its type is used."""

    DATA = ("name", "types", "pos", "identifier", "body", "rules")

    language = models.ForeignKey(Language, models.PROTECT, related_name="templates")
    position = models.PositiveIntegerField(default=0)
    name = models.TextField(blank=True)
    types = models.JSONField(help_text='Type names, in which * stands for anything: ["n_*"]')
    pos = models.CharField("part of speech", max_length=20, blank=True)
    identifier = models.TextField(help_text="Such as ${lemma}_n$number")
    body = models.TextField(help_text="TDL with $stem, $lemma, $predicate, $preposition or a rule's name.")
    rules = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = "entry template"
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name or ", ".join(self.types)

    def clean(self) -> None:
        try:
            self.plain()
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    def plain(self) -> EntryTemplate:
        return EntryTemplate.from_data({name: getattr(self, name) for name in self.DATA})


class Convention(Tracked):
    """One mapping in the `conventions` section of the profile."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="convention_rows", db_index=False)
    name = models.CharField(max_length=30)
    mapping = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "name"], name="one_convention")]

    def __str__(self) -> str:
        return self.name


class GrammarName(Tracked):
    """Something that the grammar defines, in one of the files that were imported."""

    language: Any
    name = KeyField()
    file = models.TextField()
    listed = models.BooleanField(help_text="It came from a list of names, which may leave others out.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class GrammarType(GrammarName):
    language = models.ForeignKey(Language, models.PROTECT, related_name="grammar_types", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["language", "name"])]


class GrammarRule(GrammarName):
    language = models.ForeignKey(Language, models.PROTECT, related_name="grammar_rules")
