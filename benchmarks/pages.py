"""Time every page of the admin, and a decision up to the next item, on the lexicon of large_lexicon.py.

    LEXWRIGHT_HOME=/tmp/large python benchmarks/pages.py [--only TEXT]

Requests go through Django's whole stack, but no socket. `cpu` is this process's share of the time, which
other load on the machine hardly moves; it holds the database's work only on SQLite. Each decision is undone.
"""

# ruff: noqa: E402
import argparse
import html
import os
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexwright.settings")
django.setup()

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import get_resolver
from large_lexicon import CODE, USER

from lexicon.admin.pages import PAGES
from lexicon.models import Language

DECISION_MS, PAGE_MS = 100, 300
ROOT = f"/admin/{CODE}/"
QUEUE_FILTERS = [
    "order=least-sure",
    "order=surest&min_frequency=50",
    "order=pos",
    "pos=N",
    "pos=ADV",
    "max_confidence=31",
]
FURTHER_PAGES = [
    *(f"review/{queue}/list/?{query}" for queue in ("forms", "doubts") for query in QUEUE_FILTERS),
    "review/types/list/?order=least-sure",
    "bulk-accept/?confidence=0",
    "bulk-accept/?pos=V",
    "bulk-accept/?kind=types&confidence=50",
    "replace/?find=ño&replacement=no&place=anywhere&target=forms",
    "lexemes/?q=ca",
    "lexemes/?q=cá&in=forms",
    "lexemes/?q=kind",
    "lexemes/?q=*mos",
    "lexemes/?comment=ra",
    "lexemes/?comment=none",
    "lexemes/?pos=V",
    "lexemes/?pos=ADV",
    "lexemes/?type=n_-_m_native_le",
    "lexemes/?has_entry=0",
    "history/?action=import",
]
# A queue, its filters, and the decision taken on each item.
DECISIONS = [
    ("forms", "pos=V&max_confidence=60", "accept"),
    ("forms", "", "accept"),
    ("forms", "order=surest&max_confidence=100", "accept"),
    ("forms", "order=least-sure", "answer"),
    ("forms", "order=pos", "reject-all"),
    ("types", "", "accept"),
    ("types", "order=least-sure", "reject"),
    ("doubts", "", "accept"),
    ("contradictions", "", "accept"),
]


class Stopwatch:
    def __init__(self) -> None:
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(User.objects.get(username=USER))
        self.samples: dict[str, list[tuple[float, float, int]]] = defaultdict(list)
        self.missed = 0

    def request(self, name: str, path: str, data: dict[str, Any] | None = None) -> Any:
        queries = []

        def counted(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            queries.append(sql)
            return execute(sql, *arguments)

        with connection.execute_wrapper(counted):
            wall, cpu = time.perf_counter(), time.process_time()
            response = self.client.get(ROOT + path) if data is None else self.client.post(ROOT + path, data)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        if response.status_code >= 400:
            raise SystemExit(f"{path} answered {response.status_code}.")
        self.samples[name].append((1000 * wall, 1000 * cpu, len(queries)))
        return response

    def report(self, name: str, limit: int) -> None:
        """The first request compiles templates, and is left out."""
        walls, cpus, queries = zip(*self.samples.pop(name)[1:], strict=True)
        wall, cpu = (statistics.quantiles(times, n=20, method="inclusive")[-1] for times in (walls, cpus))
        self.missed += wall > limit
        verdict = f"over {limit}" if wall > limit else ""
        print(
            f"{statistics.median(walls):6.0f} {wall:6.0f} {cpu:8.0f} {max(queries):8}  {name}  {verdict}",
            flush=True,
        )


def addresses(language: Language) -> Iterator[str]:
    """Every page that answers a GET, with the largest kind of thing that it can show."""
    get_resolver().url_patterns  # noqa: B018 (loading the URLs registers the pages)
    verb = language.lexemes.filter(pos="V").order_by("pk").first()
    things = {
        "lexemes": verb,
        "entries": language.entries.first(),
        "jobs": language.jobs.first(),
        "history": language.changes.filter(action="import").earliest("pk"),
        "cues": language.cues.first(),
    }
    for page in PAGES:
        route = str(page.pattern.pattern).removeprefix("<slug:code>/").replace("<slug:rows>", "cues")
        # A download is a file and no page, and steps are timed with the decisions.
        if page.role and "<slug:format>" not in route and not route.endswith(("step/", ">/file/")):
            thing = things.get(route.partition("/<")[0].rpartition("/")[2])
            address = route.replace("<int:pk>", str(thing.pk)) if thing else route
            if "<" in address:
                print(f"{'not timed':>31}  {route}")
            else:
                yield address
    yield from FURTHER_PAGES


def hidden_fields(page: str) -> dict[str, str]:
    pairs = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in pairs}


def time_decisions(watch: Stopwatch, queue: str, query: str, action: str, count: int) -> None:
    name, step = f"{queue}: {action} {query}", f"review/{queue}/step/?{query}"
    page, taken = watch.client.get(f"{ROOT}review/{queue}/?{query}").text, []
    while len(taken) <= count and "place" in (fields := hidden_fields(page)):
        if action == "answer":
            fields |= {"cell": re.findall(r"\d+", fields["shown"])[0], "text": "corrected"}
        reply = watch.request(name, step, fields | {"action": action}).json()
        if reply["level"] == "error":
            raise SystemExit(f"{name}: {reply['notice']}")
        page = reply["html"]
        taken.append({"action": "undo", "place": fields["place"], "change": reply["change"]})
        if action == "answer":
            # This lexicon has no model to work the table out again, so go on to the next.
            page = watch.client.get(f"{ROOT}review/{queue}/?{query}").text
    for undoing in reversed(taken):
        watch.request(f"{name}, undone", step, undoing)
    if len(taken) > 2:
        watch.report(name, DECISION_MS)
        watch.report(f"{name}, undone", PAGE_MS)
    else:
        print(f"{'too few':>31}  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--only", default="", help="time just the addresses that hold this; `step` is decisions"
    )
    parser.add_argument("--times", type=int, default=20, help="requests for each page")
    options = parser.parse_args()
    language, watch = Language.objects.get(code=CODE), Stopwatch()
    print(f"{connection.vendor}: {language.lexemes.count():,} lexemes, {language.forms.count():,} forms")
    print("median    p95  p95 cpu  queries  (ms)")
    for queue, query, action in DECISIONS:
        if options.only in f"review/{queue}/step/":
            time_decisions(watch, queue, query, action, 2 * options.times)
    for address in addresses(language):
        if options.only in address:
            for _ in range(options.times + 1):
                watch.request(f"/{address}", address)
            watch.report(f"/{address}", PAGE_MS)
    raise SystemExit(f"{watch.missed} over their limit." if watch.missed else 0)


if __name__ == "__main__":
    main()
