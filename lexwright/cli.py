"""The entry point that `lexwright` and `manage.py` share."""

import gc
import sys
from io import TextIOWrapper

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

from lexwright.processes import stop_with_parent

APPS = ("typology", "lexicon", "training", "lexwright")
# Start-up, imports and models make millions of objects and few cycles, so collect less often.
GC_THRESHOLD = 50_000


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    stop_with_parent()
    if isinstance(sys.stdout, TextIOWrapper):
        # Or a report with a letter that the locale lacks would fail, after its work was stored.
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(_overview())
    else:
        execute_from_command_line(["lexwright", *sys.argv[1:]])


def _overview() -> str:
    django.setup()
    ours = sorted((APPS.index(app), name, app) for name, app in get_commands().items() if app in APPS)
    lines = (f"  {name:16} {load_command_class(app, name).help.partition('. ')[0]}" for _, name, app in ours)
    footer = "`lexwright COMMAND --help` describes one, and `lexwright help` lists Django's too."
    return "\n".join(["usage: lexwright COMMAND ...", "", *(line.rstrip(".") for line in lines), "", footer])
