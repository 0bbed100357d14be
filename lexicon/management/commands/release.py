from typing import Any

from django.core.management.base import CommandParser

from lexicon.commands import LanguageCommand
from lexicon.comparison import compare, patch
from lexicon.errors import Refusal
from lexicon.languages import existing_language
from lexicon.models import Language
from lexicon.progress import progress_bar
from lexicon.releases import existing_release, freeze
from lexicon.validation import ADVICE, validate


class Command(LanguageCommand):
    help = "Freeze a named release, check whether one can be frozen, compare releases, or list them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        action = parser.add_mutually_exclusive_group()
        action.add_argument("name", nargs="?", metavar="NAME", help="freeze the lexicon under this name")
        action.add_argument("--check", action="store_true", help="list errors and warnings; fail on an error")
        action.add_argument(
            "--compare", nargs="+", metavar="NAME", help="compare two releases, or one with the lexicon now"
        )
        parser.add_argument("--patch", action="store_true", help="with --compare: a patch for lexicon.tdl")
        parser.add_argument("--notes", default="", help="a description to keep with the release")

    def handle(self, *args: Any, **options: Any) -> None:
        language = existing_language(options["language"])
        if options["patch"] and not options["compare"]:
            raise Refusal("A patch needs a release to start from: add --compare NAME.")
        if options["check"]:
            self._check(language)
        elif options["compare"]:
            self._compare(language, options["compare"], options["patch"])
        elif options["name"] is not None:
            with progress_bar() as progress:
                release = freeze(language, None, options["name"], options["notes"], progress)
            formats = ", ".join(release.files.values_list("format", flat=True))
            self.stdout.write(
                f"Froze {release} with {release.entry_count:,} entries. It exports as: {formats}."
            )
        else:
            rows = [
                f"{it}\t{it.at:%Y-%m-%d %H:%M}\t{it.entry_count} entries" for it in language.releases.all()
            ]
            self.stdout.write("\n".join(rows) or f"{language} has no releases yet.")

    def _check(self, language: Language) -> None:
        with progress_bar() as progress:
            findings = validate(language, progress)
        self.stdout.write("\n".join(map(str, findings)) or "No errors or warnings.")
        if any(finding.severity == "error" for finding in findings):
            raise Refusal(f"Errors would block a release. {ADVICE}")

    def _compare(self, language: Language, names: list[str], as_patch: bool) -> None:
        if len(names) > 2:
            raise Refusal("Name one release or two.")
        old, *later = (existing_release(language, name) for name in names)
        new = later[0] if later else None
        if as_patch:
            self.print_bytes([patch(None, old, new)])
            return
        with progress_bar() as progress:
            comparison = compare(None, old, new, progress)
        for difference in comparison.removed + comparison.changed + comparison.added:
            self.stdout.write("\n".join(difference.diff) + "\n\n")
        for sign, forms in (("-", comparison.forms_removed), ("+", comparison.forms_added)):
            for form in forms:
                self.stdout.write(sign + "\t".join(form))
        self.stdout.write(comparison.summary)
