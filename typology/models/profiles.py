"""A language's profile. Each row stores one of the plain classes in `typology.profile`."""

from django.db import models

from lexicon.models import Language, Tracked


class ProfileRow(Tracked):
    position = models.PositiveIntegerField(default=0, editable=False)
    name = models.CharField(max_length=100)
    meaning = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["language", "name"], name="one_%(class)s")]

    def __str__(self) -> str:
        return self.name


class FeatureRow(ProfileRow):
    language = models.ForeignKey(Language, models.PROTECT, related_name="features", db_index=False)
    preposition = models.BooleanField(default=False)

    class Meta(ProfileRow.Meta):
        verbose_name = "feature"


class TypeRow(ProfileRow):
    language = models.ForeignKey(Language, models.PROTECT, related_name="noun_types", db_index=False)
    features = models.JSONField(default=list)
    share = models.FloatField(default=1)
    lacks = models.JSONField(default=list)

    class Meta(ProfileRow.Meta):
        verbose_name = "noun type"


class CueRow(ProfileRow):
    language = models.ForeignKey(Language, models.PROTECT, related_name="cues", db_index=False)
    pattern = models.TextField()
    weights = models.JSONField(default=dict)
    preposition = models.CharField(max_length=100, blank=True)

    class Meta(ProfileRow.Meta):
        verbose_name = "cue"
