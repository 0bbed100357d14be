from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandParser

from lexicon.languages import language_or_new
from lexicon.models import Language
from lexwright.accounts import fresh_login
from lexwright.management.commands import serve
from training.models import JobKind, JobState

SAMPLE = Path(__file__).resolve().parents[2] / "sample"
# Not plain `es`, so that the sample never mixes with somebody's own Spanish.
CODE = "es-sample"


class Command(serve.Command):
    help = "Load a small model-written Spanish sample, run both models, and serve the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-serve", action="store_true", help="stop once the models have run")

    def handle(self, *args: Any, **options: Any) -> None:
        language = language_or_new(CODE)
        if not language.jobs.exists():
            Language.objects.filter(pk=language.pk).update(name="Spanish sample")
            call_command("profile", "srg", language=CODE)
            for name in ("verbs.csv", "corpus.conllu", "nouns.tsv", "noun-tables.csv"):
                call_command("import", SAMPLE / name, language=CODE)
        for kind in (JobKind.FILL, JobKind.CLASSIFY):
            if not language.jobs.filter(kind=kind, state=JobState.DONE).exists():
                call_command(kind.value, language=CODE)
        self.stdout.write(f"The data is kept in {settings.LEXWRIGHT_HOME}.")
        if options["no_serve"]:
            self.stdout.write(f"{fresh_login()}\nTo open the admin: lexwright serve")
        else:
            super().handle(*args, **options)
