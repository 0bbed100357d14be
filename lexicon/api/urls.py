"""The API's front door, and this app's resources."""

from django.contrib.auth.decorators import login_required
from django.urls import path, re_path
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from lexicon.api import entries, exports, history, languages, lexemes
from lexicon.api.views import routes


@extend_schema(exclude=True)
@api_view()
def index(request: Request) -> Response:
    names = {"languages": "api-languages-list", "schema": "api-schema", "docs": "api-docs"}
    return Response({key: reverse(name, request=request) for key, name in names.items()})


@extend_schema(exclude=True)
@api_view(["GET", "POST", "PUT", "PATCH", "DELETE"])
def nowhere(request: Request) -> Response:
    raise NotFound(f"The API has no such address. See {reverse('api-docs', request=request)}.")


front = [
    path("", index),
    re_path("^schema/?$", SpectacularJSONAPIView.as_view(), name="api-schema"),
    re_path(
        "^docs/?$", login_required(SpectacularSwaggerView.as_view(url_name="api-schema")), name="api-docs"
    ),
    *routes({"languages": languages.Languages}),
]
resources = routes(
    {
        "lexemes": lexemes.Lexemes,
        "comments": lexemes.Comments,
        "entries": entries.Entries,
        "exports": exports.Exports,
        "decisions": history.Decisions,
    }
)
