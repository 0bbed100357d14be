"""Time each feature through the command line, the admin and REST, with peak memory.

    python benchmarks/everything.py [--sizes sample usual large] [--postgres URL] [--data ../shared/data]

Each size runs on SQLite, and with --postgres also in a scratch database on that server. The lexicon is made
up by large_lexicon.py; --data adds real files that nothing here was tuned on. The whole run takes hours:
--parts, --imports and --uploads pick from it.
"""

import argparse
import gzip
import os
import random
import re
import shutil
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, chain, count
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

import psycopg

HERE = Path(__file__).resolve().parent
# Lexemes. Each brings ten forms, and fifty words of corpus.
SIZES = {"sample": 100, "usual": 20_000, "large": 200_000}
CODE = "es-large"
EXPORTS = {
    "tdl": "lexicon.tdl",
    "entry-table": "entries.csv",
    "unimorph": "forms.unimorph",
    "table": "forms.csv",
    "paradigm-table": "paradigms.xlsx",
    "paralex": "paralex.zip",
    "freeling": "freeling.src",
    "form-suggestions": "forms.tsv",
    "type-suggestions": "types.tsv",
}
IMPORTS = ["tdl", "entry-table", "unimorph", "table", "paradigm-table", "paralex"]
UPLOADS = [*IMPORTS, "conllu"]
SERVED_TIMING = re.compile(r" *(?P<seconds>[\d.]+) s  (?P<label>(admin|REST): .+?)( \(a job\))?$")
# A word is its form, lemma, tag and features. None stands for a noun.
CLAUSES = [
    [("Vimos", "ver", "VERB", "Number=Plur"), ("el", "el", "DET", "Definite=Def"), None],
    [("de", "de", "ADP", "_"), ("un", "uno", "DET", "Definite=Ind"), None, ("azul", "azul", "ADJ", "_")],
    [("con", "con", "ADP", "_"), ("mucho", "mucho", "DET", "_"), None, (",", ",", "PUNCT", "_")],
    [("que", "que", "PRON", "_"), ("tenía", "tener", "VERB", "_"), None, ("ayer", "ayer", "ADV", "_")],
]


class Bench:
    def __init__(self, folder: Path, database_url: str, lexemes: int, options: argparse.Namespace) -> None:
        self.folder, self.lexemes = folder, lexemes
        self.imports, self.uploads = options.imports, options.uploads
        variables = {"LEXWRIGHT_HOME": str(folder), "DATABASE_URL": database_url, "CELERY_BROKER_URL": ""}
        self.environment = os.environ | variables
        self.seconds: dict[str, float] = {}

    def run(self, label: str, *command: object, shown: bool = False) -> None:
        """An empty label is set-up. What a `shown` command prints is its own figures."""
        start, words, last_lines = time.perf_counter(), [sys.executable, *map(str, command)], deque(maxlen=50)
        child = Popen(words, env=self.environment, stdout=PIPE, stderr=STDOUT, text=True)
        for line in child.stdout:
            last_lines.append(line)
            if shown:
                print(line, end="", flush=True)
                if timing := SERVED_TIMING.match(line):
                    self.seconds[timing["label"]] = float(timing["seconds"])
        _, status, usage = os.wait4(child.pid, 0)
        if status and not shown:
            raise SystemExit(f"{command} failed:\n{''.join(last_lines)}")
        if label:
            self.seconds[label] = seconds = time.perf_counter() - start
            cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
            failed = " (FAILED)" * bool(status)
            print(f"{seconds:8.2f} s {cpu:8.2f} s CPU {megabytes:6.0f} MB  {label}{failed}", flush=True)

    def lexwright(self, label: str, *words: object, language: str | None = CODE) -> None:
        self.run(label, "-m", "lexwright", *words, *(["--language", language] if language else []))

    def export(self, format: str, timed: bool = True) -> Path:
        path = self.folder / EXPORTS[format]
        if not path.exists():
            self.lexwright(f"export {format}" * timed, "export", "--format", format, "--output", path)
        return path

    def corpus(self) -> Path:
        path = self.folder / "corpus.conllu"
        if not path.exists():
            write_corpus(path, 50 * self.lexemes)
        return path


