"""Starting, watching and cancelling jobs, and the model versions that they leave."""

from typing import Any

from django.http import StreamingHttpResponse
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from lexicon.api.history import NEWEST_FIRST
from lexicon.api.inputs import Input
from lexicon.api.views import LanguageResource
from training.attachments import made_by
from training.jobs import cancel_job, queue_job, run_again
from training.models import METHODS, MODEL_KINDS, Job, JobKind, JobState, ModelVersion
from training.pulse import pulse
from training.versions import go_back_to

OPTIONS = {
    JobKind.FILL: {"wanted", "method", "seed", "limit"},
    JobKind.CLASSIFY: {"method"},
    JobKind.AUDIT: set(),
}


class ProgressSerializer(serializers.Serializer):
    stage = serializers.CharField()
    fraction = serializers.FloatField(help_text="How much of the stage is done.")


class JobSerializer(serializers.ModelSerializer):
    """As lists show it: without its result, which may be long."""

    author = serializers.CharField(source="user.username", allow_null=True)
    arguments = serializers.DictField()
    progress = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = [
            *("id", "kind", "arguments", "state", "progress", "message"),
            *("author", "scheduled", "created", "started", "finished"),
        ]

    @extend_schema_field(ProgressSerializer(allow_null=True))
    def get_progress(self, job: Job) -> dict[str, Any] | None:
        latest = pulse(job) if job.state == JobState.RUNNING else None
        return latest._asdict() if latest else None


class JobWithResultSerializer(JobSerializer):
    result = serializers.DictField()

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "result"]


QUEUED = {202: JobSerializer}


def queued(request: Request, job: Job) -> Response:
    address = reverse(
        "api-jobs-detail", kwargs={"language": job.language.code, "pk": job.pk}, request=request
    )
    return Response(JobSerializer(job).data, 202, headers={"Location": address})


class NewJob(Input):
    kind = serializers.ChoiceField([kind.value for kind in MODEL_KINDS])
    wanted = serializers.BooleanField(required=False, help_text="Fill only the cells marked as wanted.")
    limit = serializers.IntegerField(
        min_value=1, max_value=2**31 - 1, required=False, help_text="For managers. The most cells to fill."
    )
    method = serializers.ChoiceField(
        [method for methods in METHODS.values() for method in methods],
        required=False,
        help_text="For managers. Default: that of the active model.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)

    def validate(self, job: dict[str, Any]) -> dict[str, Any]:
        kind = job["kind"]
        for name in job.keys() - OPTIONS[kind] - {"kind"}:
            raise serializers.ValidationError({name: f"A {kind} job does not take this."})
        if "method" in job and job["method"] not in METHODS[kind]:
            raise serializers.ValidationError({"method": f"Choose {' or '.join(METHODS[kind])}."})
        return job


class JobFilters(filters.FilterSet):
    kind = filters.ChoiceFilter(choices=JobKind.choices)
    state = filters.ChoiceFilter(choices=JobState.choices)


class Jobs(mixins.ListModelMixin, LanguageResource):
    """Background work."""

    queryset = Job.objects.select_related("user").defer("result")
    serializer_class = JobSerializer
    filterset_class = JobFilters
    orders = NEWEST_FIRST
    downloads = ("file",)

    @extend_schema(responses=JobWithResultSerializer)
    def retrieve(self, request: Request, **path: str) -> Response:
        """Watch a job. It has ended when “finished” is set."""
        return Response(JobWithResultSerializer(self.find(self.rows().defer(None), path["pk"])).data)

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True)
    def file(self, request: Request, **path: str) -> StreamingHttpResponse:
        """Download the export or the patch that a job has made."""
        return made_by(self.get_object())

    @extend_schema(request=NewJob, responses=QUEUED)
    def create(self, request: Request, **path: str) -> Response:
        """Train a model and suggest with it, or audit the stored forms."""
        return queued(request, queue_job(self.language, user=self.user, **self.body(NewJob)))

    @extend_schema(request=None, responses=QUEUED)
    @action(["POST"], detail=True)
    def cancel(self, request: Request, **path: str) -> Response:
        """Ask a job to stop. It leaves nothing behind."""
        cancel_job(self.get_object(), self.user)
        return queued(request, self.get_object())

    @extend_schema(request=None, responses=QUEUED)
    @action(["POST"], detail=True)
    def repeat(self, request: Request, **path: str) -> Response:
        """Run a finished job again, as a new one."""
        return queued(request, run_again(self.get_object(), self.user))


class ModelVersionSerializer(serializers.ModelSerializer):
    figures = serializers.DictField(help_text="Measured on held-out data.")

    class Meta:
        model = ModelVersion
        fields = [
            "id",
            "kind",
            "number",
            "method",
            "seed",
            "active",
            "pinned",
            "pruned",
            "figures",
            "trial",
            "at",
        ]


class Models(mixins.ListModelMixin, LanguageResource):
    """Every version of the two models."""

    queryset = ModelVersion.objects.defer("withheld")
    serializer_class = ModelVersionSerializer
    orders = NEWEST_FIRST

    @extend_schema(request=None, responses=QUEUED)
    @action(["POST"], detail=True)
    def activate(self, request: Request, **path: str) -> Response:
        """Go back to this version, and suggest with it. For managers."""
        return queued(request, go_back_to(self.get_object(), self.user))
