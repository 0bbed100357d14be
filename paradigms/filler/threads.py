"""How the work is spread over cores: a network to a thread, and no thread pool within torch."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import TypeVar

import numpy as np
import torch

from .method import Report

MOST_THREADS = 2
SECONDS_BETWEEN_REPORTS = 0.25
Result = TypeVar("Result")


@contextmanager
def on_one_thread() -> Iterator[None]:
    """The matrices are too small to share out, and one thread adds them up in the same order every time."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def side_by_side(
    work: Callable[[int, np.random.Generator, Report], Result],
    count: int,
    random: np.random.Generator,
    report: Report,
) -> list[Result]:
    """Does `work` for each number, with random numbers of its own so that timing changes nothing.

    Only the calling thread reports. If that raises, the others stop at their next report.
    """
    done, stopping = [0.0] * count, Event()

    def run(number: int, random: np.random.Generator) -> Result:
        def note(fraction: float) -> None:
            if stopping.is_set():
                raise CancelledError
            done[number] = fraction

        # Gradients that fade below the normal range of floats would slow the processor tenfold.
        torch.set_flush_denormal(True)
        note(0)
        return work(number, random, note)

    with ThreadPoolExecutor(MOST_THREADS) as threads:
        futures = [threads.submit(run, *job) for job in enumerate(random.spawn(count))]
        try:
            while True:
                finished, running = wait(futures, SECONDS_BETWEEN_REPORTS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                report(sum(done) / count)
                if not running:
                    return [future.result() for future in futures]
        finally:
            stopping.set()
