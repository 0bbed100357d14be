"""Time and peak memory of importing the Spanish corpora and classifying their nouns.

    python benchmarks/nouns_speed.py ../shared/data --times 1 10

A larger corpus is the same text over again. In each further copy the lemmas that occur once get a new
spelling, so that the vocabulary keeps growing as it does in real text.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

LEXWRIGHT = Path(sys.executable).with_name("lexwright")
# Heaps' law gives ten times the text about three times the vocabulary.
RESPELT_SHARE = 2


def rows(data):
    for path in sorted((data / "corpora").glob("es-*.conllu.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as stream:
            yield from (line.split("\t") for line in stream)


def write_corpus(data, times, path):
    counts = Counter(row[2] for row in rows(data) if len(row) > 2)
    rare = [lemma for lemma, count in counts.items() if count == 1]
    with path.open("w", encoding="utf-8") as stream:
        for copy in range(times):
            respelt = set(rare[copy % RESPELT_SHARE :: RESPELT_SHARE] if copy else ())
            for row in rows(data):
                if len(row) > 2 and row[2] in respelt:
                    row[1:3] = [chr(ord("a") + copy) + text for text in row[1:3]]
                stream.write("\t".join(row))


def measure(home, *arguments):
    """Wall seconds, CPU seconds and peak megabytes of one command."""
    start = time.monotonic()
    command = [LEXWRIGHT, *arguments, "--language", "es"]
    process = subprocess.Popen(
        command, env=os.environ | {"LEXWRIGHT_HOME": str(home)}, stdout=subprocess.DEVNULL
    )
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"lexwright {arguments[0]} failed")
    seconds, busy = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} | {busy:.1f} | {usage.ru_maxrss / 1024:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    options = parser.parse_args()
    print("| Corpus | Step | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|---|")
    for times in options.times:
        with tempfile.TemporaryDirectory() as folder:
            home, corpus = Path(folder, "home"), Path(folder, "corpus.conllu")
            write_corpus(options.data, times, corpus)
            measure(home, "profile", "srg")
            print(f"| ×{times} | import | {measure(home, 'import', corpus)} |", flush=True)
            measure(
                home, "import", options.data / "tasks/nouns/es-large-warm/given.tsv.gz", "--format", "table"
            )
            print(f"| ×{times} | classify | {measure(home, 'classify')} |", flush=True)


if __name__ == "__main__":
    main()
