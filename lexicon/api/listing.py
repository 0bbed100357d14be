"""Filtering and paging lists."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from django.db.models import OuterRef, Q, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, ChoiceField, IntegerField
from rest_framework.utils.urls import replace_query_param

from lexicon.api.inputs import Id, Input, PartOfSpeech, refuse_unknown
from lexicon.formats.limits import MAX_ID
from lexicon.models import Language
from lexicon.text import clean_word

PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000
# On SQLite, Django prefetches by a chain of ORs, and a chain of 1,000 is an error.
PREFETCHED_AT_ONCE = 500


@extend_schema_field(Id)
class IdFilter(filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, min_value=0, max_value=MAX_ID, **options)


@extend_schema_field({"type": "number", "minimum": 0, "maximum": 1})
class ProbabilityFilter(filters.Filter):
    field_class = forms.FloatField

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, min_value=0, max_value=1, **options)


def ids_of_lemma(language: Language, lemma: str) -> list[int]:
    return list(language.lexemes.filter(lemma=clean_word(lemma)).values_list("pk", flat=True))


class Page(Input):
    limit = IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)
    cursor = CharField(default="", allow_blank=True)


class Search(Page):
    q = CharField(
        default="",
        allow_blank=True,
        help_text="The beginning, or a pattern with `*`. An accent counts only where you give one.",
    )
    pos = PartOfSpeech(default="")


class LanguageFilters(filters.FilterSet):
    @property
    def language(self) -> Language:
        return self.request.parser_context["view"].language


class OfLexemeFilters(LanguageFilters):
    """For rows that hang from a lexeme."""

    lexeme = IdFilter(method="by_lexeme")
    lemma = filters.CharFilter(method="by_lemma")
    pos = filters.CharFilter("lexeme__pos", "iexact", label="Part of speech, such as N or V")

    def by_lemma(self, rows: QuerySet[Any], name: str, lemma: str) -> QuerySet[Any]:
        return self._of_lexemes(rows, ids_of_lemma(self.language, lemma))

    def by_lexeme(self, rows: QuerySet[Any], name: str, pk: int) -> QuerySet[Any]:
        return self._of_lexemes(rows, [pk])

    def _of_lexemes(self, rows: QuerySet[Any], lexemes: list[int]) -> QuerySet[Any]:
        """The other conditions go in a subquery, or a database may walk the index of a whole batch.

        It is no EXISTS, which PostgreSQL would turn back into a join.
        """
        everything = self.request.parser_context["view"].queryset
        return everything.alias(kept=rows.filter(pk=OuterRef("pk")).values("pk")).filter(
            lexeme__in=lexemes, kept__isnull=False
        )


class ConfidenceFilters(filters.FilterSet):
    min_confidence = ProbabilityFilter("confidence", "gte")
    max_confidence = ProbabilityFilter("confidence", "lte")


class StrictFilters(filters.DjangoFilterBackend):
    def filter_queryset(self, request: Request, queryset: QuerySet[Any], view: Any) -> QuerySet[Any]:
        filterset = self.get_filterset_class(view, queryset)
        refuse_unknown(
            request.query_params, [*Keyset.PARAMETERS, *(filterset.base_filters if filterset else ())]
        )
        return super().filter_queryset(request, queryset, view)


def page(request: Request, results: Any, cursor: str) -> Response:
    following = replace_query_param(request.build_absolute_uri(), "cursor", cursor) if cursor else None
    return Response({"next": following, "results": results})


class Keyset(BasePagination):
    """A cursor holds the sort keys of the last row that was sent.

    The stock cursor counts its way through ties. That skips rows when a client decides suggestions
    while paging through them, and never ends where thousands have the same confidence.
    """

    PARAMETERS = ("order", "limit", "cursor")

    def paginate_queryset(self, queryset: QuerySet[Any], request: Request, view: Any = None) -> list[Any]:
        class Paging(Page):
            order = ChoiceField(list(view.orders), default=next(iter(view.orders)))

        paging = Paging(data={name: value for name in self.PARAMETERS if (value := request.GET.get(name))})
        paging.is_valid(raise_exception=True)
        order, limit = view.orders[paging.validated_data["order"]], paging.validated_data["limit"]
        signer = Signer(salt=f"{view.basename} {order}")
        if cursor := paging.validated_data["cursor"]:
            try:
                queryset = queryset.filter(_after(order, signer.unsign_object(cursor)))
            except BadSignature:
                raise ValidationError({"cursor": ["This is no cursor of this list in this order."]}) from None
        rows = list(queryset.order_by(*order)[: limit + 1].iterator(PREFETCHED_AT_ONCE))
        self.request, self.cursor = request, ""
        if len(rows) > limit:
            self.cursor = signer.sign_object([getattr(rows[limit - 1], field.lstrip("-")) for field in order])
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return page(self.request, data, self.cursor)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": "string", "nullable": True, "description": "The address of the next page."}
        properties = {"next": following, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        if not view.orders:
            return []
        schemas = (
            {"type": "string", "enum": list(view.orders), "default": next(iter(view.orders))},
            {"type": "integer", "minimum": 1, "maximum": MAX_PAGE_SIZE, "default": PAGE_SIZE},
            {"type": "string"},
        )
        return [
            {"name": name, "in": "query", "schema": schema}
            for name, schema in zip(self.PARAMETERS, schemas, strict=True)
        ]


def _after(order: Sequence[str], keys: Sequence[Any]) -> Q:
    field, beyond = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    past = Q((f"{field}__{beyond}", keys[0]))
    if len(order) == 1:
        return past
    # The first test stands alone so that the database can start from there in an index.
    return Q((f"{field}__{beyond}e", keys[0])) & (past | _after(order[1:], keys[1:]))
