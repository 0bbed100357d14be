"""From a form to its lexemes and cells."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.listing import Search
from lexicon.api.views import LanguageResource
from lexicon.models import Origin
from lexicon.search import Spelling
from lexicon.text import clean_word, fold
from paradigms.formats.rows import DEFECTIVE
from paradigms.models import Form
from paradigms.search import find_forms


class AnalysisSerializer(serializers.Serializer):
    form = serializers.CharField(source="text")
    cell = serializers.CharField(source="cell.label")
    lexeme = serializers.IntegerField(source="lexeme_id")
    lemma = serializers.CharField(source="lexeme.lemma")
    pos = serializers.CharField(source="lexeme.pos")
    origin = serializers.ChoiceField(Origin.choices)


class LookupFilters(filters.FilterSet):
    form = filters.CharFilter(required=True)
    loose = filters.BooleanFilter(label="Ignore letter case, and accents unless you give one")

    def filter_queryset(self, forms: QuerySet[Form]) -> QuerySet[Form]:
        text = clean_word(self.form.cleaned_data["form"])
        if self.form.cleaned_data["loose"]:
            return forms.filter(Spelling(text).whole("text")).exclude(text=DEFECTIVE)
        return forms.filter(folded=fold(text), text=text)


class Lookup(mixins.ListModelMixin, LanguageResource):
    """Look up a form: every lexeme and cell in which it is stored."""

    queryset = Form.objects.select_related("lexeme", "cell")
    serializer_class = AnalysisSerializer
    filterset_class = LookupFilters


class Forms(LanguageResource):
    queryset = Form.objects.all()
    serializer_class = AnalysisSerializer
    orders = {}

    @extend_schema(parameters=[Search])
    def list(self, request: Request, **path: str) -> Response:
        """Stored forms, with exact matches of a search first."""
        query = self.query(Search)
        found = find_forms(self.language, query["q"], query["pos"], query["cursor"], query["limit"])
        return self.show_found(found)
