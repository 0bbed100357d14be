"""One job stops nobody for long, and a write that cannot go ahead says why and keeps what was typed."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection

import pytest
from django.db import connection

from lexicon.backup.restore import restore
from lexicon.backup.write import write_backup
from lexicon.formats.source import Source
from lexicon.models import Language
from lexicon.releases import freeze
from lexicon.tokens import create_token
from lexicon.transfer.importing import import_files
from tests.admin.visiting import Visitor
from tests.core.builders import add_verbs, regular
from tests.team.installation import Installation, free_port, listening, wait_for


@contextmanager
def paused(work, stage=""):
    """Runs `work(progress)` in a thread, which stops at its first report of a stage until the block ends."""
    reached, resume = threading.Event(), threading.Event()

    def progress(name, fraction):
        if name.startswith(stage):
            reached.set()
            resume.wait(60)

    def run():
        try:
            return work(progress)
        finally:
            reached.set()
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        reached.wait(60)
        assert not running.done(), running.result()
        try:
            yield
        finally:
            resume.set()
        running.result()


@pytest.fixture
def cantar(transactional_db, spanish):
    add_verbs(spanish, regular(["cant"]))
    return spanish.lexemes.get()


@pytest.fixture
def importing(spanish, saved):
    source = Source(saved("a.tsv", "sol\tsoles\tN;PL\n"))
    return lambda progress, **options: import_files(
        Language.objects.get(code="es"), None, [source], progress=progress, **options
    )


def test_reading_a_file_a_preview_and_a_release_hold_up_no_writer(cantar, spanish, lexicographer, importing):
    visitor = Visitor(lexicographer)
    for work, stage in [
        (partial(importing, dry_run=True), "Importing"),
        (importing, "Reading"),
        (lambda progress: freeze(spanish, None, "1", progress=progress), "Freezing"),
    ]:
        with paused(work, stage):
            assert "Commented" in visitor.told(f"lexemes/{cantar.pk}/comment/", text=stage)
    assert (spanish.forms.count(), cantar.comments.count(), spanish.releases.count()) == (5, 3, 1)


def test_a_write_behind_an_import_says_who_holds_what_and_keeps_the_text(
    cantar, lexicographer, importing, tmp_path
):
    server, port, token = (
        Installation.on_test_database(tmp_path),
        free_port(),
        create_token(lexicographer, "t"),
    )
    visitor = Visitor(lexicographer)

    def ask(path, body=None):
        client, start = HTTPConnection("127.0.0.1", port, timeout=30), time.monotonic()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        client.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = client.getresponse()
        return response.status, response.read().decode(), time.monotonic() - start

    web = server.start("web", "--port", port)
    try:
        wait_for(lambda: listening(port), "the web server")
        ask("/api/v1/languages/es/lexemes")
        with paused(importing, "Importing"), ThreadPoolExecutor(12) as pool:
            comment = {"lexeme": cantar.pk, "text": "x"}
            writes = [pool.submit(ask, "/api/v1/languages/es/comments", comment) for _ in range(12)]
            time.sleep(0.5)
            assert [ask(path)[0] for path in ("/health/ready", "/api/v1/languages/es/lexemes")] == [200, 200]
            for status, text, seconds in (write.result() for write in writes):
                # The margin is for a machine that runs other tests too.
                assert (status, "Import by the command line" in text, seconds < 3.5) == (503, True, True)
            page = visitor.send(f"lexemes/{cantar.pk}/comment/", text="My doubt")
            assert page.status_code == 503 and ">My doubt</textarea>" in page.text
        assert ask("/api/v1/languages/es/comments", comment)[0] == 200
        web.terminate()
        assert web.wait(30) == 0
    finally:
        server.stop()


def test_signing_in_to_a_busy_sqlite_gets_a_clear_answer(cantar, lexicographer, importing, client):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has one lock for everything")
    with paused(importing, "Importing"):
        connection.close()
        response = client.post(
            "/admin/login/", {"username": "lexicographer", "password": "lexicographer-password"}
        )
    connection.close()
    assert (response.status_code, "database is busy" in response.text) == (503, True)
    assert "lexicographer-password" not in response.text


def test_nothing_is_acknowledged_between_the_safety_backup_and_the_restore(cantar, lexicographer, tmp_path):
    visitor = Visitor(lexicographer)
    write_backup(tmp_path / "old.zip")
    connection.close()
    with paused(lambda progress: restore(tmp_path / "old.zip", True, progress), "Saving"):
        assert visitor.send(f"lexemes/{cantar.pk}/comment/", text="Mine").status_code == 503
    connection.close()
