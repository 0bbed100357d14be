"""Running the web server, the workers and the scheduler together."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from lexicon.errors import Refusal

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000
STOP_SECONDS = 5
# A process that ends this soon after its start would only end again.
EARLY_SECONDS = 15
SUPERVISED = "LEXWRIGHT_SUPERVISED"


def free_port(wanted: int | None) -> int:
    """The port asked for, or else the first free one from the default up."""
    for port in [wanted] if wanted else range(DEFAULT_PORT, DEFAULT_PORT + 100):
        with suppress(OSError, OverflowError), socket.create_server((LOOPBACK, port)):
            return port
    raise Refusal(f"Port {wanted or DEFAULT_PORT} cannot be used. Choose another with --port.")


def stop_with_parent() -> None:
    """In a child of `serve`, stop when it has gone. Even if it is killed, our standard input then ends."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os.kill(os.getpid(), signal.SIGKILL)

    if os.environ.pop(SUPERVISED, None):
        threading.Thread(target=watch, daemon=True).start()


class Child:
    def __init__(self, *command: str) -> None:
        self.command = command
        self.has_run = False
        self.start()

    def start(self) -> None:
        # In a group of its own, so that Ctrl-C reaches only the parent, which stops all in order.
        # Not a session: Linux shares the processor out by sessions first, whatever their niceness.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lexwright", *self.command],
            stdin=subprocess.PIPE,
            env=os.environ | {SUPERVISED: "1"},
            process_group=0,
        )
        self.started = time.monotonic()

    def revive(self) -> None:
        if self.process.poll() is None:
            return
        if self.process.returncode < 0 or time.monotonic() - self.started >= EARLY_SECONDS:
            self.has_run = True
            self.start()
        # One that has run before is tried again later, as its trouble may pass, like a full disk.
        elif not self.has_run:
            raise Refusal(f"`lexwright {' '.join(self.command)}` could not start. Its message is above.")

    def send(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)


def serve(port: int, on_ready: Callable[[str], None]) -> None:
    """Keep every process running until Ctrl-C, SIGTERM or the terminal's closing."""
    stop_signals = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    for number in stop_signals:
        signal.signal(number, signal.default_int_handler)
    children: list[Child] = []
    try:
        children.append(Child("web", "--port", str(port)))
        while not _answers(port):
            children[0].revive()
            time.sleep(0.1)
        children.extend(Child("worker", "--queue", queue) for queue in ("quick", "slow"))
        children.append(Child("scheduler"))
        on_ready(f"http://{LOOPBACK}:{port}/admin/")
        while True:
            time.sleep(1)
            for child in children:
                child.revive()
    except KeyboardInterrupt:
        pass
    finally:
        for number in stop_signals:
            signal.signal(number, signal.SIG_IGN)
        _stop(children)


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
        return True
    return False


def _stop(children: list[Child]) -> None:
    for child in children:
        child.send(signal.SIGTERM)
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, deadline - time.monotonic()))
        # A job that is cut short is found and run again after the next start.
        child.send(signal.SIGKILL)
        child.process.wait()
