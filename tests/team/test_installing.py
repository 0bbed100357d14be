"""The demo, from packages that were installed away from the checkout."""

import os
import re
import shutil
import signal
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from django.db import connection

from tests.team.installation import ROOT, free_port, wait_for

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="uses no test database, so runs once")


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def install(source, target):
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", target, source)
    return sorted(path.relative_to(target) for path in target.rglob("*") if ".dist-info" not in str(path))


def test_the_demo_works_from_a_wheel_and_a_git_url_installs_the_same_files(tmp_path):
    clone = tmp_path / "clone"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "all"],
    ):
        run("git", *step, cwd=clone)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    site = tmp_path / "site"
    assert install(next(tmp_path.glob("*.whl")), site) == install(
        f"git+{clone.as_uri()}", tmp_path / "from-git"
    )
    shutil.rmtree(clone)

    environment = os.environ | {"PYTHONPATH": str(site), "LEXWRIGHT_HOME": str(tmp_path / "home")}
    del environment["DJANGO_SETTINGS_MODULE"]
    where = run(
        sys.executable, "-c", "import lexicon; print(lexicon.__file__)", env=environment, cwd=tmp_path
    )
    assert where.startswith(str(site))
    # A user's own script, in the folder that they work in.
    (tmp_path / "training.py").write_text("raise SystemExit('This is no part of Lexwright.')")
    first = run(site / "bin" / "lexwright", "demo", "--no-serve", env=environment, cwd=tmp_path)
    assert first.count("Model:") == 2
    suggested = run(
        site / "bin" / "lexwright",
        "export",
        "--language",
        "es-sample",
        "--format",
        "form-suggestions",
        env=environment,
        cwd=tmp_path,
    )
    assert set(re.findall(r"^estación\t(\S+)", suggested, re.MULTILINE)) == {"N;FEM;PL"}

    log, port = tmp_path / "demo.log", free_port()
    with log.open("w") as output:
        command = [site / "bin" / "lexwright", "demo", "--port", str(port)]
        demo = subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=output, stderr=output)
    try:
        password = wait_for(lambda: re.search(r"Password: +(\S+)\n", log.read_text()), "the login")[1]
        assert "Model:" not in log.read_text(), "a second run keeps the data"
        visit, address = build_opener(HTTPCookieProcessor(CookieJar())).open, f"http://127.0.0.1:{port}"
        token = re.search(
            r'csrfmiddlewaretoken" value="(\w+)', visit(f"{address}/admin/login/").read().decode()
        )
        login = {"username": "admin", "password": password, "csrfmiddlewaretoken": token[1]}
        visit(f"{address}/admin/login/", urlencode(login).encode())
        for queue in ("forms", "types"):
            page = visit(f"{address}/admin/es-sample/review/{queue}/").read().decode()
            assert "headword" in page
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert len(assets) > 2
            assert {visit(address + asset).status for asset in assets} == {200}
    finally:
        demo.send_signal(signal.SIGINT)
    assert demo.wait(30) == 0
