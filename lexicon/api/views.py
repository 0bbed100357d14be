"""What every resource of a language shares: the role check, and how it is routed."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404
from django.urls import URLPattern
from rest_framework.exceptions import NotFound
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from lexicon.api.listing import page
from lexicon.errors import Refusal
from lexicon.models import Language, Lexeme, Role
from lexicon.roles import languages_of, require
from lexicon.search import Found


def visible_language(user: User, code: str) -> Language:
    """A language that the user has no role in looks like one that does not exist."""
    if language := languages_of(user).filter(code__iexact=code).first():
        return language
    raise NotFound(f"You have no role in any language “{code}”.")


class LanguageResource(GenericViewSet):
    """Subclasses set `queryset` to name their model, and give the language's own in `rows`."""

    language: Language
    user: User
    # Longer numbers fit in no database column.
    lookup_value_regex = "[0-9]{1,18}"
    # What `?order=` offers, the default first. Each ends in a unique field. A search has none.
    orders: Mapping[str, tuple[str, ...]] = {"id": ("id",), "-id": ("-id",)}
    role_to_post = Role.LEXICOGRAPHER
    # Actions that answer with a file, whatever the client says that it accepts.
    downloads: tuple[str, ...] = ()

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force or self.action in self.downloads)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.user = request.user
        self.language = visible_language(self.user, kwargs["language"])
        # The operations check too, and some ask for more. This spares a viewer's upload from being read.
        if request.method not in SAFE_METHODS and self.action:
            require(self.user, self.language, self.role_to_post)

    def rows(self) -> QuerySet[Any]:
        return self.queryset.filter(language=self.language)

    def get_queryset(self) -> QuerySet[Any]:
        return self.rows()

    def get_object(self) -> Any:
        """Unlike the stock method, it takes no query parameter for a filter."""
        return self.find(self.rows(), self.kwargs["pk"])

    def find(self, rows: QuerySet[Any], pk: int | str) -> Any:
        if row := rows.filter(pk=pk).first():
            return row
        raise Http404(f"{self.language} has no {rows.model._meta.verbose_name} {pk}.")

    def lexeme(self, pk: int | str) -> Lexeme:
        return self.find(self.language.lexemes.all(), pk)

    def body(self, shape: type[Serializer]) -> dict[str, Any]:
        if self.request.query_params:
            raise Refusal("Send every value in the request's body, and none in its address.")
        return _checked(shape(data=self.request.data))

    def query(self, shape: type[Serializer]) -> dict[str, Any]:
        return _checked(shape(data=self.request.query_params.dict()))

    def show(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status)

    def show_found(self, found: Found[Any]) -> Response:
        return page(self.request, self.get_serializer(found.rows, many=True).data, found.next)


def _checked(serializer: Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def routes(resources: dict[str, type[GenericViewSet]]) -> list[URLPattern]:
    router = SimpleRouter()
    # Either way, because a redirect would turn a POST into a GET.
    router.trailing_slash = "/?"
    for prefix, resource in resources.items():
        router.register(prefix, resource, basename=f"api-{prefix}")
    return router.urls
