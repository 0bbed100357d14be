from django.core.management.base import CommandParser

from training.commands import JobCommand
from training.models import JobKind


class Command(JobCommand):
    help = "Accept every suggested form and noun type at or above a confidence. It can be undone as one step."
    kind = JobKind.ACCEPT
    arguments = ("min_confidence",)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--min-confidence", required=True, type=float, metavar="P", help="such as 0.99")
