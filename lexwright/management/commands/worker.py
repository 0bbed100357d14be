import os
import socket
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import CommandParser

from lexicon.commands import LexwrightCommand
from lexwright.celery import app

QUEUES = ["quick", "slow"]


class Command(LexwrightCommand):
    help = "Run jobs, one at a time. Start more workers to run more at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=QUEUES, help="slow has the LSTM's training; default: both")

    def handle(self, *args: Any, **options: Any) -> None:
        # Celery's own warning takes a screen, and names an option that this command lacks.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        if os.geteuid() == 0:
            self.stderr.write("A worker is running as root. On a server, give Lexwright an ordinary account.")
        if options["queue"] == "slow":
            # Reviewers come before training.
            os.nice(10)
        # Jobs run in the worker's own process: torch can hang in a forked one.
        app.Worker(
            hostname=f"{os.getpid()}@{socket.gethostname()}",
            queues=[options["queue"]] if options["queue"] else QUEUES,
            pool_cls="solo",
            concurrency=1,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()
