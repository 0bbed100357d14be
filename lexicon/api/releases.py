"""Listing and comparing releases."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.history import NEWEST_FIRST
from lexicon.api.inputs import Input
from lexicon.api.views import LanguageResource
from lexicon.comparison import compare, patch
from lexicon.errors import Refusal
from lexicon.models import Language, Release, ReleaseFile
from lexicon.releases import existing_release


def found_release(language: Language, name: str) -> Release:
    try:
        return existing_release(language, name)
    except Refusal as refusal:
        raise NotFound(str(refusal)) from None


class ReleaseFileSerializer(serializers.ModelSerializer):
    omissions = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = ReleaseFile
        fields = ["format", "size", "sha256", "omissions"]


class ReleaseSerializer(serializers.ModelSerializer):
    author = serializers.CharField(source="user.username", allow_null=True)
    files = ReleaseFileSerializer(many=True)

    class Meta:
        model = Release
        fields = ["name", "notes", "author", "at", "entry_count", "files"]


class PatchQuery(Input):
    to = serializers.CharField(required=False, help_text="The later release. Default: the lexicon now.")


class ComparisonQuery(PatchQuery):
    limit = serializers.IntegerField(
        min_value=0, max_value=1_000_000, default=1000, help_text="The most that each list holds."
    )


class EntryDifferenceSerializer(serializers.Serializer):
    identifier = serializers.CharField()
    old = serializers.CharField()
    new = serializers.CharField()


class ComparisonSerializer(serializers.Serializer):
    summary = serializers.CharField()
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="The full length of each list."
    )
    added = EntryDifferenceSerializer(many=True)
    removed = EntryDifferenceSerializer(many=True)
    changed = EntryDifferenceSerializer(many=True)
    forms_added = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Each is lemma, form and cell."
    )
    forms_removed = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class Releases(mixins.ListModelMixin, mixins.RetrieveModelMixin, LanguageResource):
    """Releases, which never change. Fetch their files as exports."""

    queryset = Release.objects.select_related("user").prefetch_related("files")
    serializer_class = ReleaseSerializer
    lookup_field = "name"
    lookup_value_regex = "[-._a-zA-Z0-9]+"
    orders = NEWEST_FIRST
    downloads = ("as_patch",)

    def get_object(self) -> Release:
        return self.find(self.rows(), found_release(self.language, self.kwargs["name"]).pk)

    @extend_schema(parameters=[ComparisonQuery], responses=ComparisonSerializer)
    @action(detail=True)
    def compare(self, request: Request, **path: str) -> Response:
        """What changed between this release and another."""
        query = self.query(ComparisonQuery)
        comparison = compare(self.user, self.get_object(), self._later(query))
        lists = {name: rows for name, rows in vars(comparison).items() if name != "lexicons"}
        shown = {name: rows[: query["limit"]] for name, rows in lists.items()}
        counts = {name: len(rows) for name, rows in lists.items()}
        return Response(ComparisonSerializer({"summary": comparison.summary, "counts": counts, **shown}).data)

    @extend_schema(parameters=[PatchQuery], responses={(200, "text/x-diff"): OpenApiTypes.STR})
    @action(detail=True, url_path="patch")
    def as_patch(self, request: Request, **path: str) -> HttpResponse:
        """The same for the TDL alone, as a patch for lexicon.tdl. It is empty if nothing changed."""
        text = patch(self.user, self.get_object(), self._later(self.query(PatchQuery)))
        return HttpResponse(text, "text/x-diff; charset=utf-8")

    def _later(self, query: dict[str, Any]) -> Release | None:
        return found_release(self.language, query["to"]) if "to" in query else None
