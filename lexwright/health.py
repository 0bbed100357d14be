"""Probes for a load balancer or a container runtime. They need no login, and tell nothing but yes or no."""

from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse

from lexicon.models import Language


def answer_probes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware, because a probe comes by address and without TLS, which any page would refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/health/live", "/health/ready"):
            return get_response(request)
        try:
            if request.path == "/health/ready":
                Language.objects.exists()
        except Error:
            return HttpResponse("no database\n", content_type="text/plain", status=503)
        return HttpResponse("ok\n", content_type="text/plain")

    return middleware
