from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django_celery_beat.models import PeriodicTask

from lexicon.models import Language, PiecedFile
from lexicon.packing import Packed
from paradigms.filler import data as filler


class JobKind(models.TextChoices):
    FILL = "fill", "Fill paradigms"
    CLASSIFY = "classify", "Classify nouns"
    AUDIT = "audit", "Audit forms"
    PREVIEW = "preview", "Preview an import"
    IMPORT = "import", "Import"
    ACCEPT = "accept", "Accept in bulk"
    UNDO = "undo", "Undo"
    RELEASE = "release", "Freeze a release"
    REPLACE = "replace", "Find and replace"
    CHECK = "check", "Check against the grammar"
    COMPARE = "compare", "Compare releases"
    EXPORT = "export", "Prepare a download"


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    SKIPPED = "skipped"
    FAILED = "failed"
    CANCELLED = "cancelled"


MODEL_KINDS = [JobKind.FILL, JobKind.CLASSIFY, JobKind.AUDIT]
UNFINISHED = [JobState.QUEUED, JobState.RUNNING]
MAX_UPLOAD_BYTES = 200 * 1024**2
FILES_KEPT = timedelta(days=7)
# The default comes first.
METHODS = {JobKind.FILL: filler.METHODS, JobKind.CLASSIFY: ("bayes", "z")}


class Job(models.Model):
    """The truth about a piece of background work. A Celery message only points here."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="jobs")
    kind = models.CharField(max_length=20, choices=JobKind)
    arguments = models.JSONField(default=dict)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="jobs")
    scheduled = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True, help_text="What it did, or why it did not, in plain words.")
    result = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["language", "kind"],
                condition=models.Q(kind__in=MODEL_KINDS, state__in=UNFINISHED),
                name="one_run_at_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.language})"

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED


class JobFile(PiecedFile):
    """A file on its way to or from a worker, which may share no disk with the web server."""

    language = models.ForeignKey(Language, models.PROTECT, related_name="+")
    name = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    @classmethod
    def keep(cls, language: Language, name: str, packed: Packed) -> int:
        """Call it within a transaction."""
        cls.objects.filter(at__lt=timezone.now() - FILES_KEPT).delete()
        file = cls.objects.create(language=language, name=name)
        file.write(packed)
        return file.pk


class JobFilePiece(models.Model):
    file = models.ForeignKey(JobFile, models.CASCADE, related_name="pieces")
    content = models.BinaryField()


class WithoutWeights(models.Manager["ModelVersion"]):
    def get_queryset(self) -> models.QuerySet["ModelVersion"]:
        return super().get_queryset().defer("weights")


class ModelVersion(models.Model):
    language = models.ForeignKey(Language, models.PROTECT, related_name="model_versions")
    kind = models.CharField(max_length=20, choices=JobKind)
    number = models.PositiveIntegerField()
    method = models.CharField(max_length=20)
    seed = models.BigIntegerField(default=0)
    settings = models.JSONField(default=dict)
    fingerprint = models.CharField(max_length=64, help_text="A digest of the training data.")
    as_of = models.BigIntegerField(help_text="The last change that training saw.")
    withheld = models.JSONField(default=list, help_text="What was kept from training, to compare versions.")
    figures = models.JSONField(default=dict, help_text="Measured on held-out data.")
    trial = models.TextField(blank=True, help_text="How it fared against the version that was active.")
    weights = models.BinaryField()
    pruned = models.BooleanField(default=False)
    active = models.BooleanField(default=False)
    pinned = models.BooleanField(
        default=False, help_text="A manager went back to it, so nothing replaces it."
    )
    at = models.DateTimeField(auto_now_add=True)

    objects = WithoutWeights()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["language", "kind", "number"], name="one_version_number"),
            models.UniqueConstraint(
                fields=["language", "kind"], condition=models.Q(active=True), name="one_active_version"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.method} {self.number}"


class Schedule(models.Model):
    """Ties one of the scheduler's periodic tasks to the language whose managers may edit it."""

    language = models.ForeignKey(Language, models.CASCADE, related_name="schedules")
    kind = models.CharField(max_length=20, choices=JobKind)
    task = models.OneToOneField(PeriodicTask, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "kind"], name="one_schedule")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.language})"
