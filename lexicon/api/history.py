"""Changes and decisions."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.listing import IdFilter, LanguageFilters, OfLexemeFilters
from lexicon.api.views import LanguageResource
from lexicon.differences import differences
from lexicon.lexemes import history
from lexicon.models import Batch, Change, Decision, Verdict

NEWEST_FIRST = {"-id": ("-id",), "id": ("id",)}


class ChangeSerializer(serializers.ModelSerializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null if there was nothing to change.")
    author = serializers.CharField()
    lexeme = serializers.IntegerField(source="lexeme_id", allow_null=True)

    class Meta:
        model = Change
        fields = ["id", "action", "summary", "author", "at", "lexeme", "undone_in"]


def changed(change: Change) -> Response:
    return Response(ChangeSerializer(change).data)


class DifferenceSerializer(serializers.Serializer):
    owner = serializers.CharField(help_text="The lexeme and the cell.")
    old = serializers.CharField(help_text="Empty for what was added.")
    new = serializers.CharField(help_text="Empty for what was removed.")


class DifferencesOfKindSerializer(serializers.Serializer):
    kind = serializers.CharField()
    rows = DifferenceSerializer(many=True)
    more = serializers.BooleanField()


class DifferencesSerializer(serializers.Serializer):
    results = DifferencesOfKindSerializer(many=True)


class ChangeFilters(LanguageFilters):
    action = filters.ChoiceFilter(choices=Change.Action.choices)
    author = filters.CharFilter("user__username")
    after = IdFilter("id", "gt", label="Only changes with a higher id")
    lexeme = IdFilter(method="touching", label="Only changes to this lexeme or to anything of it")

    def touching(self, changes: QuerySet[Change], name: str, pk: int) -> QuerySet[Change]:
        lexeme = self.language.lexemes.filter(pk=pk).first()
        return changes.filter(pk__in=history(lexeme).values("pk")) if lexeme else changes.filter(lexeme_id=pk)


class Changes(mixins.ListModelMixin, mixins.RetrieveModelMixin, LanguageResource):
    """The language's history: one change for each action."""

    queryset = Change.objects.select_related("user")
    serializer_class = ChangeSerializer
    filterset_class = ChangeFilters
    orders = NEWEST_FIRST

    @extend_schema(responses=DifferencesSerializer)
    @action(detail=True)
    def differences(self, request: Request, **path: str) -> Response:
        """What the change added, changed and removed: up to 100 records of each kind."""
        return Response(DifferencesSerializer({"results": differences(self.get_object())}).data)


class DecisionSerializer(serializers.ModelSerializer):
    kind = serializers.ChoiceField(Batch.Kind.choices, source="batch.kind")
    model = serializers.CharField(source="batch.model")
    lemma = serializers.CharField(source="lexeme.lemma", allow_null=True)
    change = serializers.IntegerField(source="created_in_id")
    author = serializers.CharField(source="created_in.author")
    at = serializers.DateTimeField(source="created_in.at")

    class Meta:
        model = Decision
        fields = [
            *("id", "kind", "lexeme", "lemma", "subject", "proposed", "confidence", "model"),
            *("verdict", "correction", "change", "author", "at"),
        ]


class DecisionFilters(OfLexemeFilters):
    kind = filters.ChoiceFilter("batch__kind", choices=Batch.Kind.choices)
    verdict = filters.ChoiceFilter(choices=Verdict.choices)
    author = filters.CharFilter("created_in__user__username")


class Decisions(mixins.ListModelMixin, LanguageResource):
    """What people made of single suggestions."""

    queryset = Decision.objects.prefetch_related("batch", "lexeme", "created_in__user")
    serializer_class = DecisionSerializer
    filterset_class = DecisionFilters
    orders = NEWEST_FIRST

    def rows(self) -> QuerySet[Any]:
        return self.queryset.filter(batch__language=self.language)
