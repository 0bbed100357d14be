from typing import Any

from django.core.management.base import CommandParser

from lexicon.commands import LanguageCommand
from lexicon.errors import Refusal
from lexicon.languages import existing_language
from lexicon.models import Change
from lexicon.progress import progress_bar
from lexicon.undo import undo


class Command(LanguageCommand):
    help = "Undo the last change that was made from the command line, such as an import or a bulk accept."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--redo", action="store_true", help="bring back what was last undone")

    def handle(self, *args: Any, **options: Any) -> str:
        language = existing_language(options["language"])
        standing = language.changes.filter(user=None, undone_in=None).order_by("pk")
        if options["redo"]:
            last = standing.filter(target__undone_in__isnull=False).last()
        else:
            last = standing.exclude(action=Change.Action.UNDO).last()
        if last is None:
            verb = "redo" if options["redo"] else "undo"
            raise Refusal(f"No change to {language} from the command line is left to {verb}.")
        with progress_bar() as progress:
            return str(undo(last, None, progress))
