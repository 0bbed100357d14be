import re
import signal
import subprocess
from http.client import HTTPConnection

from tests.team.installation import free_port, listening, wait_for


def get(port, path, **headers):
    client = HTTPConnection("127.0.0.1", port, timeout=30)
    client.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    return client.getresponse()


def test_behind_tls_the_deployment_checks_are_clean(empty):
    output = empty.run("check", "--deploy", "--fail-level=WARNING", LEXWRIGHT_BEHIND_TLS="true")
    assert "no issues" in output


def test_behind_tls_plain_requests_are_redirected_but_probes_are_answered(site):
    port = free_port()
    site.start("web", "--port", port, LEXWRIGHT_BEHIND_TLS="true", LEXWRIGHT_HOSTS="lexicon.example")
    wait_for(lambda: listening(port), "the web server")
    assert [get(port, f"/health/{probe}").status for probe in ("live", "ready")] == [200, 200]
    assert get(port, "/admin/login/", Host="lexicon.example").status == 301
    assert get(port, "/admin/login/", Host="other.example", X_Forwarded_Proto="https").status == 400
    page = get(port, "/admin/login/", Host="lexicon.example", X_Forwarded_Proto="https")
    assert (page.status, "Secure" in page.getheader("Set-Cookie")) == (200, True)
    assert page.getheader("Strict-Transport-Security") == "max-age=31536000"


def test_five_failed_logins_lock_that_user_out_at_that_address(client, lexicographer, colleague):
    def sign_in(name, password):
        return client.post("/admin/login/", {"username": name, "password": password}).status_code

    assert [sign_in("lexicographer", "guess") for _ in range(5)] == [200] * 4 + [429]
    assert sign_in("lexicographer", "lexicographer-password") == 429
    assert sign_in("colleague", "colleague-password") == 302


def test_serve_prints_a_login_revives_its_processes_and_stops_them_all(empty):
    port = free_port()
    server = empty.start("serve", "--port", port)
    wait_for(lambda: re.search(r"Password: +\S{16}", server.output()), "the login")

    def children():
        listed = subprocess.run(["pgrep", "-P", str(server.pid)], capture_output=True, text=True)
        return set(listed.stdout.split())

    first = children()
    try:
        assert (len(first), get(port, "/static/admin/css/base.css").status) == (4, 200)
        assert "cannot be used" in empty.run("serve", "--port", port, fails=True)
        subprocess.run(["kill", "-KILL", max(first, key=int)], check=True)
        last = wait_for(lambda: (now := children()) - first and now, "a new scheduler", 0.2)
    finally:
        server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0
    assert subprocess.run(["ps", "-p", ",".join(last)], capture_output=True).returncode == 1


def test_nothing_outlives_a_serve_that_was_killed(empty):
    server = empty.start("serve", "--port", free_port())
    wait_for(lambda: "Password:" in server.output(), "the login")
    children = subprocess.run(["pgrep", "-P", str(server.pid)], capture_output=True, text=True).stdout.split()
    server.kill()

    def states():
        return subprocess.run(
            ["ps", "-o", "stat=", "-p", ",".join(children)], capture_output=True, text=True
        ).stdout.split()

    assert len(children) == 4
    wait_for(lambda: all(state.startswith("Z") for state in states()), "the children to stop", 0.2)
