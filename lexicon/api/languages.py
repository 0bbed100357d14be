"""The languages that a user has a role in."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.viewsets import GenericViewSet

from lexicon.api.views import visible_language
from lexicon.models import Language, Role
from lexicon.roles import languages_of

ROLES = [role.label.lower() for role in Role]


class LanguageSerializer(serializers.ModelSerializer):
    role = serializers.SerializerMethodField(help_text="Yours.")

    class Meta:
        model = Language
        fields = ["code", "name", "role", "spaced_segments", "opaque_lemmas"]

    @extend_schema_field(serializers.ChoiceField(ROLES))
    def get_role(self, language: Language) -> str:
        roles = self.context["roles"]
        return next(role for role in reversed(Role) if language.pk in roles[role]).label.lower()


class Languages(mixins.ListModelMixin, mixins.RetrieveModelMixin, GenericViewSet):
    """The languages in which you have a role."""

    queryset = Language.objects.none()
    serializer_class = LanguageSerializer
    lookup_url_kwarg = "language"
    lookup_value_regex = "[-a-zA-Z0-9_]+"
    orders = {"code": ("code",)}

    def filter_queryset(self, queryset: QuerySet[Language]) -> QuerySet[Language]:
        return super().filter_queryset(languages_of(self.request.user))

    def get_object(self) -> Language:
        return visible_language(self.request.user, self.kwargs["language"])

    def get_serializer_context(self) -> dict[str, Any]:
        if getattr(self, "swagger_fake_view", False):
            return {}
        user = self.request.user
        return {"roles": {role: set(languages_of(user, role).values_list("pk", flat=True)) for role in Role}}
