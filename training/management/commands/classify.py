from django.core.management.base import CommandParser

from training.commands import JobCommand
from training.models import METHODS, JobKind


class Command(JobCommand):
    help = "Suggest a type for every noun that the corpora have and the lexicon lacks."
    kind = JobKind.CLASSIFY
    arguments = ("method",)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        methods = METHODS[self.kind]
        parser.add_argument(
            "--method", choices=methods, default=methods[0], help="z is the published classifier"
        )
