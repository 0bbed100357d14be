from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon.backup.restore import restore
from lexicon.commands import LexwrightCommand
from lexicon.progress import progress_bar


class Command(LexwrightCommand):
    help = "Load a backup into this installation's database, SQLite or PostgreSQL."
    needs_current_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="back up and overwrite a database in use")

    def handle(self, *args: Any, **options: Any) -> str:
        with progress_bar() as progress:
            saved = restore(options["file"], options["replace"], progress)
        return f"Restored {options['file']}." + (f" What it replaced is in {saved}" if saved else "")
