"""HPSG entries, and what validation finds in them."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon import entries
from lexicon.api.history import ChangeSerializer, changed
from lexicon.api.inputs import Id, Input, Versioned
from lexicon.api.listing import OfLexemeFilters
from lexicon.api.views import LanguageResource
from lexicon.formats.tdl_text import fold
from lexicon.models import Entry, Origin
from lexicon.search import fitting
from lexicon.validation import validate


class EntrySerializer(serializers.ModelSerializer):
    lemma = serializers.CharField(source="lexeme.lemma")
    tdl = serializers.CharField(source="text", help_text="The definition, with the comments around it.")
    model = serializers.CharField(source="batch.model", allow_null=True, help_text="Which suggested it.")
    version = serializers.IntegerField(source="changed_in_id")

    class Meta:
        model = Entry
        fields = [
            *("id", "identifier", "lexeme", "lemma", "type", "preposition", "tdl"),
            *("origin", "model", "created_in", "version"),
        ]


class Confirmable(Input):
    confirm = serializers.BooleanField(
        default=False,
        help_text="Allow a type that is unknown or of another class, or a move to another lexeme.",
    )


class NewEntry(Confirmable):
    lexeme = Id()
    type = serializers.CharField(required=False, help_text="The profile's template for it writes the TDL.")
    preposition = serializers.CharField(required=False, allow_blank=True)
    tdl = serializers.CharField(required=False, help_text="The whole definition, in place of a type.")

    def validate(self, entry: dict[str, Any]) -> dict[str, Any]:
        if entry.keys() - {"lexeme", "confirm"} not in ({"type"}, {"type", "preposition"}, {"tdl"}):
            raise serializers.ValidationError("Give either a type, with its preposition if any, or the TDL.")
        return entry


class EntryEdit(Versioned, Confirmable):
    tdl = serializers.CharField(help_text="An edited copy of `tdl`, with the same identifier.")


class NamedEntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    identifier = serializers.CharField()


class FindingSerializer(serializers.Serializer):
    severity = serializers.ChoiceField(["error", "warning"])
    message = serializers.CharField()
    entries = NamedEntrySerializer(many=True)


class ValidationSerializer(serializers.Serializer):
    findings = FindingSerializer(many=True)


class EntryFilters(OfLexemeFilters):
    identifier = filters.CharFilter(method="named", label="In which * stands for anything")
    type = filters.CharFilter(method="typed", label="In which * stands for anything")
    origin = filters.ChoiceFilter(choices=Origin.choices)

    def named(self, rows: QuerySet[Entry], name: str, identifier: str) -> QuerySet[Entry]:
        return rows.filter(fitting("folded_identifier", fold(identifier)))

    def typed(self, rows: QuerySet[Entry], name: str, lexical_type: str) -> QuerySet[Entry]:
        return rows.filter(fitting("type", lexical_type.lower()))


class Entries(mixins.ListModelMixin, mixins.RetrieveModelMixin, LanguageResource):
    """Entries, in the order of the TDL file."""

    queryset = Entry.objects.prefetch_related("lexeme", "batch")
    serializer_class = EntrySerializer
    filterset_class = EntryFilters
    orders = {"position": ("position", "id"), "identifier": ("folded_identifier",)}

    @extend_schema(request=NewEntry)
    def create(self, request: Request, **path: str) -> Response:
        """Give a lexeme an entry."""
        new = self.body(NewEntry)
        lexeme = self.lexeme(new["lexeme"])
        if "tdl" in new:
            return self.show(entries.write_entry(lexeme, self.user, new["tdl"], new["confirm"]), 201)
        return self.show(
            entries.add_entry(lexeme, self.user, new["type"], new.get("preposition", ""), new["confirm"]), 201
        )

    @extend_schema(request=EntryEdit)
    def update(self, request: Request, **path: str) -> Response:
        """Replace an entry's TDL."""
        entry, edit = self.get_object(), self.body(EntryEdit)
        entries.edit_entry(entry, self.user, edit["version"], edit["tdl"], edit["confirm"])
        return self.show(self.get_object())

    @extend_schema(parameters=[Versioned], responses={200: ChangeSerializer})
    def destroy(self, request: Request, **path: str) -> Response:
        """Delete an entry."""
        return changed(entries.delete_entry(self.get_object(), self.user, self.query(Versioned)["version"]))

    @extend_schema(responses=ValidationSerializer)
    @action(detail=False)
    def validation(self, request: Request, **path: str) -> Response:
        """Check every entry against the grammar's types. Errors block a release."""
        findings = [
            vars(finding) | {"entries": [{"id": pk, "identifier": name} for pk, name in finding.entries]}
            for finding in validate(self.language)
        ]
        return Response({"findings": findings})
