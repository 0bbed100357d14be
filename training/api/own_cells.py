"""Setting which cells lexemes have."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.api.history import ChangeSerializer, changed
from lexicon.api.inputs import Id, Input
from lexicon.api.views import LanguageResource
from lexicon.bulk import CHUNK
from lexicon.errors import Refusal
from paradigms.api.tables import Features, named_cells
from training.own_cells import set_and_refill


class OwnCellsEdit(Input):
    lexemes = serializers.ListField(
        child=Id(), allow_empty=False, max_length=CHUNK, help_text="Of one part of speech."
    )
    cells = serializers.ListField(
        child=Features(),
        allow_null=True,
        help_text="All that they have. `null` leaves it to the model again.",
    )


class OwnCells(LanguageResource):
    @extend_schema(request=OwnCellsEdit, responses={200: ChangeSerializer})
    def create(self, request: Request, **path: str) -> Response:
        """Say which cells some lexemes have, as one change. No others are suggested for them."""
        body = self.body(OwnCellsEdit)
        first, lexemes = self.lexeme(body["lexemes"][0]), self.language.lexemes.filter(pk__in=body["lexemes"])
        if lexemes.filter(pos=first.pos).count() < len(set(body["lexemes"])):
            raise Refusal("The lexemes must all exist, and be of one part of speech.")
        cells = None if body["cells"] is None else [cell.pk for cell in named_cells(first, body["cells"])]
        return changed(set_and_refill(self.language, self.user, first.pos, lexemes, cells))
