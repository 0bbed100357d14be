import json
import zlib
from typing import Any

from django.conf import settings
from django.db import models

from lexicon.models.languages import Language


class Change(models.Model):
    """One step in a language's history: all that one action did. It is undone as a whole."""

    class Action(models.TextChoices):
        IMPORT = "import"
        EDIT = "edit"
        REVIEW = "review"
        BULK_ACCEPT = "bulk_accept"
        PROFILE = "profile"
        UNDO = "undo"

    language = models.ForeignKey(Language, models.PROTECT, related_name="changes", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="changes")
    action = models.CharField(max_length=20, choices=Action)
    summary = models.TextField()
    at = models.DateTimeField(auto_now_add=True)
    # Not a foreign key: history outlives the lexeme.
    lexeme_id = models.BigIntegerField(null=True, db_index=True)
    undone_in = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    target = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The step that an undo took or brought back.",
    )
    settings = models.JSONField(default=dict, help_text="Those of the language that it changed: [old, new].")

    class Meta:
        indexes = [models.Index(fields=["language", "id"])]

    def __str__(self) -> str:
        return self.summary

    @property
    def can_be_undone(self) -> bool:
        """An undo of version 0.1.0 has no target, and kept nothing of what it took back."""
        return not self.undone_in_id and (self.action != self.Action.UNDO or bool(self.target_id))

    @property
    def author(self) -> str:
        return self.user.get_username() if self.user else "the command line"


class Tracked(models.Model):
    """A row that is written only within a Change. `changed_in` is also its version."""

    # Changes are never deleted, and a constraint would cost a look-up for each imported row.
    created_in = models.ForeignKey(
        Change, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False, editable=False
    )
    changed_in = models.ForeignKey(
        Change, models.DO_NOTHING, related_name="+", db_constraint=False, editable=False
    )

    class Meta:
        abstract = True


class Revision(models.Model):
    """A tracked row as it stood before a change altered or deleted it."""

    change = models.ForeignKey(Change, models.PROTECT, related_name="revisions")
    previous = models.ForeignKey(Change, models.PROTECT, related_name="overwrites")
    model = models.CharField(max_length=60)
    lexeme_id = models.BigIntegerField(null=True, db_index=True)
    before = models.JSONField()


class UndoneRows(models.Model):
    """Some rows as a change had left them, kept while it is undone."""

    change = models.ForeignKey(Change, models.PROTECT, related_name="undone_rows")
    model = models.CharField(max_length=60)
    count = models.PositiveIntegerField()
    content = models.BinaryField(help_text="Compressed JSON: the names of the fields, and then the rows.")

    class Meta:
        verbose_name_plural = "undone rows"

    @staticmethod
    def pack(fields: list[str], rows: list[tuple[Any, ...]]) -> bytes:
        return zlib.compress(json.dumps([fields, *rows], separators=(",", ":")).encode(), 1)

    def images(self) -> list[dict[str, Any]]:
        fields, *rows = json.loads(zlib.decompress(self.content))
        return [dict(zip(fields, row, strict=True)) for row in rows]


class Reliance(models.Model):
    """An import passed over rows that an earlier one had stored, and so builds on it."""

    change = models.ForeignKey(Change, models.PROTECT, related_name="reliances")
    earlier = models.ForeignKey(Change, models.PROTECT, related_name="+")
