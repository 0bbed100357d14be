import gc
import signal
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import get_resolver

from lexicon.commands import LexwrightCommand
from lexwright.processes import DEFAULT_PORT, LOOPBACK
from training.models import MAX_UPLOAD_BYTES


class Command(LexwrightCommand):
    help = "Serve the admin and the API."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=LOOPBACK)
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        import waitress

        from lexwright.wsgi import application

        # Load the pages now, and not during somebody's first request.
        get_resolver().check()
        # Or each full collection would walk all that is loaded, and stall a request.
        gc.freeze()
        # Waitress stops in good order on Ctrl-C. The first process of a container has no default for SIGTERM.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        waitress.serve(
            application,
            host=options["host"],
            port=options["port"],
            # More than a team has reviewers, who may all be waiting for one lock.
            threads=32,
            max_request_body_size=MAX_UPLOAD_BYTES + 1024**2,
            **(proxy if settings.LEXWRIGHT_BEHIND_TLS else {}),
        )
