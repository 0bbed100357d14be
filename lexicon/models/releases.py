from typing import Any, NoReturn

from django.conf import settings
from django.db import models

from lexicon.errors import Refusal
from lexicon.models.languages import Language
from lexicon.models.pieces import PiecedFile


class Frozen(models.Model):
    """A row that is written once."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise Refusal("A release cannot be changed. Freeze a new one.")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Refusal("A release cannot be deleted: a grammar may be built from it.")


class Release(Frozen):
    """A language's exports as they stood at one moment, under a name."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="releases", db_index=False)
    name = models.CharField(max_length=60, help_text="Letters, digits, dots, hyphens and underscores.")
    notes = models.TextField(blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="releases")
    at = models.DateTimeField(auto_now_add=True)
    entry_count = models.PositiveIntegerField()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["language", "name"], name="one_release")]

    def __str__(self) -> str:
        return self.name


class ReleaseFile(Frozen, PiecedFile):
    """The very bytes of one export, so that no later version of the code can alter them."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="files", db_index=False)
    format = models.CharField(max_length=30)
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    omissions = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["release", "format"], name="one_release_file")]

    def __str__(self) -> str:
        return self.format


class ReleaseFilePiece(Frozen):
    file = models.ForeignKey(ReleaseFile, models.PROTECT, related_name="pieces")
    content = models.BinaryField()
