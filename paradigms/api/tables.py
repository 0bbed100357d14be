"""Cells and paradigms."""

from typing import Any

from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.history import ChangeSerializer, changed
from lexicon.api.inputs import Input, PartOfSpeech
from lexicon.api.lexemes import LexemeSerializer
from lexicon.api.views import LanguageResource
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.models import Lexeme, Origin
from paradigms.cells import cell_key
from paradigms.forms import add_cell, remove_cell, set_cell
from paradigms.models import Cell
from paradigms.table import Slot, State, table_of


def named_cells(lexeme: Lexeme, labels: list[str]) -> list[Cell]:
    """A misspelt feature must not give every lexeme a new cell, so the cells have to exist."""
    cells = {cell.key: cell for cell in lexeme.language.cells.filter(pos=lexeme.pos)}
    for label in labels:
        if cell_key(label) not in cells:
            raise Refusal(f"{lexeme} has no cell {quoted(label)}.")
    return [cells[cell_key(label)] for label in labels]


class TableResource(LanguageResource):
    def edited(self, lexeme: Lexeme) -> None:
        """Called after a table's forms have changed, for a subclass that has a model at hand."""


class Variants(serializers.ListField):
    child = serializers.CharField(allow_blank=True)


class Features(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="Features, in any order and letter case: V;IND;PRS;1;SG", **options)


class CellSerializer(serializers.ModelSerializer):
    cell = serializers.CharField(source="label")

    class Meta:
        model = Cell
        fields = ["id", "cell", "pos"]


class NewCell(Input):
    cell = Features()
    pos = PartOfSpeech()


class CellRemoval(Input):
    forms = serializers.IntegerField(min_value=0, default=0, help_text="How many stored forms go with it.")


class CellFilters(filters.FilterSet):
    pos = filters.CharFilter(lookup_expr="iexact", label="Part of speech, such as N or V")


class Cells(mixins.ListModelMixin, LanguageResource):
    """The cells that each part of speech inflects for."""

    queryset = Cell.objects.all()
    serializer_class = CellSerializer
    filterset_class = CellFilters

    @extend_schema(request=NewCell)
    def create(self, request: Request, **path: str) -> Response:
        """Give every lexeme of a part of speech one more cell."""
        new = self.body(NewCell)
        return self.show(add_cell(self.language, self.user, new["pos"], new["cell"]), 201)

    @extend_schema(parameters=[CellRemoval], responses={200: ChangeSerializer})
    def destroy(self, request: Request, **path: str) -> Response:
        """Take a cell out of every table."""
        return changed(remove_cell(self.get_object(), self.user, self.query(CellRemoval)["forms"]))


class StoredFormSerializer(serializers.Serializer):
    form = serializers.CharField(source="text")
    origin = serializers.ChoiceField(Origin.choices)
    change = serializers.IntegerField(source="created_in_id", help_text="Says who stored it, or which file.")
    model = serializers.CharField(source="batch.model", allow_null=True, help_text="Which suggested it.")


class BestGuessSerializer(serializers.Serializer):
    form = serializers.CharField(source="text")
    confidence = serializers.FloatField()


class SlotSerializer(serializers.Serializer):
    cell = serializers.CharField(source="cell.label")
    state = serializers.ChoiceField([state.value for state in State])
    forms = serializers.SerializerMethodField(
        help_text='`[]` if none is known yet, and `[""]` if none exists.'
    )
    sources = StoredFormSerializer(source="forms", many=True)
    suggestion = BestGuessSerializer(allow_null=True)
    corpus = serializers.DictField(child=serializers.IntegerField(), help_text="Forms that the corpora have.")

    def get_forms(self, slot: Slot) -> list[str]:
        return [form.text for form in slot.forms]


class ParadigmSerializer(serializers.Serializer):
    lexeme = LexemeSerializer()
    cells = SlotSerializer(source="slots", many=True, help_text="In the order of a grammar book.")


class CellEdit(Input):
    cell = Features()
    forms = Variants(help_text='The variants. `[]` empties the cell, and `[""]` marks it defective.')
    seen = Variants(
        help_text="The `forms` that you read. If the cell no longer holds them, the answer is 409."
    )


class Paradigms(TableResource):
    """A paradigm has the id of its lexeme."""

    queryset = Lexeme.objects.select_related("language")
    serializer_class = ParadigmSerializer

    def retrieve(self, request: Request, **path: str) -> Response:
        """A lexeme's table: every cell, with its forms or what is suggested for it."""
        return self.show(table_of(self.get_object()))

    @extend_schema(request=CellEdit, responses=ChangeSerializer)
    @action(["PUT"], detail=True)
    def cell(self, request: Request, **path: str) -> Response:
        """Set the forms in one cell of a lexeme."""
        lexeme, edit = self.get_object(), self.body(CellEdit)
        (cell,) = named_cells(lexeme, [edit["cell"]])
        change = set_cell(lexeme, cell, self.user, edit["forms"], edit["seen"])
        self.edited(lexeme)
        return changed(change)
