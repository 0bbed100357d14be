"""Suggested forms and doubted forms, and deciding them."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.history import ChangeSerializer, changed
from lexicon.api.inputs import Id, Input
from lexicon.api.listing import ConfidenceFilters, OfLexemeFilters
from lexicon.api.views import LanguageResource
from paradigms.api.tables import Features, TableResource, Variants, named_cells
from paradigms.cells import cell_key
from paradigms.models import Doubt, FormSuggestion
from paradigms.review import Answer, decide_doubt, decide_forms, pending_doubts, pending_forms


class InCellSerializer(serializers.Serializer):
    lexeme = serializers.IntegerField(source="lexeme_id")
    lemma = serializers.CharField(source="lexeme.lemma")
    pos = serializers.CharField(source="lexeme.pos")
    cell = serializers.CharField(source="cell.label")
    form = serializers.CharField(source="text")


class AnalogySerializer(serializers.Serializer):
    lemma = serializers.CharField()
    form = serializers.CharField()


class CandidateSerializer(serializers.Serializer):
    form = serializers.CharField()
    confidence = serializers.FloatField()
    corpus_count = serializers.IntegerField()
    like = AnalogySerializer(many=True, help_text="Lexemes that inflect the same way in this cell.")


class FormSuggestionSerializer(InCellSerializer):
    confidence = serializers.FloatField()
    frequency = serializers.IntegerField(help_text="How often the corpora have the lexeme.")
    model = serializers.CharField(source="source.model")
    candidates = serializers.SerializerMethodField()

    @extend_schema_field(CandidateSerializer(many=True))
    def get_candidates(self, suggestion: FormSuggestion) -> list[dict[str, Any]]:
        return [
            {
                "form": form,
                "confidence": confidence,
                "corpus_count": tokens,
                "like": [{"lemma": lemma, "form": analogue} for lemma, analogue in like],
            }
            for form, confidence, tokens, like in suggestion.candidates
        ]


class FormAnswer(Input):
    cell = Features()
    proposed = serializers.CharField(
        help_text="The suggestion's `form`. If that has changed, the answer is 409."
    )
    forms = Variants(
        help_text='`[proposed]` accepts, `[]` rejects, `[""]` says that none exists; others correct.'
    )


class FormAnswers(Input):
    lexeme = Id()
    answers = FormAnswer(many=True, allow_empty=False)


class InCellFilters(OfLexemeFilters):
    """Both look for cells, whose ids are in the indexes, and so need no join."""

    pos = filters.CharFilter(method="of_pos", label="Part of speech, such as N or V")
    cell = filters.CharFilter(method="in_cell", label="Features, in any order and letter case")

    def of_pos(self, rows: QuerySet[Any], name: str, pos: str) -> QuerySet[Any]:
        return rows.filter(cell__in=list(self.language.cells.filter(pos=pos.upper())))

    def in_cell(self, rows: QuerySet[Any], name: str, label: str) -> QuerySet[Any]:
        return rows.filter(cell__in=list(self.language.cells.filter(key=cell_key(label))))


class FormSuggestionFilters(InCellFilters, ConfidenceFilters):
    pass


class FormSuggestions(mixins.ListModelMixin, TableResource):
    """Suggested forms that await review."""

    queryset = FormSuggestion.objects.prefetch_related("lexeme", "cell", "batch")
    serializer_class = FormSuggestionSerializer
    filterset_class = FormSuggestionFilters
    # Each follows an index of pending suggestions.
    orders = {
        "-confidence": ("-confidence", "-cell_id", "-id"),
        "confidence": ("confidence", "cell_id", "id"),
        "-frequency": ("-frequency", "-lexeme_id", "-id"),
    }

    def rows(self) -> QuerySet[FormSuggestion]:
        return self.queryset & pending_forms(self.language)

    @extend_schema(request=FormAnswers, responses=ChangeSerializer)
    @action(["POST"], detail=False)
    def decide(self, request: Request, **path: str) -> Response:
        """Accept, correct or reject suggested forms of one lexeme, all or none."""
        body = self.body(FormAnswers)
        lexeme = self.lexeme(body["lexeme"])
        cells = named_cells(lexeme, [answer["cell"] for answer in body["answers"]])
        answers = [
            Answer(cell.pk, answer["proposed"], tuple(answer["forms"]))
            for cell, answer in zip(cells, body["answers"], strict=True)
        ]
        change = decide_forms(lexeme, self.user, answers)
        self.edited(lexeme)
        return changed(change)


class DoubtSerializer(InCellSerializer):
    id = serializers.IntegerField()
    expected = serializers.CharField(help_text="What the model would have written.")
    score = serializers.FloatField(help_text="Higher is less likely.")


class DoubtAnswer(Input):
    replacement = serializers.CharField(
        allow_null=True, allow_blank=True, help_text='`null` keeps the form, and `""` says that none exists.'
    )


class Doubts(mixins.ListModelMixin, LanguageResource):
    """Stored forms that the audit finds unlikely."""

    queryset = Doubt.objects.prefetch_related("lexeme", "cell")
    serializer_class = DoubtSerializer
    filterset_class = InCellFilters
    orders = {"-score": ("-score", "-id")}

    def rows(self) -> QuerySet[Doubt]:
        return self.queryset & pending_doubts(self.language)

    @extend_schema(request=DoubtAnswer, responses=ChangeSerializer)
    @action(["POST"], detail=True)
    def decide(self, request: Request, pk: str, **path: str) -> Response:
        """Keep or replace a doubted form."""
        # Settled ones too, so that the second of two reviewers hears who was first.
        doubt = self.find(Doubt.objects.filter(batch__language=self.language), pk)
        replacement = self.body(DoubtAnswer)["replacement"]
        return changed(decide_doubt(doubt, self.user, None if replacement is None else [replacement]))
