from typing import Any

from django.conf import settings
from django.db import models


class Language(models.Model):
    code = models.SlugField(
        max_length=40, unique=True, help_text="Such as es or en-GB. It sets the alphabetical order."
    )
    name = models.CharField(max_length=100)
    spaced_segments = models.BooleanField(
        default=False, help_text="Forms are written with a space between segments, as in transcriptions."
    )
    opaque_lemmas = models.BooleanField(default=False, help_text="Lemmas are identifiers, not words.")

    class Meta:
        ordering = ["name", "code"]

    def __str__(self) -> str:
        return self.name

    @property
    def conventions(self) -> dict[str, Any]:
        """How the grammar's own files name cells and parts of speech."""
        return dict(self.convention_rows.order_by("name").values_list("name", "mapping"))


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1
    LEXICOGRAPHER = 2
    MANAGER = 3


class Membership(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    language = models.ForeignKey(Language, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.VIEWER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "language"], name="one_role_per_language")]

    def __str__(self) -> str:
        return f"{self.user}, {self.get_role_display().lower()} of {self.language}"
