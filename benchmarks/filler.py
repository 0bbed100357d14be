"""The paradigm filler's figures.

    python benchmarks/filler.py ../shared accuracy [FAMILY...] [--method localist]
    python benchmarks/filler.py ../shared speed
    python benchmarks/filler.py ../shared audit

`accuracy` runs tasks through the data's `bin/check` and sums them up by family. The others call the
filler directly, without the database.
"""

import argparse
import gzip
import json
import random
import resource
import subprocess
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from typing import Any, TypeVar

from paradigms.filler import api
from paradigms.filler.data import METHODS, Cell, Paradigm, Settings

FAMILIES = [
    *(
        f"dense/{name}-*"
        for name in ["russian", "irish", "maltese", "chinantec", "khaling", "french", "finnish"]
    ),
    *("sparse/*-2", "sparse/*-3", "few-tables/*-low", "few-tables/*-medium"),
    *("lemma-only/*-medium", "lemma-only/*-high"),
]
Result = TypeVar("Result")


def show(**figures: Any) -> None:
    print(json.dumps({k: round(v, 2) if isinstance(v, float) else v for k, v in figures.items()}), flush=True)


def accuracy(shared: Path, families: list[str], method: str) -> None:
    for family in families:
        results = []
        for task in sorted((shared / "data/tasks").glob(family)):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [shared / "bin/check", task, "--", "--method", method]
            results.append(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))
            usage = resource.getrusage(resource.RUSAGE_CHILDREN)
            show(
                **results[-1],
                cpu_seconds=sum(usage[:2]) - before,
                peak_megabytes_so_far=usage.ru_maxrss // 1024,
            )
        sure = [(r["cells"] * r["share_at_99"], r["accuracy_at_99"]) for r in results if r["share_at_99"]]
        show(
            family=family,
            **{
                name: mean(r[name] for r in results)
                for name in ("accuracy", "calibration_error", "share_at_99")
            },
            accuracy_at_99=sum(n * right for n, right in sure) / sum(n for n, _ in sure) if sure else None,
        )


def read_task(shared: Path, name: str) -> tuple[list[Paradigm], Settings]:
    """For tasks with one part of speech."""
    folder = shared / "data/tasks" / name
    text = unicodedata.normalize("NFC", gzip.decompress((folder / "given.tsv.gz").read_bytes()).decode())
    tables: dict[str, dict[Cell, tuple[str, ...]]] = defaultdict(dict)
    for lemma, form, features in (line.split("\t") for line in text.splitlines() if line):
        cell = frozenset(features.upper().split(";"))
        tables[lemma][cell] = tables[lemma].get(cell, ()) + ((form,) if form else ())
    paradigms = [
        Paradigm(
            lemma,
            "",
            {c: f for c, f in table.items() if f},
            tuple(c for c, f in table.items() if not f),
            key=key,
        )
        for key, (lemma, table) in enumerate(tables.items())
    ]
    options = json.loads((folder / "task.json").read_text())["options"]
    return paradigms, Settings(opaque_lemmas="--opaque-lemmas" in options)


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """CPU seconds, of all threads: no less than the time by the clock on an idle machine."""
    start = time.process_time()
    return work(), time.process_time() - start


def speed(shared: Path, task: str) -> None:
    paradigms, settings = read_task(shared, task)
    chance = random.Random(0)
    earlier = [
        replace(p, forms={c: f for c, f in p.forms.items() if chance.random() > 0.01}) for p in paradigms
    ]
    first, training = timed(lambda: api.train(earlier, settings))
    second, retraining = timed(lambda: api.train(paradigms, settings, first))
    blob = second.dump()
    filler, loading = timed(lambda: api.load(blob))
    cells = tuple(dict.fromkeys(cell for p in paradigms for cell in p.forms))
    words = [replace(p, forms=dict(list(p.forms.items())[:2]), key=-1) for p in paradigms[-9:]]
    words = [replace(p, wanted=tuple(c for c in cells if c not in p.forms)) for p in words]
    latencies = [timed(lambda word=word: filler.fill([word]))[1] for word in words]
    filled, bulk = timed(lambda: filler.fill(paradigms))
    show(
        task=task,
        training_seconds=training,
        retraining_share=retraining / training,
        model_megabytes=len(blob) / 1e6,
        loading_seconds=loading,
        cells_of_a_new_lexeme=len(words[0].wanted),
        first_lexeme_ms=1000 * latencies[0],
        later_lexeme_ms=1000 * median(latencies[1:]),
        cells_a_second=sum(map(len, filled)) / bulk,
    )


def audit(shared: Path) -> None:
    paradigms, settings = read_task(shared, "dense/russian-0")
    chance = random.Random(0)
    slots = [(paradigm.key, cell) for paradigm in paradigms for cell in paradigm.forms]
    letters = sorted({letter for p in paradigms for forms in p.forms.values() for letter in forms[0]})
    changed = chance.sample(slots, len(slots) // 100)
    for key, cell in changed:
        form = paradigms[key].forms[cell][0]
        at = chance.randrange(len(form))
        typo = (
            form[:at] + chance.choice([letter for letter in letters if letter != form[at]]) + form[at + 1 :]
        )
        paradigms[key] = replace(paradigms[key], forms={**paradigms[key].forms, cell: (typo,)})
    doubts, seconds = timed(lambda: api.audit(paradigms, settings))
    top = {(doubt.key, doubt.cell) for doubt in doubts[: len(doubts) // 50]}
    show(changed=len(changed), in_top_two_percent=100 * mean(s in top for s in changed), cpu_seconds=seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with bin/check and data/tasks")
    parser.add_argument("measure", choices=["accuracy", "speed", "audit"])
    parser.add_argument("tasks", nargs="*", help="patterns such as 'sparse/*-2'; for speed, single tasks")
    parser.add_argument("--method", choices=METHODS, default=METHODS[0])
    options = parser.parse_args()
    if options.measure == "accuracy":
        accuracy(options.shared, options.tasks or FAMILIES, options.method)
    elif options.measure == "speed":
        for task in options.tasks or ["sparse/es-v-2", "few-tables/spanish-medium", "dense/finnish-0"]:
            speed(options.shared, task)
    else:
        audit(options.shared)


if __name__ == "__main__":
    main()
