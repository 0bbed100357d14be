"""Time long work through the admin and REST of a real `lexwright serve`, then ten reviewers during training.

    LEXWRIGHT_HOME=/tmp/large python benchmarks/served.py FILE_TO_UPLOAD...

It works on the lexicon of large_lexicon.py, and changes it. A job is timed from its request to its end.
With no files, it times only the models' jobs.
"""

import json
import random
import re
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.request import Request, urlopen

# First, because it sets Django up.
from large_lexicon import CODE, USER

# isort: split
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils.crypto import get_random_string
from pages import hidden_fields

from lexicon.languages import language_or_new
from lexicon.models import Membership, Role
from lexicon.tokens import create_token
from lexwright.processes import free_port
from training.models import Job, ModelVersion
from training.pulse import pulse

DOWNLOADS = {
    "tdl": "",
    "entry-table": "csv",
    "unimorph": "",
    "table": "csv",
    "paradigm-table": "xlsx",
    "paralex": "",
    "freeling": "",
    "form-suggestions": "",
    "type-suggestions": "",
}
REVIEWERS = 10
DECISIONS = 30
# A thousand decisions an hour leave 3.6 seconds for each. These reviewers are quicker.
MEAN_PAUSE = 1.0


class Visitor:
    def __init__(self, port: int, user: User) -> None:
        client, csrf = Client(), get_random_string(32)
        client.force_login(user)
        self.root = f"http://127.0.0.1:{port}"
        self.headers = {
            "Cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={csrf}",
            "X-CSRFToken": csrf,
            "Authorization": f"Bearer {create_token(user, get_random_string(8))}",
        }

    def admin(self, path: str, form: dict[str, Any] | None = None, code: str = CODE) -> bytes:
        body = None if form is None else encode_multipart(BOUNDARY, form)
        return self._send(f"/admin/{code}/{path}", body, MULTIPART_CONTENT)

    def rest(self, path: str, data: dict[str, Any] | None = None, code: str = CODE) -> bytes:
        if data and "file" in data:
            body, content_type = encode_multipart(BOUNDARY, data), MULTIPART_CONTENT
        else:
            body, content_type = None if data is None else json.dumps(data).encode(), "application/json"
        return self._send(f"/api/v1/languages/{code}/{path}", body, content_type)

    def _send(self, path: str, body: bytes | None, content_type: str) -> bytes:
        return urlopen(Request(self.root + path, body, self.headers | {"Content-Type": content_type})).read()


@contextmanager
def timed(label: str) -> Iterator[None]:
    """Until the request is answered, and any job that it began is done."""
    start, earlier = time.perf_counter(), Job.objects.latest("pk").pk
    yield
    jobs = Job.objects.filter(pk__gt=earlier)
    while jobs.filter(finished=None).exists():
        # Often enough to time a short job, and seldom enough to leave a long one its core.
        time.sleep(min(0.2, 0.01 + (time.perf_counter() - start) / 200))
    if failed := jobs.exclude(state="done").first():
        raise SystemExit(f"{label}: {failed.message}")
    print(f"{time.perf_counter() - start:8.3f} s  {label}{' (a job)' * jobs.exists()}", flush=True)


def time_downloads(visitor: Visitor) -> None:
    page = visitor.admin("download/").decode()
    for format, kind in DOWNLOADS.items():
        with timed(f"admin: export {format}"):
            if f"download/{format}/prepare/" in page:
                visitor.admin(f"download/{format}/prepare/", {"kind": kind})
            else:
                visitor.admin(f"download/{format}/?kind={kind}")
        with timed(f"REST: export {format}"):
            visitor.rest(f"exports/{format}" + f"?kind={kind}" * bool(kind))
    with timed("REST: export unimorph as a report"):
        job = json.loads(visitor.rest("reports/export", {"format": "unimorph"}))
    with timed("REST: fetch its file"):
        visitor.rest(f"jobs/{job['id']}/file")


def time_uploads(visitor: Visitor, user: User, files: list[Path]) -> None:
    """Each into a language of its own."""
    for number, path in enumerate(files):
        by_admin, by_rest = codes = f"es-admin{number}", f"es-rest{number}"
        for code in codes:
            Membership.objects.create(user=user, language=language_or_new(code), role=Role.MANAGER)
            call_command("profile", "srg", language=code, stdout=StringIO())
        with timed(f"admin: upload and preview {path.name}"), path.open("rb") as file:
            visitor.admin("import/", {"files": file, "format": ""}, by_admin)
        with timed(f"admin: import {path.name}"):
            visitor.admin(f"import/{Job.objects.latest('pk').pk}/", {}, by_admin)
        if path.suffix == ".unimorph":
            with timed(f"REST: preview {path.name}"), path.open("rb") as file:
                visitor.rest("imports", {"file": file, "dry_run": True}, by_rest)
        with timed(f"REST: import {path.name}"), path.open("rb") as file:
            visitor.rest("imports", {"file": file}, by_rest)
    with timed("admin: freeze a release, beside those languages"):
        visitor.admin("releases/", {"name": "beside-others"})


