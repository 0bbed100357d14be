"""The entry point that `lexwright` and `manage.py` share."""

import gc
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Start-up, imports and models make millions of objects and few cycles, so collect less often.
    gc.set_threshold(50_000)
    execute_from_command_line(["lexwright", *sys.argv[1:]])
