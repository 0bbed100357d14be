"""Inflecting a lemma: its stored forms, and the model's for the rest."""

from collections.abc import Iterator
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.inputs import Input, PartOfSpeech
from lexicon.api.views import LanguageResource
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.models import Language, Lexeme
from lexicon.text import clean_word
from paradigms.api import review, tables
from paradigms.formats.feature_sets import feature_set
from paradigms.formats.rows import DEFECTIVE
from paradigms.models import Cell
from paradigms.table import table_of
from training.live import NoModel, predict, refresh_if_outdated, refresh_table

# Each may cost a run of the model.
MAX_HOMOGRAPHS = 20


class InflectionQuery(Input):
    lemma = serializers.CharField()
    pos = PartOfSpeech(required=False)
    features = serializers.CharField(required=False, help_text="Only cells that have all of these: PST;3")
    predict = serializers.BooleanField(default=True, help_text="False gives stored forms alone.")


class InflectedFormSerializer(serializers.Serializer):
    cell = serializers.CharField()
    form = serializers.CharField()
    predicted = serializers.BooleanField(help_text="A model's guess, which no person has accepted.")
    confidence = serializers.FloatField(allow_null=True)


class InflectionSerializer(serializers.Serializer):
    lexeme = serializers.IntegerField(
        allow_null=True, help_text="Null for a word that is not in the lexicon."
    )
    lemma = serializers.CharField()
    pos = serializers.CharField()
    homograph = serializers.IntegerField()
    forms = InflectedFormSerializer(many=True, help_text="The stored ones come first.")
    defective = serializers.ListField(child=serializers.CharField(), help_text="Cells with no form.")
    note = serializers.CharField(help_text="Why nothing could be predicted, if so.")


@extend_schema_serializer(many=False)
class InflectionsSerializer(serializers.Serializer):
    results = InflectionSerializer(many=True, help_text="One for each lexeme with this lemma.")


def _lexemes(language: Language, lemma: str, pos: str | None) -> list[Lexeme]:
    """Those with this lemma, or else one that is not saved."""
    named = language.lexemes.filter(lemma=lemma).order_by("pos", "homograph")
    if found := list((named if pos is None else named.filter(pos=pos))[:MAX_HOMOGRAPHS]):
        return found
    inflecting = sorted(set(language.cells.values_list("pos", flat=True)))
    if pos is None and len(inflecting) == 1:
        pos = inflecting[0]
    if pos not in inflecting:
        advice = f"Give its part of speech as pos: {', '.join(inflecting)}." if inflecting else ""
        raise Refusal(f"{quoted(lemma)} is not in the lexicon. {advice}".strip())
    return [Lexeme(language=language, lemma=lemma, pos=pos)]


def _inflection(lexeme: Lexeme, features: frozenset[str], predicting: bool) -> dict[str, Any]:
    language = lexeme.language
    cells = [c for c in language.cells.filter(pos=lexeme.pos).order_by("pk") if features <= c.features]
    stored: dict[int, list[str]] = {}
    for cell_id, text in lexeme.forms.order_by("pk").values_list("cell", "text") if lexeme.pk else ():
        stored.setdefault(cell_id, []).append(text)
    forms = [
        {"cell": cell.label, "form": text, "predicted": False, "confidence": None}
        for cell in cells
        for text in stored.get(cell.pk, ())
        if text != DEFECTIVE
    ]
    note = ""
    if predicting and (empty := [cell for cell in cells if cell.pk not in stored]):
        try:
            forms += _predictions(lexeme, empty)
        except NoModel as refusal:
            note = str(refusal)
    return {
        "lexeme": lexeme.pk,
        "lemma": lexeme.lemma,
        "pos": lexeme.pos,
        "homograph": lexeme.homograph,
        "forms": forms,
        "defective": [cell.label for cell in cells if stored.get(cell.pk) == [DEFECTIVE]],
        "note": note,
    }


def _predictions(lexeme: Lexeme, cells: list[Cell]) -> Iterator[dict[str, Any]]:
    found = predict(lexeme.language, lexeme.lemma, lexeme.pos, lexeme if lexeme.pk else None)
    by_cell = {prediction.cell: prediction for prediction in found}
    for cell in cells:
        if guess := by_cell.get(cell):
            yield {"cell": cell.label, "form": guess.form, "predicted": True, "confidence": guess.confidence}


class Inflect(LanguageResource):
    pagination_class = None
    filter_backends = ()

    @extend_schema(parameters=[InflectionQuery], responses=InflectionsSerializer, operation_id="inflect")
    def list(self, request: Request, **path: str) -> Response:
        """Inflect a lemma, even one that is not in the lexicon. Nothing is stored."""
        query = self.query(InflectionQuery)
        features = feature_set(query.get("features", ""))
        lexemes = _lexemes(self.language, clean_word(query["lemma"]), query.get("pos"))
        return Response({"results": [_inflection(lexeme, features, query["predict"]) for lexeme in lexemes]})


class FormSuggestions(review.FormSuggestions):
    __doc__ = review.FormSuggestions.__doc__

    def edited(self, lexeme: Lexeme) -> None:
        refresh_if_outdated(lexeme, self.user)


class Paradigms(tables.Paradigms):
    def edited(self, lexeme: Lexeme) -> None:
        refresh_if_outdated(lexeme, self.user)

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def suggest(self, request: Request, **path: str) -> Response:
        """Suggest forms for this lexeme's empty cells now, from the forms that it has."""
        lexeme = self.get_object()
        refresh_table(lexeme, self.user)
        return self.show(table_of(lexeme))
