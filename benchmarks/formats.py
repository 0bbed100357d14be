"""Time import and export, side by side with PyDelphin, in a database of their own.

    python benchmarks/formats.py ../shared/data

Each figure is the best of three runs, or one run where that is long. Start-up is not counted.
DATABASE_URL may name an empty PostgreSQL database, whose own work then shows in the elapsed time only.
"""

import gzip
import io
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import django
from delphin import tdl

HOME = tempfile.TemporaryDirectory()
os.environ |= {"DJANGO_SETTINGS_MODULE": "lexwright.settings", "LEXWRIGHT_HOME": HOME.name}
django.setup()

from django.core.management import call_command  # noqa: E402

from lexicon.comparison import compare  # noqa: E402
from lexicon.formats.source import Source  # noqa: E402
from lexicon.languages import language_or_new  # noqa: E402
from lexicon.models import Language  # noqa: E402
from lexicon.releases import freeze  # noqa: E402
from lexicon.transfer.exporting import export  # noqa: E402
from lexicon.transfer.importing import import_files  # noqa: E402

CODES = (f"bench-{number}" for number in count())
MANY_ENTRIES = 200_000


def best(label: str, work: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    """Print the least CPU and elapsed seconds, and return the former with the last result."""
    times, result = [], None
    for _ in range(runs):
        result = None  # Frees the last result, whose objects would slow the collector in this run.
        cpu, clock = time.process_time(), time.perf_counter()
        result = work()
        times.append((time.process_time() - cpu, time.perf_counter() - clock))
    cpu, clock = map(min, zip(*times, strict=True))
    print(f"{label:<44}{cpu:7.2f} s CPU {clock:7.2f} s elapsed", flush=True)
    return cpu, result


def peak_megabytes(work: Callable[[], Any]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def load(path: Path, format: str) -> Language:
    language = language_or_new(next(CODES))
    call_command("profile", "erg", language=language.code, stdout=io.StringIO())
    import_files(language, None, [Source(path)], format)
    return language


def drain(language: Language, format: str) -> int:
    return sum(map(len, export(language, None, format).stream()))


def save(language: Language, kind: str, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(export(language, None, "table", kind=kind).stream())


def against_pydelphin(path: Path) -> Language:
    parsing, items = best("PyDelphin parses the ERG", lambda: [item for _, item, _ in tdl.iterparse(path)])
    formatting, _ = best("PyDelphin formats it", lambda: "\n\n".join(map(tdl.format, items)))
    items.clear()
    importing, language = best(
        f"Import it, {path.read_text().count(' := '):,} entries", lambda: load(path, "tdl")
    )
    exporting, _ = best("Export it", lambda: drain(language, "tdl"))
    best("Import it again", lambda: import_files(language, None, [Source(path)]))
    _, release = best("Check and freeze it", lambda: freeze(language, None, next(CODES)))
    best("Compare the release with the lexicon", lambda: compare(None, release))
    print(f"  import / parse {importing / parsing:.2f}, export / format {exporting / formatting:.2f}")
    return language


def many_entries(erg: Language, folder: Path) -> None:
    definitions = list(erg.entries.values_list("tdl", flat=True))
    path = folder / "many.tdl"
    path.write_text("".join(f"n{n}_{definitions[n % len(definitions)]}\n\n" for n in range(MANY_ENTRIES)))
    _, language = best(f"Import {MANY_ENTRIES:,} entries", lambda: load(path, "tdl"), runs=1)
    best("Export them", lambda: drain(language, "tdl"))
    best("Their ETag", lambda: export(language, None, "tdl"))
    small, large = (peak_megabytes(partial(drain, it, "tdl")) for it in (erg, language))
    print(f"  export allocates at most {small:.1f} MB for the ERG and {large:.1f} MB for these")


def unimorph(data: Path, folder: Path) -> None:
    path = folder / "finnish.tsv"
    with gzip.open(data / "tasks/dense/finnish-0/given.tsv.gz", "rt") as lines:
        path.write_text("".join(line for line in lines if "\t\t" not in line))
    seconds, language = best("Import UniMorph, Finnish", lambda: load(path, "unimorph"))
    forms = language.forms.count()
    print(f"  {forms:,} forms, {forms / seconds:,.0f} a CPU second")
    best("Export it", lambda: drain(language, "unimorph"))
    for kind in ("csv", "xlsx"):
        sheet = folder / f"forms.{kind}"
        best(f"Export it as {kind}", partial(save, language, kind, sheet), runs=1)
        best(f"Import that {kind}", partial(load, sheet, "table"), runs=1)
    print(f"  UniMorph import allocates at most {peak_megabytes(lambda: load(path, 'unimorph')):.1f} MB")


def main(data: Path) -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
    folder = Path(HOME.name)
    erg = folder / "erg.tdl"
    erg.write_bytes(gzip.decompress((data / "lexicons/erg-2007.tdl.gz").read_bytes()))
    unimorph(data, folder)
    many_entries(against_pydelphin(erg), folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
