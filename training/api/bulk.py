"""Accepting every suggestion above a threshold."""

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.inputs import Input, PartOfSpeech, Probability
from lexicon.api.views import LanguageResource
from training import bulk
from training.api.jobs import QUEUED, queued
from training.jobs import queue_job
from training.models import JobKind


class Threshold(Input):
    kind = serializers.ChoiceField([str(kind) for kind in bulk.KINDS])
    min_confidence = Probability()
    pos = PartOfSpeech(default="")


class BulkAcceptance(Threshold):
    seen = serializers.CharField(help_text="From the preview. No more is accepted than that counted.")


@extend_schema_serializer(many=False)
class PreviewSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    expected_errors = serializers.FloatField()
    seen = serializers.CharField()


class BulkAccept(LanguageResource):
    pagination_class = None
    filter_backends = ()

    @extend_schema(parameters=[Threshold], responses=PreviewSerializer, operation_id="bulk_accept_preview")
    def list(self, request: Request, **path: str) -> Response:
        """Preview: how many suggestions a threshold takes, and how many errors to expect among them."""
        query = self.query(Threshold)
        threshold = bulk.Threshold(query["min_confidence"], [query["kind"]], query["pos"])
        return Response(PreviewSerializer(bulk.preview(self.language, threshold)).data)

    @extend_schema(request=BulkAcceptance, responses=QUEUED)
    def create(self, request: Request, **path: str) -> Response:
        """Accept what was previewed, as one change.

        The job's result has its `change_id`.
        """
        body = self.body(BulkAcceptance)
        return queued(
            request, queue_job(self.language, JobKind.ACCEPT, self.user, kinds=[body.pop("kind")], **body)
        )
