"""What the OpenAPI schema says of every operation."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.mixins import RetrieveModelMixin

from lexicon.api.errors import ErrorSerializer
from lexicon.api.inputs import Input

FAILURES = {
    "400": "Refused, for the reason in `detail`. Nothing was changed.",
    "401": "No token, or one that is not valid.",
    "404": "No such thing in a language where you have a role.",
}
WRITE_FAILURES = {
    "403": "Your role does not allow this.",
    "409": "Somebody else changed or decided this since you read it. Nothing was changed.",
    "413": "The body is too large.",
    "415": "The body has another content type.",
    "503": "A job is writing to the lexicon, or the disk is full. Nothing was changed. Try again.",
}
LANGUAGE = OpenApiParameter(
    "language", {"type": "string", "pattern": "^[-a-zA-Z0-9_]+$"}, "path", description="Its code, such as es."
)


class AutoSchema(openapi.AutoSchema):
    def _within_language(self) -> list[str]:
        return self.path.partition("{language}/")[2].split("/")

    def get_tags(self) -> list[str]:
        return [self._within_language()[0] or "languages"]

    def get_operation_id(self) -> str:
        name = super().get_operation_id()
        return name.removeprefix("languages_") if self._within_language()[0] else name

    def get_summary(self) -> str:
        if getattr(type(self.view), self.view.action) is RetrieveModelMixin.retrieve:
            return f"One {self.view.queryset.model._meta.verbose_name}."
        return self._described()[0]

    def get_description(self) -> str:
        return self._described()[2].strip()

    def _described(self) -> tuple[str, str, str]:
        """A docstring's first line, and the rest."""
        return super().get_description().partition("\n")

    def get_override_parameters(self) -> list[Any]:
        return [LANGUAGE] if "{language}" in self.path else []

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> dict[str, Any]:
        schema = super()._map_basic_serializer(serializer, direction)
        return schema | {"additionalProperties": False} if isinstance(serializer, Input) else schema

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        failures = FAILURES if self.method == "GET" else FAILURES | WRITE_FAILURES
        return super()._get_response_bodies(direction) | {
            code: self._get_response_for_code(
                OpenApiResponse(ErrorSerializer, text), code, ["application/json"]
            )
            for code, text in sorted(failures.items())
        }
