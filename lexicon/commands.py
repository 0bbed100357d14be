"""What Lexwright's management commands share."""

import os
import sys
from collections.abc import Iterable
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from lexicon.errors import Refusal
from lexicon.schema import ensure_current

# Messages name the fields of the pages.
_FLAGS = {
    "the option “Encoding”": "--encoding",
    "the option “Format”": "--format",
    "the option “Part of speech”": "--pos",
    "the option “Labels”": "--label LABEL=POS",
    "the option “Tagger”": "--pipeline",
    "the option “Replace”": "--replace",
    "Load a profile first": "Load a profile first, with `lexwright profile`",
}


def with_flags(message: str) -> str:
    for field, flag in _FLAGS.items():
        message = message.replace(field, flag)
    return message


class LexwrightCommand(BaseCommand):
    """Runs on a database that is up to date, and reports a refusal without a traceback."""

    needs_current_database = True
    # The checks load every page, which would double the start-up time.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_current_database:
                ensure_current()
            return super().execute(*args, **options)
        except CommandError as error:
            raise CommandError(with_flags(str(error)), returncode=error.returncode) from error
        except BrokenPipeError:
            # As after `| head`. Python would complain again when it flushes the output at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(141) from None
        except (Refusal, OSError) as error:
            raise CommandError(with_flags(str(error))) from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None

    def print_bytes(self, blocks: Iterable[bytes]) -> None:
        # As bytes where that is possible, so that the output is UTF-8 in every locale.
        binary: IO[bytes] | None = getattr(self.stdout, "buffer", None)
        if binary is None:
            self.stdout.write(b"".join(blocks).decode(), ending="")
        else:
            binary.writelines(blocks)
            binary.flush()


class LanguageCommand(LexwrightCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", required=True, metavar="CODE", help="such as es")