def time_long_work(visitor: Visitor) -> None:
    language = language_or_new(CODE)
    preview = json.loads(visitor.rest("bulk-accept?kind=forms&min_confidence=0"))
    print(f"{'':12}{preview['count']:,} suggested forms")
    with timed("admin: accept them"):
        visitor.admin("bulk-accept/", {"kind": "forms", "confidence": 0, "seen": preview["seen"]})
    with timed("admin: undo that"):
        visitor.admin(f"history/{language.changes.latest('pk').pk}/undo/", {})
    with timed("REST: accept them"):
        visitor.rest("bulk-accept", {"kind": "forms", "min_confidence": 0, "seen": preview["seen"]})
    with timed("REST: undo that"):
        visitor.rest(f"changes/{language.changes.latest('pk').pk}/undo", {})
    with timed("admin: freeze a release"):
        visitor.admin("releases/", {"name": "from-admin"})
    with timed("REST: freeze a release"):
        visitor.rest("releases", {"name": "from-rest"})
    for target, find in (("forms", "ba"), ("entries", "_m_")):
        path = f"replace/?find={find}&replacement={find}x&place=anywhere&target={target}"
        consent = hidden_fields(visitor.admin(path).decode())
        with timed(f"admin: find and replace in {target}"):
            visitor.admin(path, {name: consent[name] for name in ("as_of", "count")})
        print(f"{'':12}{language.changes.latest('pk')}")
    with timed("REST: make a patch"):
        visitor.rest("releases/from-admin/patch")
    with timed("REST: compare it"):
        visitor.rest("releases/from-admin/compare")
    with timed("REST: compare it as a report"):
        visitor.rest("reports/compare", {"old": "from-admin"})
    with timed("admin: compare it"):
        visitor.admin("releases/compare/", {"old": "from-admin"})
    with timed("admin: check the entries"):
        visitor.admin("releases/check/", {"check": ""})
    with timed("REST: check them"):
        visitor.rest("entries/validation")
    with timed("REST: check them as a report"):
        visitor.rest("reports/check", {})
    with timed("admin: classify"):
        visitor.admin("jobs/start/", {"kind": "classify"})
    with timed("REST: classify"):
        visitor.rest("jobs", {"kind": "classify"})


def time_models(visitor: Visitor) -> None:
    for kind in ("fill", "audit"):
        for way, send, path in (("admin", visitor.admin, "jobs/start/"), ("REST", visitor.rest, "jobs")):
            # So that each trains from nothing.
            ModelVersion.objects.update(active=False)
            with timed(f"{way}: {kind}"):
                send(path, {"kind": kind})


def review(visitor: Visitor, number: int) -> list[float]:
    """Each starts at another confidence. Where two meet, the second is told, which is no failure."""
    chance, query, times = random.Random(number), f"?order=surest&max_confidence={100 - 6 * number}", []
    page = visitor.admin(f"review/forms/{query}").decode()
    while len(times) < DECISIONS and "place" in (fields := hidden_fields(page)):
        time.sleep(chance.uniform(0, 2 * MEAN_PAUSE))
        start = time.perf_counter()
        page = json.loads(visitor.admin(f"review/forms/step/{query}", fields | {"action": "accept"}))["html"]
        times.append(1000 * (time.perf_counter() - start))
    return times


def time_reviewers(port: int, manager: Visitor) -> None:
    users = [User.objects.create_user(f"reviewer{number}") for number in range(REVIEWERS)]
    for user in users:
        Membership.objects.create(user=user, language=language_or_new(CODE), role=Role.LEXICOGRAPHER)
    visitors = [Visitor(port, user) for user in users]
    training = Job.objects.get(pk=json.loads(manager.rest("jobs", {"kind": "fill"}))["id"])
    while not pulse(training):
        time.sleep(0.1)
    with ThreadPoolExecutor(REVIEWERS) as pool:
        times = [ms for taken in pool.map(review, visitors, range(REVIEWERS)) for ms in taken]
    training.refresh_from_db()
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} decisions, none failed: median {median:.0f} ms, p95 {p95:.0f} ms")
    print(f"The training job was {training.state} at the end.")
    if training.unfinished:
        manager.rest(f"jobs/{training.pk}/cancel", {})
        while Job.objects.get(pk=training.pk).unfinished:
            time.sleep(0.1)


def print_peaks(server: int) -> None:
    for pid in Path(f"/proc/{server}/task/{server}/children").read_text().split():
        peak = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024
        words = Path(f"/proc/{pid}/cmdline").read_text().split("\0")[4:]
        print(f"{peak:7} MB  {' '.join(words)}")


@contextmanager
def serving() -> Iterator[int]:
    """Run `lexwright serve`, and give its port."""
    port = free_port(None)
    command = [sys.executable, "-m", "lexwright", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            next(line for line in server.stdout if line.startswith("Address"))
            # A full pipe would stop the server at its next line of log.
            Thread(target=server.stdout.read, daemon=True).start()
            yield port
            print_peaks(server.pid)
        finally:
            server.send_signal(signal.SIGINT)


def main(files: list[Path]) -> None:
    user = User.objects.get(username=USER)
    with serving() as port:
        manager = Visitor(port, user)
        if files:
            time_downloads(manager)
            time_long_work(manager)
            time_reviewers(port, manager)
            time_uploads(manager, user, files)
        else:
            time_models(manager)


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
