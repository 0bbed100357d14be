from typing import Any

from lexicon.commands import LanguageCommand
from lexicon.errors import Refusal
from lexicon.languages import existing_language
from lexicon.models import Change
from lexicon.progress import progress_bar
from lexicon.undo import undo


class Command(LanguageCommand):
    help = "Undo the last change that was made from the command line, such as an import or a bulk accept."

    def handle(self, *args: Any, **options: Any) -> str:
        language = existing_language(options["language"])
        standing = language.changes.filter(user=None, undone_in=None).exclude(action=Change.Action.UNDO)
        last = standing.order_by("pk").last()
        if last is None:
            raise Refusal(f"No change to {language} from the command line is left to undo.")
        with progress_bar() as progress:
            return str(undo(last, None, progress))
