from django.db import models

from lexicon.models import KeyField, Language, Tracked
from lexicon.models.fields import loose_key


class Corpus(Tracked):
    """One imported file. It never changes. If its import is undone, its text waits unseen for a redo."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="corpora", db_index=False)
    name = models.TextField()
    digest = models.CharField(max_length=64, help_text="Of the words and tags, however the file was saved.")
    sentences = models.PositiveIntegerField()
    words = models.PositiveIntegerField()
    nouns = models.PositiveIntegerField(help_text="How many of the words are common nouns.")

    class Meta:
        verbose_name_plural = "corpora"
        constraints = [models.UniqueConstraint(fields=["language", "digest"], name="one_corpus")]

    def __str__(self) -> str:
        return self.name


class StoredPassage(models.Model):
    """Some hundreds of sentences with all their tags, so that any later cue can be matched on them."""

    corpus = loose_key(Corpus, "passages")
    number = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "number"], name="one_passage")]


class Occurrences(models.Model):
    """How often and where a stretch of a corpus has one lemma with one part of speech."""

    corpus = loose_key(Corpus, "occurrences")
    lemma = KeyField(help_text="In lower case.")
    upos = models.TextField()
    count = models.PositiveIntegerField()
    passages = models.JSONField(help_text="The numbers of the passages that have it.")

    class Meta:
        verbose_name_plural = "occurrences"
        indexes = [models.Index(fields=["corpus", "lemma"])]
