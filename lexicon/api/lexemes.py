"""Lexemes and their comments."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon import lexemes
from lexicon.api.history import ChangeSerializer, changed
from lexicon.api.inputs import Id, Input, PartOfSpeech, Versioned
from lexicon.api.listing import OfLexemeFilters, Search, ids_of_lemma
from lexicon.api.views import LanguageResource
from lexicon.models import Comment, Language, Lexeme
from lexicon.search import Selection, find_lexemes, unindexed


class LexemeSerializer(serializers.ModelSerializer):
    version = serializers.IntegerField(source="changed_in_id")

    class Meta:
        model = Lexeme
        fields = ["id", "lemma", "pos", "homograph", "version"]


class NewLexeme(Input):
    lemma = serializers.CharField()
    pos = PartOfSpeech()
    as_homograph = serializers.BooleanField(
        default=False, help_text="Allow it beside another lexeme with the same lemma and part of speech."
    )


class LexemeEdit(Versioned, NewLexeme):
    pass


class Merge(Input):
    into = Id(help_text="The lexeme that stays.")


class LexemeQuery(Search):
    lemma = serializers.CharField(required=False, help_text="The lemma, exactly.")
    type = serializers.CharField(
        required=False, help_text="Only those with an entry of this type, or of such as n_*"
    )
    has_entry = serializers.BooleanField(required=False)
    comment = serializers.CharField(required=False, help_text="How a word of a gloss or a comment begins.")


@dataclass(frozen=True)
class LemmaSelection(Selection):
    lemma: str = ""

    def lexemes(self, language: Language) -> QuerySet[Lexeme]:
        rows = super().lexemes(language)
        return rows.filter(pk__in=ids_of_lemma(language, self.lemma)) if self.lemma else rows


class Lexemes(mixins.RetrieveModelMixin, LanguageResource):
    queryset = Lexeme.objects.all()
    serializer_class = LexemeSerializer
    orders = {}

    @extend_schema(parameters=[LexemeQuery])
    def list(self, request: Request, **path: str) -> Response:
        """Lexemes in the language's alphabetical order, with exact matches of a search first.

        Those that a search finds by an identifier or a gloss come last.
        """
        query = self.query(LexemeQuery)
        after, limit = query.pop("cursor"), query.pop("limit")
        return self.show_found(
            find_lexemes(self.language, LemmaSelection(**query), after, limit, glosses=True)
        )

    @extend_schema(request=NewLexeme)
    def create(self, request: Request, **path: str) -> Response:
        """Add a lexeme."""
        new = self.body(NewLexeme)
        lexeme = lexemes.add_lexeme(self.language, self.user, new["lemma"], new["pos"], new["as_homograph"])
        return self.show(lexeme, 201)

    @extend_schema(request=LexemeEdit)
    def update(self, request: Request, **path: str) -> Response:
        """Change a lexeme's lemma or part of speech."""
        lexeme, edit = self.get_object(), self.body(LexemeEdit)
        lexemes.edit_lexeme(
            lexeme, self.user, edit["version"], edit["lemma"], edit["pos"], edit["as_homograph"]
        )
        return self.show(lexeme)

    @extend_schema(parameters=[Versioned], responses={200: ChangeSerializer})
    def destroy(self, request: Request, **path: str) -> Response:
        """Delete a lexeme with its forms and entries."""
        return changed(lexemes.delete_lexeme(self.get_object(), self.user, self.query(Versioned)["version"]))

    @extend_schema(request=Merge, responses=ChangeSerializer)
    @action(["POST"], detail=True)
    def merge(self, request: Request, **path: str) -> Response:
        """Give all that this lexeme has to another, and delete it."""
        duplicate, target = self.get_object(), self.lexeme(self.body(Merge)["into"])
        return changed(lexemes.merge_lexemes(duplicate, target, self.user))


class CommentSerializer(serializers.ModelSerializer):
    author = serializers.CharField(source="created_in.author")
    at = serializers.DateTimeField(source="created_in.at")
    version = serializers.IntegerField(source="changed_in_id")

    class Meta:
        model = Comment
        fields = ["id", "lexeme", "heading", "text", "author", "at", "version"]


class NewComment(Input):
    lexeme = Id()
    text = serializers.CharField()


class Comments(mixins.ListModelMixin, mixins.RetrieveModelMixin, LanguageResource):
    """Comments on lexemes."""

    queryset = Comment.objects.select_related("created_in__user")
    serializer_class = CommentSerializer
    filterset_class = OfLexemeFilters

    def rows(self) -> QuerySet[Any]:
        return self.queryset.alias(owner=unindexed("lexeme__language")).filter(owner=self.language.pk)

    @extend_schema(request=NewComment, responses={200: ChangeSerializer})
    def create(self, request: Request, **path: str) -> Response:
        """Comment on a lexeme."""
        comment = self.body(NewComment)
        return changed(lexemes.add_comment(self.lexeme(comment["lexeme"]), self.user, comment["text"]))

    @extend_schema(parameters=[Versioned], responses={200: ChangeSerializer})
    def destroy(self, request: Request, **path: str) -> Response:
        """Delete a comment."""
        return changed(lexemes.delete_comment(self.get_object(), self.user, self.query(Versioned)["version"]))
