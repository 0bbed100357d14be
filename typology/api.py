"""The type table, the corpora, and reviewing what the classifier proposes."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.history import ChangeSerializer, changed
from lexicon.api.inputs import Input
from lexicon.api.listing import ConfidenceFilters
from lexicon.api.views import LanguageResource, routes
from lexicon.text import clean_word
from typology import review
from typology.models import Contradiction, Corpus, FeatureRow, NounProposal, TypeRow, TypeSuggestion

PROFILE_ORDER = {"position": ("position", "id")}


class FeatureSerializer(serializers.ModelSerializer):
    class Meta:
        model = FeatureRow
        fields = ["name", "meaning", "preposition"]


class Features(mixins.ListModelMixin, LanguageResource):
    """The features that tell noun types apart."""

    queryset = FeatureRow.objects.all()
    serializer_class = FeatureSerializer
    orders = PROFILE_ORDER


class TypeSerializer(serializers.ModelSerializer):
    features = serializers.ListField(child=serializers.CharField())
    lacks = serializers.ListField(child=serializers.CharField(), help_text="What it does not inflect for.")

    class Meta:
        model = TypeRow
        fields = ["name", "meaning", "features", "lacks", "share"]


class Types(mixins.ListModelMixin, LanguageResource):
    """The table of noun types."""

    queryset = TypeRow.objects.all()
    serializer_class = TypeSerializer
    orders = PROFILE_ORDER


class CorpusSerializer(serializers.ModelSerializer):
    class Meta:
        model = Corpus
        fields = ["name", "sentences", "words", "nouns", "created_in"]


class Corpora(mixins.ListModelMixin, LanguageResource):
    """The corpora that have been imported."""

    queryset = Corpus.objects.all()
    serializer_class = CorpusSerializer


@extend_schema_field({"type": "object", "additionalProperties": {"type": "number"}})
class Probabilities(serializers.Field):
    def to_representation(self, pairs: list[Any]) -> dict[str, float]:
        return dict(pairs)


class ReasonSerializer(serializers.Serializer):
    name = serializers.CharField()
    fired = serializers.IntegerField(allow_null=True, help_text="How often the cue was seen.")
    shift = serializers.FloatField(help_text="What it added to the probability of the proposed type.")


class TypeSuggestionSerializer(serializers.ModelSerializer):
    model = serializers.CharField(source="source.model")
    ranking = Probabilities(help_text="The likeliest types.")
    features = Probabilities()
    reasons = ReasonSerializer(many=True)

    class Meta:
        model: type[NounProposal] = TypeSuggestion
        fields = [
            *("id", "lemma", "type", "preposition", "confidence", "frequency"),
            *("model", "ranking", "features", "reasons"),
        ]


class ContradictionSerializer(TypeSuggestionSerializer):
    class Meta:
        model = Contradiction
        fields = [*TypeSuggestionSerializer.Meta.fields, "entry", "feature", "finding"]


class TypeChoice(Input):
    type = serializers.CharField(required=False, help_text="To correct the proposed type.")
    preposition = serializers.CharField(required=False, allow_blank=True)


class NounFilters(ConfidenceFilters):
    lemma = filters.CharFilter(method="by_lemma")
    type = filters.CharFilter(lookup_expr="iexact")

    def by_lemma(self, rows: QuerySet[Any], name: str, lemma: str) -> QuerySet[Any]:
        return rows.filter(lemma=clean_word(lemma))


class NounReview(mixins.ListModelMixin, LanguageResource):
    """A proposal never changes, so its id is all the version that a decision needs."""

    filterset_class = NounFilters
    orders = {
        "-confidence": ("-confidence", "-id"),
        "confidence": ("confidence", "id"),
        "-frequency": ("-frequency", "-id"),
    }

    def get_object(self) -> Any:
        # Settled ones too, so that the second of two reviewers hears who was first.
        return self.find(self.queryset.filter(batch__language=self.language), self.kwargs["pk"])

    def choice(self) -> tuple[str | None, str | None]:
        body = self.body(TypeChoice)
        return body.get("type"), body.get("preposition")


class TypeSuggestions(NounReview):
    """Suggested nouns that await review, each with its type."""

    queryset = TypeSuggestion.objects.all()
    serializer_class = TypeSuggestionSerializer

    def rows(self) -> QuerySet[TypeSuggestion]:
        return review.pending_types(self.language).prefetch_related("batch")

    @extend_schema(request=TypeChoice, responses=ChangeSerializer)
    @action(["POST"], detail=True)
    def accept(self, request: Request, **path: str) -> Response:
        """Make the noun's entry, as suggested or with another type or preposition."""
        return changed(review.accept_type(self.get_object(), self.user, *self.choice()))

    @extend_schema(request=None, responses=ChangeSerializer)
    @action(["POST"], detail=True)
    def reject(self, request: Request, **path: str) -> Response:
        """Give the noun no entry, and do not suggest it again."""
        return changed(review.reject_type(self.get_object(), self.user))


class Contradictions(NounReview):
    """Entries whose type the corpora contradict."""

    queryset = Contradiction.objects.all()
    serializer_class = ContradictionSerializer

    def rows(self) -> QuerySet[Contradiction]:
        return review.pending_contradictions(self.language).prefetch_related("batch")

    @extend_schema(request=TypeChoice, responses=ChangeSerializer)
    @action(["POST"], detail=True)
    def accept(self, request: Request, **path: str) -> Response:
        """Give the entry the proposed type, or another."""
        return changed(review.mend_entry(self.get_object(), self.user, *self.choice()))

    @extend_schema(request=None, responses=ChangeSerializer)
    @action(["POST"], detail=True)
    def reject(self, request: Request, **path: str) -> Response:
        """Keep the entry as it is."""
        return changed(review.keep_entry(self.get_object(), self.user))


resources = routes(
    {
        "features": Features,
        "types": Types,
        "corpora": Corpora,
        "type-suggestions": TypeSuggestions,
        "contradictions": Contradictions,
    }
)
