"""Uploading files, to import them or to see what that would do."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.errors import ProblemSerializer
from lexicon.api.history import NEWEST_FIRST
from lexicon.api.inputs import Input, JSONParser
from lexicon.api.views import LanguageResource
from lexicon.parts_of_speech import NAMES, read_labels
from lexicon.transfer.registry import importers
from training.api.jobs import QUEUED, JobFilters, JobSerializer, queued
from training.models import MAX_UPLOAD_BYTES, Job, JobKind
from training.uploads import confirm, queue_upload
from typology.formats.text import installed_pipelines

REPLACE_HELP = "Where the file and the lexicon disagree on a cell or an entry, take the file's."


class Confirmation(Input):
    replace = serializers.BooleanField(default=False, help_text=REPLACE_HELP)


class NewImport(Input):
    file = serializers.ListField(
        child=serializers.FileField(),
        allow_empty=False,
        help_text=f"One or more, plain or gzipped, with at most {MAX_UPLOAD_BYTES // 1024**2} MB in all.",
    )
    dry_run = serializers.BooleanField(
        default=False, help_text="Report what would change, and store nothing."
    )
    format = serializers.ChoiceField(
        list(importers()), required=False, help_text="Default: by the extension."
    )
    pos = serializers.ChoiceField(list(NAMES), required=False, help_text="For a sheet that names none.")
    encoding = serializers.CharField(required=False, help_text="Such as cp1250, if a dry run asks for it.")
    spaced_segments = serializers.BooleanField(default=False, help_text="Forms have spaces between segments.")
    opaque_lemmas = serializers.BooleanField(default=False, help_text="Lemmas are identifiers, not words.")
    pipeline = serializers.CharField(required=False, help_text="The spaCy pipeline that tags raw text.")

    label = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="What a label of a part of speech stands for: ideo=ADV",
    )
    replace = serializers.BooleanField(default=False, help_text=REPLACE_HELP)

    def validate(self, options: dict[str, Any]) -> dict[str, Any]:
        if labels := options.pop("label", None):
            options["pos_labels"] = read_labels(labels)
        return options

    def validate_pipeline(self, name: str) -> str:
        # spaCy would also take a path, and run the code there.
        if name not in (installed := installed_pipelines()):
            raise serializers.ValidationError(f"The installed ones are: {', '.join(installed) or 'none'}.")
        return name


class CountSerializer(serializers.Serializer):
    kind = serializers.CharField()
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    removed = serializers.IntegerField()
    added_examples = serializers.ListField(child=serializers.CharField())
    changed_examples = serializers.ListField(child=serializers.CharField())
    removed_examples = serializers.ListField(child=serializers.CharField())


class ReportSerializer(serializers.Serializer):
    counts = CountSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    problems = ProblemSerializer(many=True, help_text="What a dry run would refuse.")
    rivals = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="Cells that gain a form beside one that the file lacks.",
    )
    change_id = serializers.IntegerField(
        allow_null=True, help_text="Undo this change to take the import back."
    )


class ImportSerializer(JobSerializer):
    result = serializers.SerializerMethodField()

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "result"]

    @extend_schema_field(ReportSerializer(allow_null=True))
    def get_result(self, job: Job) -> object:
        return {"rivals": []} | job.result if job.result else None


class Imports(mixins.ListModelMixin, mixins.RetrieveModelMixin, LanguageResource):
    """The jobs that import uploaded files or preview them, with their reports."""

    queryset = Job.objects.filter(kind__in=[JobKind.PREVIEW, JobKind.IMPORT]).select_related("user")
    serializer_class = ImportSerializer
    filterset_class = JobFilters
    parser_classes = [MultiPartParser]
    orders = NEWEST_FIRST

    @extend_schema(request=NewImport, responses=QUEUED)
    def create(self, request: Request, **path: str) -> Response:
        """Import files: all of them, or nothing if any has a problem."""
        options = self.body(NewImport)
        kind = JobKind.PREVIEW if options.pop("dry_run") else JobKind.IMPORT
        return queued(request, queue_upload(self.language, kind, self.user, options.pop("file"), **options))

    @extend_schema(request=Confirmation, responses=QUEUED)
    @action(["POST"], detail=True, parser_classes=[JSONParser, MultiPartParser])
    def confirm(self, request: Request, **path: str) -> Response:
        """Import the files of a dry run, without sending them again."""
        return queued(request, confirm(self.get_object(), self.user, self.body(Confirmation)["replace"]))
