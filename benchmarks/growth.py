"""What ten times the data costs, measured so that a machine of changing speed does not decide it.

    python benchmarks/growth.py [--postgres URL] [--only replace-entries classify]

Each piece of work runs once on the large lexicon, while it runs over and over on the usual one. Both share
one core, so what slows one slows the other. Pin the database server to that core too, with `taskset`.
No start-up is counted.
"""

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path
from subprocess import PIPE, Popen

from everything import CODE, HERE, Bench, installation

WORK = ["export", "import", "accept", "release", "replace-forms", "replace-entries", "classify"]


def steps(work: str) -> dict[str, Callable[[], object]]:
    # First, because it sets Django up.
    import large_lexicon  # noqa: F401

    # isort: split
    from django.core.management import call_command

    from lexicon.changes import last_change
    from lexicon.languages import existing_language
    from lexicon.replace import EntryReplacer, Replacer, Rule
    from lexicon.search import Selection
    from paradigms.replace import FormReplacer

    def command(*words: object, language: str = CODE) -> Callable[[], object]:
        return partial(call_command, *words, language=language, stdout=StringIO(), stderr=StringIO())

    def replace(kind: type[Replacer], find: str) -> None:
        language = existing_language(CODE)
        replacer = kind(language, Selection(), Rule(find, f"{find}x"))
        replacer.replace(None, last_change(language), replacer.preview().count)

    file, name = Path(os.environ["LEXWRIGHT_HOME"], "forms.unimorph"), f"es-{time.time_ns()}"
    return {
        "export": {"export": command("export", "--format", "unimorph", "--output", file)},
        "import": {
            "import": command("import", file, language=name),
            "undo that": command("undo", language=name),
        },
        "accept": {"accept": command("accept", "--min-confidence", "0"), "undo that": command("undo")},
        "release": {"release": command("release", name), "compare": command("release", "--compare", name)},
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


def compare(work: str, usual: Bench, large: Bench) -> None:
    def start(bench: Bench, mode: str) -> Popen[str]:
        return Popen([sys.executable, __file__, mode, work], env=bench.environment, stdout=PIPE, text=True)

    with start(usual, "--endless") as often, start(large, "--once") as once:
        slow = [json.loads(line) for line in once.stdout]
        often.kill()
        quick = [json.loads(line) for line in often.stdout]
    for label, first, last in slow:
        beside = [end - begin for name, begin, end in quick if name == label and first < end and begin < last]
        ratio = (last - first) / statistics.mean(beside)
        print(f"{ratio:6.1f} ×  {label} ({last - first:.1f} s, beside {len(beside)} usual runs)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--postgres", metavar="URL", default="", help="default: SQLite")
    parser.add_argument("--only", nargs="+", choices=WORK, default=WORK, help="import needs export")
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
            compare(work, usual, large)


if __name__ == "__main__":
    main()
