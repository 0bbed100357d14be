"""Time the REST API on the lexicon of large_lexicon.py.

    LEXWRIGHT_HOME=/tmp/large python benchmarks/api.py [--only TEXT]

Requests go through Django's whole stack, but no socket. A list is followed from page to page. `cpu` holds the
database's work only on SQLite. Each decision is undone.
"""

# ruff: noqa: E402
import argparse
import os
import statistics
import time
from collections import defaultdict
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexwright.settings")
django.setup()

from django.contrib.auth.models import User
from django.db import connection, reset_queries
from django.test import Client
from large_lexicon import CODE, USER

from lexicon.models import Language
from lexicon.tokens import create_token, live_token

ROOT = f"/api/v1/languages/{CODE}/"
FILTERS = {
    "lexemes": ["", "q=ca", "q=*mo", "lemma={lemma}", "pos=ADV", "has_entry=false"],
    "paradigms/{id}": [""],
    "inflect": ["lemma={lemma}&predict=false"],
    "lookup": ["form={form}", "form={form}&loose=true"],
    "forms": ["", "q=ca", "q=cá", "pos=ADV"],
    "entries": ["", "order=identifier", "type=n_-_m_native_le", "type=none", "lemma={lemma}", "pos=ADV"],
    "form-suggestions": [
        *("", "order=confidence", "order=-frequency", "order=-frequency&max_confidence=0.01"),
        *("lexeme={id}", "lemma={lemma}", "pos=N", "pos=ADV", "cell={cell}", "cell=none"),
    ],
    "doubts": ["", "lexeme={id}", "pos=ADV"],
    "type-suggestions": ["", "order=-frequency", "lemma={lemma}", "type=none"],
    "contradictions": [""],
    "bulk-accept": ["kind=forms&min_confidence=0.9"],
    "changes": ["", "lexeme={id}", "action=import", "author=nobody"],
    "decisions": ["", "lexeme={id}", "verdict=rejected", "author=nobody"],
    "comments": [""],
    "jobs": [""],
}
# These are also timed with the longest page.
for resource in (
    "lexemes",
    "forms",
    "entries",
    "form-suggestions",
    "doubts",
    "type-suggestions",
    "decisions",
):
    FILTERS[resource].append("limit=1000")


class Stopwatch:
    def __init__(self, token: str) -> None:
        self.client = Client(headers={"host": "localhost", "authorization": f"Bearer {token}"})
        self.samples: dict[str, list[tuple[float, float, int]]] = defaultdict(list)
        connection.force_debug_cursor = True

    def request(self, name: str, address: str, body: Any = None, **headers: str) -> Any:
        reset_queries()
        wall, cpu = time.perf_counter(), time.process_time()
        if body is None:
            response = self.client.get(address, headers=headers)
        else:
            response = self.client.post(address, body, "application/json")
        times = (1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu))
        self.samples[name].append((*times, len(connection.queries)))
        if response.status_code >= 400:
            raise SystemExit(f"{address} answered {response.text}")
        return response

    def report(self) -> None:
        for name, samples in self.samples.items():
            walls, cpus, queries = zip(*samples, strict=True)
            wall, cpu = statistics.median(walls), statistics.median(cpus)
            print(f"{wall:6.0f} {cpu:6.0f} {max(queries):8}  {name}", flush=True)
        self.samples.clear()


def time_reading(watch: Stopwatch, name: str, first: str, times: int) -> None:
    address = first
    for _ in range(times):
        address = watch.request(name, address).json().get("next") or first


def time_decisions(watch: Stopwatch, times: int) -> None:
    for row in watch.client.get(f"{ROOT}form-suggestions?limit={times}").json()["results"]:
        answer = {"cell": row["cell"], "proposed": row["form"], "forms": [row["form"]]}
        body = {"lexeme": row["lexeme"], "answers": [answer]}
        change = watch.request("decide", f"{ROOT}form-suggestions/decide", body).json()
        watch.request("decide, undone", f"{ROOT}changes/{change['id']}/undo", {})


def time_export(watch: Stopwatch, times: int) -> None:
    etag = watch.request("exports/tdl", f"{ROOT}exports/tdl")["ETag"]
    for _ in range(times):
        watch.request("exports/tdl, unchanged", f"{ROOT}exports/tdl", if_none_match=etag)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", default="", help="time just the names that hold this")
    parser.add_argument("--times", type=int, default=9, help="requests for each address")
    options = parser.parse_args()
    language = Language.objects.get(code=CODE)
    form = language.forms.filter(lexeme=language.lexemes.filter(pos="V").order_by("pk").first())[0]
    things = {"id": form.lexeme_id, "lemma": form.lexeme.lemma, "form": form.text, "cell": form.cell.label}
    token = create_token(User.objects.get(username=USER), f"benchmark {time.time()}")
    watch = Stopwatch(token)
    sizes = (f"{getattr(language, name).count():,} {name}" for name in ("lexemes", "forms", "entries"))
    print(f"{connection.vendor}: {', '.join(sizes)}\n  wall    cpu  queries  (median, ms)")
    try:
        for name in (f"{resource}?{query}" for resource, queries in FILTERS.items() for query in queries):
            if options.only in name:
                time_reading(watch, name, ROOT + name.format(**things), options.times)
                watch.report()
        for name, measure in (("decide", time_decisions), ("exports/tdl", time_export)):
            if options.only in name:
                measure(watch, options.times)
                watch.report()
    finally:
        live_token(token).delete()


if __name__ == "__main__":
    main()
