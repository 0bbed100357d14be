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
    undone_in = models.OneToOneField("self", models.PROTECT, null=True, related_name="undid")

    class Meta:
        indexes = [models.Index(fields=["language", "id"])]

    def __str__(self) -> str:
        return self.summary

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
