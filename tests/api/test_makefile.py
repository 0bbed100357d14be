"""The rule in docs/api.md, as it is printed, run by make and curl."""

import os
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from lexicon.tokens import create_token
from tests.api.lexicons import TDL, load

pytestmark = [
    pytest.mark.skipif(not shutil.which("curl"), reason="there is no curl on the PATH"),
    pytest.mark.django_db(transaction=True),
]

SAL = 'sal_n := n_-_m_native_le & [ STEM < "sal" > ].'


@pytest.fixture
def lexicon(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
    (rule,) = re.findall("```make\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "Makefile").write_text(f"grammar: lexicon.tdl\n\techo compiling; touch $@\n{rule}")
    return tmp_path / "lexicon.tdl"


@pytest.fixture
def make(lexicon, live_server, viewer, temor):
    token = create_token(viewer, "Makefile")

    def run(server=live_server.url, token=token):
        environment = {"PATH": os.environ["PATH"], "LEXWRIGHT_TOKEN": token}
        command = ["make", f"LEXWRIGHT={server}"]
        done = subprocess.run(command, cwd=lexicon.parent, env=environment, capture_output=True, text=True)
        assert token not in done.stdout + done.stderr
        return "failed" if done.returncode else "compiled" if "compiling" in done.stdout else "current"

    return run


@pytest.fixture
def faulty_server():
    """Stands for a proxy, and sends each of its `answers` once."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(server.answers.pop())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_grammar_compiles_only_when_the_lexicon_has_changed(make, lexicon, spanish):
    assert [make(), make(), make()] == ["compiled", "current", "current"]
    assert lexicon.read_text().endswith(TDL)
    load(spanish, "more.tdl", SAL)
    assert [make(), make()] == ["compiled", "current"]
    assert SAL in lexicon.read_text()
    lexicon.unlink()
    assert make() == "compiled"
    assert SAL in lexicon.read_text()


def test_no_error_touches_the_grammars_file_or_hides_the_next_change(
    make, lexicon, spanish, api, faulty_server
):
    make()
    before = lexicon.read_text()
    load(spanish, "more.tdl", SAL)
    etag = api.get("exports/tdl")["ETag"]
    faulty_server.answers = [
        b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 4\r\n\r\nDown",
        b"HTTP/1.1 302 Found\r\nLocation: /login\r\nContent-Length: 5\r\n\r\nMoved",
        f"HTTP/1.1 200 OK\r\nETag: {etag}\r\nContent-Length: 900\r\n\r\n; half a".encode(),
    ]
    assert make(token="lxw_revoked") == "failed"
    assert [make(f"http://127.0.0.1:{faulty_server.server_port}") for _ in range(3)] == ["failed"] * 3
    assert lexicon.read_text() == before
    assert make() == "compiled"
    assert SAL in lexicon.read_text()


def test_hand_edits_are_never_overwritten(make, lexicon, spanish):
    lexicon.write_text(TDL)
    assert make() == "compiled", "the file that was imported differs only in its first line"
    edited = lexicon.read_text().replace("_temor_", "_fear_")
    lexicon.write_text(edited)
    load(spanish, "more.tdl", SAL)
    assert [make(), make(), lexicon.read_text()] == ["failed", "failed", edited]
    load(spanish, "lexicon.tdl", edited)
    lexicon.unlink()
    assert make() == "compiled" and SAL in lexicon.read_text() and "_fear_" in lexicon.read_text()
