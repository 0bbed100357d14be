"""Commands that run a job in the foreground."""

from typing import Any

from django.core.management.base import CommandError

from lexicon.commands import LanguageCommand
from lexicon.languages import existing_language
from lexicon.progress import progress_bar
from training.models import JobKind, JobState
from training.running import run_here


class JobCommand(LanguageCommand):
    kind: JobKind
    # The options that are passed on to the job's runner.
    arguments: tuple[str, ...] = ()

    def handle(self, *args: Any, **options: Any) -> str:
        language = existing_language(options["language"])
        arguments = {name: options[name] for name in self.arguments if options[name] is not None}
        with progress_bar() as progress:
            job = run_here(language, self.kind, progress, **arguments)
        if job.state not in (JobState.DONE, JobState.SKIPPED):
            raise CommandError(job.message)
        return job.message
