from django.core.management.base import CommandParser

from training.commands import JobCommand
from training.models import METHODS, JobKind


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


class Command(JobCommand):
    help = "Train the LSTM and suggest forms for empty paradigm cells."
    kind = JobKind.FILL
    arguments = ("wanted", "method", "seed", "limit")

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--wanted", action="store_true", help="fill only the cells marked as wanted")
        parser.add_argument("--method", choices=METHODS[self.kind], default=METHODS[self.kind][0])
        parser.add_argument(
            "--limit", type=positive, metavar="N", help="the most cells to fill (default: 200000)"
        )
        parser.add_argument("--seed", type=int, metavar="N")
