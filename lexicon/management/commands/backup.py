from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon.backup.write import default_path, write_backup
from lexicon.commands import LexwrightCommand
from lexicon.progress import progress_bar


class Command(LexwrightCommand):
    help = "Save everything, history and models included, to one file. The server may keep running."
    needs_current_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="default: a new file in LEXWRIGHT_HOME/backups"
        )

    def handle(self, *args: Any, **options: Any) -> str:
        path = options["file"] or default_path("lexwright")
        with progress_bar() as progress:
            write_backup(path, progress)
        return f"Saved {path}"
