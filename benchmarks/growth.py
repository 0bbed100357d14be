"""What ten times the data costs, measured so that a machine of changing speed does not decide it.

    python benchmarks/growth.py [--postgres URL] [--only replace-entries classify]

Each piece of work runs once on the large lexicon, while it runs over and over on the usual one. Both share
one core, so what slows one slows the other. Pin the database server to that core too, with `taskset`.
No start-up is counted.
"""

import argparse
import gc
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from io import StringIO
from itertools import count
from pathlib import Path
from subprocess import PIPE, Popen

from everything import CODE, EXPORTS, HERE, IMPORTS, Bench, installation

# Those that leave something behind come last.
WORK = [
    "backup",
    "restore",
    *(f"export-{format}" for format in EXPORTS),
    "classify",
    "accept",
    *(f"import-{format}" for format in IMPORTS),
    "corpus",
    "release",
    "replace-forms",
    "replace-entries",
]


def steps(work: str) -> dict[str, Callable[[], object]]:
    # First, because it sets Django up.
    import large_lexicon  # noqa: F401

    # isort: split
    from django.core.management import call_command

    from lexicon.changes import last_change
    from lexicon.languages import existing_language
    from lexicon.replace import EntryReplacer, Replacer, Rule
    from lexicon.search import Selection
    from lexwright.cli import GC_THRESHOLD
    from paradigms.replace import FormReplacer

    # Or the single large run would pay for loading SciPy, and the many usual ones would not.
    import_module("training.classify")
    gc.set_threshold(GC_THRESHOLD)

    def command(*words: object, language: str | None = CODE) -> Callable[[], object]:
        options = {"language": language} if language else {}
        return partial(call_command, *words, **options, stdout=StringIO(), stderr=StringIO())

    def replace(kind: type[Replacer], find: str) -> None:
        language = existing_language(CODE)
        replacer = kind(language, Selection(), Rule(find, f"{find}x"))
        replacer.replace(None, last_change(language), replacer.preview().count)

    home, name = Path(os.environ["LEXWRIGHT_HOME"]), f"es-{time.time_ns()}"
    kind, _, format = work.partition("-")
    if kind == "export":
        return {f"export {format}": command("export", "--format", format, "--output", home / EXPORTS[format])}
    if kind in ("import", "corpus"):
        command("profile", "srg", language=name)()
        file = home / (EXPORTS[format] if format else "corpus.conllu")
        return {
            f"import {file.name}": command("import", file, language=name),
            **({} if format else {"classify it": command("classify", language=name)}),
            "undo that import": command("undo", language=name),
        }
    return {
        "backup": {"backup": command("backup", home / f"{name}.zip", language=None)},
        "restore": {"restore": command("restore", "--replace", home / "backup.zip", language=None)},
        "accept": {"accept": command("accept", "--min-confidence", "0"), "undo that": command("undo")},
        "release": {
            "release": command("release", name),
            "compare": command("release", "--compare", name),
            "check": command("release", "--check"),
        },
        "replace-forms": {"replace in forms": partial(replace, FormReplacer, "ba")},
        "replace-entries": {"replace in entries": partial(replace, EntryReplacer, "_native")},
        "classify": {"classify": command("classify")},
    }[work]


def run_steps(work: str, endless: bool) -> None:
    for _ in count() if endless else [0]:
        for label, step in steps(work).items():
            start = time.time()
            step()
            print(json.dumps([label, start, time.time()]), flush=True)


def prepare(work: str, bench: Bench) -> None:
    """Make the file that the work reads, unless an export has left it there."""
    kind, _, format = work.partition("-")
    if kind == "import":
        bench.export(format, timed=False)
    elif kind == "corpus":
        bench.corpus()
    elif kind == "restore":
        bench.lexwright("", "backup", bench.folder / "backup.zip", language=None)


def compare(work: str, usual: Bench, large: Bench) -> None:
    def start(bench: Bench, mode: str) -> Popen[str]:
        return Popen([sys.executable, __file__, mode, work], env=bench.environment, stdout=PIPE, text=True)

    with start(usual, "--endless") as often, start(large, "--once") as once:
        slow = [json.loads(line) for line in once.stdout]
        often.kill()
        quick = [json.loads(line) for line in often.stdout]
    for label, first, last in slow:
        runs = [(begin, end) for name, begin, end in quick if name == label]
        # A short step may fall between two of the usual lexicon's.
        beside = [(begin, end) for begin, end in runs if first < end and begin < last] or runs
        ratio = (last - first) / statistics.mean(end - begin for begin, end in beside)
        print(f"{ratio:6.1f} ×  {label} ({last - first:.1f} s, beside {len(beside)} usual runs)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--postgres", metavar="URL", default="", help="default: SQLite")
    parser.add_argument("--only", nargs="+", choices=WORK, default=WORK)
    parser.add_argument("--once", help=argparse.SUPPRESS)
    parser.add_argument("--endless", help=argparse.SUPPRESS)
    parser.set_defaults(imports=[], uploads=[])
    options = parser.parse_args()
    if work := options.once or options.endless:
        run_steps(work, bool(options.endless))
        return
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with (
        installation("usual", options.postgres, options) as usual,
        installation("large", options.postgres, options) as large,
    ):
        for bench in (usual, large):
            bench.run("", HERE / "large_lexicon.py", "--lexemes", bench.lexemes)
        for work in options.only:
            for bench in (usual, large):
                prepare(work, bench)
            compare(work, usual, large)


if __name__ == "__main__":
    main()
