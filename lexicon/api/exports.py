"""Downloading the lexicon, now or as it was released."""

import json
import tempfile
from functools import partial
from typing import IO

from django.http import FileResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.inputs import Input
from lexicon.api.releases import found_release
from lexicon.api.views import LanguageResource
from lexicon.formats.sheet import KINDS
from lexicon.transfer.exporting import Export, content_type, export
from lexicon.transfer.registry import exporters

OMISSIONS = "Lexwright-Omissions"


class ExportFormatSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()
    filename = serializers.CharField()
    kinds = serializers.ListField(child=serializers.CharField())


class ExportQuery(Input):
    kind = serializers.ChoiceField(KINDS, required=False, help_text="For a spreadsheet.")
    release = serializers.CharField(required=False, help_text="A release's name. Default: the lexicon now.")


class Exports(LanguageResource):
    lookup_url_kwarg = "name"
    lookup_value_regex = "[-a-zA-Z]+"
    pagination_class = None
    filter_backends = ()
    downloads = ("retrieve",)

    @extend_schema(responses=ExportFormatSerializer(many=True))
    def list(self, request: Request, **path: str) -> Response:
        """The formats."""
        return Response(ExportFormatSerializer(exporters().values(), many=True).data)

    @extend_schema(
        parameters=[
            ExportQuery,
            OpenApiParameter("name", str, "path", enum=[*exporters()]),
            OpenApiParameter("If-None-Match", str, "header", description="The ETag of your copy."),
            OpenApiParameter("ETag", str, "header", response=[200, 304]),
            OpenApiParameter(
                OMISSIONS, str, "header", response=[200], description="What the format cannot hold, as JSON."
            ),
        ],
        responses={
            (200, "*/*"): OpenApiTypes.BINARY,
            304: OpenApiResponse(description="Your copy is current."),
        },
    )
    def retrieve(self, request: Request, name: str, **path: str) -> HttpResponseBase:
        """Download the language in one format, unless your copy is current."""
        query = self.query(ExportQuery)
        release = found_release(self.language, query["release"]) if "release" in query else None
        current = partial(export, self.language, self.user, name, kind=query.get("kind", ""), release=release)
        result = current()
        etag = f'"{result.etag}"'
        response = get_conditional_response(request._request, etag) or _download(result)
        # An edit made during the export may be in it, and then no tag is true of these bytes.
        if response.status_code != 200 or current().etag == result.etag:
            response["ETag"] = etag
        response["Cache-Control"] = "private, no-cache"
        return response


def _download(result: Export) -> FileResponse:
    response = FileResponse(
        _spool(result),
        as_attachment=True,
        filename=result.filename,
        content_type=content_type(result.filename),
    )
    if omissions := result.omissions():
        response[OMISSIONS] = json.dumps(omissions)
    return response


def _spool(result: Export) -> IO[bytes]:
    """Streaming from a finished file gives the length first, so no client takes half an export for all."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        file.writelines(result.stream())
        file.seek(0)
    except BaseException:
        file.close()
        raise
    return file
