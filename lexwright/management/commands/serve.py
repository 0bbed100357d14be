from typing import Any

from django.core.management.base import CommandParser

from lexicon.commands import LexwrightCommand
from lexwright.accounts import fresh_login
from lexwright.processes import DEFAULT_PORT, free_port, serve


class Command(LexwrightCommand):
    help = "Start the web server, the workers and the scheduler, for this machine only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, metavar="N", help=f"default: {DEFAULT_PORT} or the next free")

    def handle(self, *args: Any, **options: Any) -> None:
        serve(free_port(options["port"]), self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(f"\nAddress:   {address}\n{fresh_login()}\n\nCtrl-C stops Lexwright.")
        self.stdout.flush()
