from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from lexicon.commands import LanguageCommand, with_flags
from lexicon.formats.problems import InputError
from lexicon.formats.source import Source
from lexicon.languages import language_or_new
from lexicon.models import Language
from lexicon.parts_of_speech import read_labels
from lexicon.progress import progress_bar
from lexicon.transfer.importing import import_files
from lexicon.transfer.registry import importers


class Command(LanguageCommand):
    help = "Import files into a language: all of them, or nothing if any has a problem."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="any may be gzipped")
        super().add_arguments(parser)
        parser.add_argument(
            "--format", metavar="F", help=f"{', '.join(sorted(importers()))} (default: by the extension)"
        )
        parser.add_argument("--encoding", metavar="E", help="such as cp1250 (default: told from the file)")
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would change, and store nothing"
        )
        parser.add_argument(
            "--pos", default="", help="such as noun, for a sheet that names no part of speech"
        )
        parser.add_argument(
            "--label",
            action="append",
            default=[],
            metavar="LABEL=POS",
            help="what a file's own part of speech stands for",
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="where the file and the lexicon disagree on a cell or an entry, take the file's",
        )
        parser.add_argument(
            "--segments", choices=["spaces"], help="forms have a space between their segments"
        )
        parser.add_argument("--opaque-lemmas", action="store_true", help="lemmas are identifiers, not words")
        parser.add_argument(
            "--pipeline", default="", metavar="NAME", help="the spaCy pipeline that tags text"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sources = [Source(_package_in(path), encoding=options["encoding"]) for path in options["files"]]
        dry_run = options["dry_run"]
        is_new = not Language.objects.filter(code__iexact=options["language"]).exists()
        language, kept = language_or_new(options["language"]), False
        try:
            with progress_bar() as progress:
                report = import_files(
                    language,
                    None,
                    sources,
                    options["format"],
                    dry_run=dry_run,
                    pos=options["pos"],
                    pos_labels=read_labels(options["label"]),
                    replace=options["replace"],
                    spaced_segments=options["segments"] == "spaces",
                    opaque_lemmas=options["opaque_lemmas"],
                    pipeline=options["pipeline"],
                    progress=progress,
                )
            if report.problems:
                raise InputError(report.problems)
            kept = not dry_run
        except InputError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from error
        finally:
            if is_new and not kept and not language.changes.exists():
                language.delete()
        for note in report.notes:
            self.stdout.write(with_flags(note))
        if report.rivals:
            self.stdout.write(
                f"Cells that gain a rival form: {report.rival_count:,}. With --replace, the old form goes."
            )
            self.stdout.write("\n".join(f"  {rival}" for rival in report.rivals))
        for count in report.counts:
            self.stdout.write(str(count))
            for sign, examples in zip(
                "+~-", (count.added_examples, count.changed_examples, count.removed_examples), strict=True
            ):
                if examples and (dry_run or count.kind.startswith("settings")):
                    self.stdout.write(f"  {sign} {', '.join(examples)}")
        if not report.counts:
            self.stdout.write("Nothing changed: there is nothing new in it.")
        if dry_run:
            self.stdout.write("This was a dry run: nothing was stored.")


def _package_in(path: Path) -> Path:
    """A folder stands for the Paralex package in it."""
    return next((file for name in ("*package.json", "*.json") for file in sorted(path.glob(name))), path)
