"""Real Lexwright processes that work on the test database."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

from django.conf import settings
from django.db import connection

from training.models import Job

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 400
# One for each released version: the demo after some reviewing, with its exports beside it. Never remake one.
STORED_BACKUPS = sorted((Path(__file__).parent / "backups").glob("*.zip"))


def wait_for(condition, what, pause=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return result


def ended(job):
    return wait_for(lambda: Job.objects.filter(pk=job.pk).exclude(finished=None).first(), job, pause=0.1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def url_of_test_database(name=None):
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    return f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{name or database['NAME']}"


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Installation:
    """Commands with one environment. Given Redis, each process has a data folder of its own."""

    def __init__(self, folder, database_url="", home=None, redis=None):
        self.folder, self.database_url, self.redis = folder, database_url, redis
        self.home = home or folder / "home"
        self.processes = []

    @classmethod
    def on_test_database(cls, folder, redis=None):
        return cls(folder, url_of_test_database(), settings.LEXWRIGHT_HOME, redis)

    def start(self, *words, **environment):
        variables = os.environ | {
            "DJANGO_SETTINGS_MODULE": "lexwright.settings",
            "LEXWRIGHT_HOME": str(self.folder / f"home-{len(self.processes)}" if self.redis else self.home),
            "LEXWRIGHT_JOB_TIMEOUT": "4",
            "DATABASE_URL": self.database_url,
            "CELERY_BROKER_URL": self.redis.url if self.redis else "",
            "PYTHONPATH": str(ROOT),
        }
        variables.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        log = self.folder / f"{id(self)}-{len(self.processes)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", *map(str, words)],
                env=variables | environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        process.output = log.read_text
        self.processes.append(process)
        return process

    def run(self, *words, fails=False, **environment):
        process = self.start(*words, **environment)
        assert bool(process.wait(PATIENCE)) == fails, process.output()
        assert "Traceback" not in process.output(), process.output()
        return process.output()

    def python(self, code):
        return self.run("shell", "--no-imports", "-c", code)

    def queue(self, language, kind, **arguments):
        """From a process of the installation, which knows its broker."""
        self.python(
            "from lexicon.models import Language; from training.jobs import queue_job\n"
            f"queue_job(Language.objects.get(pk={language.pk}), {kind!r}, None, **{arguments!r})"
        )
        return language.jobs.latest("pk")

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()
            print(process.args[2:], process.output())
