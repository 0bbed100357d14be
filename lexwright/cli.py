"""The entry point that `lexwright` and `manage.py` share."""

import sys

from django.core.management import execute_from_command_line


def main() -> None:
    execute_from_command_line(["lexwright", *sys.argv[1:]])
