"""Keeping web requests from waiting long for the database, and saying why one could not be served."""

from collections.abc import Callable

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.http import HttpRequest, HttpResponse, JsonResponse

from lexicon.admin.replies import wants_json
from lexicon.admin.unsaved import not_saved
from lexicon.locks import PATIENCE_SECONDS, in_request
from lexicon.outages import plain_cause


class Patience:
    """Middleware. Pages and resources answer their own refusals, so this is for all else, such as sign-in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        connection_created.connect(_limit_waiting)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        outside = in_request.set(True)
        try:
            return self.get_response(request)
        finally:
            in_request.reset(outside)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        cause = plain_cause(error)
        if cause is None:
            return None
        if request.path.startswith("/api/") or wants_json(request):
            return JsonResponse({"detail": cause}, status=503, headers={"Retry-After": "5"})
        return not_saved(request, cause, 503)


def _limit_waiting(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if in_request.get():
        setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
        connection.connection.execute(f"{setting} = {PATIENCE_SECONDS * 1000:.0f}")