def write_corpus(path: Path, words: int) -> None:
    """Nouns follow Zipf's law, so the vocabulary grows with the corpus as a real one's does."""
    chance, ranks = random.Random(0), range(1, max(50, words // 20))
    weights = list(accumulate(rank**-1.2 for rank in ranks))
    # A few at a time, as a child's peak memory starts from that of this process.
    nouns = chain.from_iterable(chance.choices(ranks, cum_weights=weights, k=1000) for _ in count())
    with path.open("w", encoding="utf-8") as corpus:
        while words > 0:
            sentence = [word for clause in chance.choices(CLAUSES, k=6) for word in clause]
            for index, word in enumerate(sentence, 1):
                if word is None:
                    lemma = "".join("bacelidomu"[int(digit)] for digit in str(next(nouns))) + "o"
                    plural = chance.random() < 0.3
                    word = (lemma + "s" * plural, lemma, "NOUN", "Number=Plur" if plural else "Number=Sing")
                print(index, *word[:3], "_", word[3], "_", "_", "_", "_", sep="\t", file=corpus)
            print(file=corpus)
            words -= len(sentence)


def time_files(bench: Bench) -> None:
    for format in EXPORTS:
        bench.export(format)
    for format in bench.imports:
        copy = f"es-{format}"
        bench.lexwright("", "profile", "srg", language=copy)
        if format == "unimorph":
            bench.lexwright("preview unimorph", "import", bench.export(format), "--dry-run", language=copy)
        bench.lexwright(f"import {format}", "import", bench.export(format), language=copy)
        bench.lexwright(f"undo that {format} import", "undo", language=copy)
    bench.lexwright("freeze a release", "release", "first")
    nouns = bench.folder / "nouns.csv"
    nouns.write_text("lemma,type\n" + "".join(f"nuevo{n},n_-_c_native_le\n" for n in range(10)))
    bench.lexwright("add ten nouns", "import", nouns)
    bench.lexwright("compare it", "release", "--compare", "first")
    bench.lexwright("make a patch", "release", "--compare", "first", "--patch")
    bench.lexwright("check the entries", "release", "--check")


def time_corpus(bench: Bench) -> None:
    bench.lexwright("load a profile", "profile", "srg", language="es-corpus")
    bench.lexwright("import conllu", "import", bench.corpus(), language="es-corpus")
    bench.lexwright("classify", "classify", language="es-corpus")


def time_review(bench: Bench) -> None:
    bench.lexwright("accept every suggestion", "accept", "--min-confidence", 0)
    bench.lexwright("undo that", "undo")


def time_backup(bench: Bench) -> None:
    bench.lexwright("backup", "backup", bench.folder / "backup.zip", language=None)
    bench.lexwright(
        "restore, with its own backup", "restore", "--replace", bench.folder / "backup.zip", language=None
    )


def time_pages(bench: Bench) -> None:
    bench.run("all pages", HERE / "pages.py", shown=True)
    bench.run("all of the API", HERE / "api.py", shown=True)


def time_served(bench: Bench) -> None:
    files = [bench.export(format, timed=False) for format in bench.uploads if format in EXPORTS]
    if "conllu" in bench.uploads:
        # The large corpus is past the limit for uploads unless it is gzipped.
        files.append(bench.folder / "corpus.conllu.gz")
        with bench.corpus().open("rb") as plain, gzip.open(files[-1], "wb", compresslevel=1) as zipped:
            shutil.copyfileobj(plain, zipped)
    bench.run("all over HTTP", HERE / "served.py", *files, shown=True)


def time_served_models(bench: Bench) -> None:
    bench.run("models over HTTP", HERE / "served.py", shown=True)


def time_waiting(bench: Bench) -> None:
    bench.run("answers during an import", HERE / "waiting.py", shown=True)


def time_models(bench: Bench) -> None:
    # With a seed that no earlier part used, so that it trains from nothing.
    bench.lexwright("fill", "fill", "--seed", 1)
    bench.lexwright("audit", "audit")


PARTS = {
    "pages": time_pages,
    "review": time_review,
    "backup": time_backup,
    "files": time_files,
    "corpus": time_corpus,
    "served": time_served,
    "served-models": time_served_models,
    "models": time_models,
    "waiting": time_waiting,
}


def time_real_files(bench: Bench, data: Path) -> None:
    files = {
        "French, 238,554 forms": ("fr", "tasks/dense/french-0/given.tsv.gz", "unimorph"),
        "Zhong, 17,324 entries": ("zh", "lexicons/zhong.tdl.gz", "tdl"),
        "English, 254,818 words": ("en", "corpora/en-ewt.conllu.gz", "conllu"),
    }
    bench.lexwright("", "profile", "erg", language="en")
    for label, (code, path, format) in files.items():
        bench.lexwright(f"import {label}", "import", data / path, "--format", format, language=code)
        if format == "conllu":
            bench.lexwright(f"classify {label}", "classify", language=code)
        else:
            bench.lexwright(f"export {label}", "export", "--format", format, language=code)


@contextmanager
def installation(title: str, postgres: str, options: argparse.Namespace) -> Iterator[Bench]:
    print(f"\n== {title}, {'PostgreSQL' if postgres else 'SQLite'}", flush=True)
    name = f"lexwright_benchmark_{os.getpid()}_{title.split()[0]}"

    def administer(statement: str) -> None:
        if postgres:
            with psycopg.connect(postgres, autocommit=True) as connection:
                connection.execute(statement)

    administer(f"CREATE DATABASE {name}")
    try:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(
                Path(folder),
                postgres and f"{postgres.rpartition('/')[0]}/{name}",
                SIZES.get(title, 0),
                options,
            )
            bench.lexwright("create the database", "migrate", language=None)
            yield bench
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", nargs="*", choices=SIZES, default=list(SIZES))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--imports", nargs="+", choices=IMPORTS, default=IMPORTS)
    parser.add_argument("--uploads", nargs="+", choices=UPLOADS, default=UPLOADS)
    parser.add_argument("--postgres", metavar="URL", help="such as postgres://localhost/postgres")
    parser.add_argument("--no-sqlite", action="store_true")
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    for postgres in [""] * (not options.no_sqlite) + [options.postgres] * bool(options.postgres):
        seconds = {}
        for size in options.sizes:
            with installation(size, postgres, options) as bench:
                bench.run("", HERE / "large_lexicon.py", "--lexemes", bench.lexemes, shown=True)
                bench.lexwright("start a command", "release")
                for part in options.parts:
                    PARTS[part](bench)
                seconds[size] = bench.seconds
        if {"usual", "large"} <= set(seconds):
            print("\nTen times the data costs:")
            for label, usual in seconds["usual"].items():
                print(f"{seconds['large'][label] / usual:8.1f} ×  {label}")
        if options.data:
            with installation("real files", postgres, options) as bench:
                time_real_files(bench, options.data)


if __name__ == "__main__":
    main()
