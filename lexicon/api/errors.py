"""Every failure, in one shape."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated, UnsupportedMediaType, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from lexicon.errors import Forbidden, Refusal, Stale, Unavailable
from lexicon.formats.problems import InputError


class ProblemSerializer(serializers.Serializer):
    file = serializers.CharField()
    line = serializers.IntegerField(allow_null=True)
    message = serializers.CharField()


class ErrorSerializer(serializers.Serializer):
    detail = serializers.CharField(help_text="What went wrong, in words meant for the user.")
    invalid = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="The fault in each field or parameter."
    )
    problems = ProblemSerializer(many=True, required=False)


def answer_failure(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return _answer(400, str(error), problems=[asdict(problem) for problem in error.problems])
    if isinstance(error, Unavailable):
        return Response({"detail": str(error)}, 503, headers={"Retry-After": "5"})
    if isinstance(error, Refusal):
        return _answer(
            409 if isinstance(error, Stale) else 403 if isinstance(error, Forbidden) else 400, error
        )
    if isinstance(error, ValidationError):
        invalid = dict(_faults(error.detail, ""))
        return _answer(400, " ".join(f"{name}: {fault}" for name, fault in invalid.items()), invalid=invalid)
    if isinstance(error, RequestDataTooBig):
        return _answer(413, "The request is too large. Send large amounts of data as an import.")
    if isinstance(error, SuspiciousOperation):
        return _answer(400, error)
    if isinstance(error, UnsupportedMediaType):
        return _answer(
            415, f"Send the body as “Content-Type: {context['view'].parser_classes[0].media_type}”."
        )
    if isinstance(error, NotAuthenticated):
        error.detail = "Create a token in the admin, and send the header “Authorization: Bearer TOKEN”."
    return exception_handler(error, context)


def _answer(status: int, detail: object, **more: Any) -> Response:
    return Response({"detail": _encodable(detail), **more}, status)


def _encodable(text: object) -> str:
    """A message may quote half a surrogate pair, which JSON can carry in but UTF-8 cannot carry out."""
    return str(text).encode(errors="replace").decode()


def _faults(detail: Any, path: str) -> Iterator[tuple[str, str]]:
    """Nested messages, under names such as `answers.0.cell`."""
    if isinstance(detail, list) and detail and isinstance(detail[0], str):
        yield _encodable(path or "body"), _encodable(" ".join(detail))
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        yield from _faults(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
