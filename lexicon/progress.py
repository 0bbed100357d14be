"""How long work reports on itself."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Told the stage and the fraction of it that is done. It raises to cancel the work.
Progress = Callable[[str, float], None]


def silent(stage: str, fraction: float) -> None:
    """Progress that nobody watches."""


def as_stage(stage: str, progress: Progress) -> Progress:
    """For work that is one stage of something larger."""
    return lambda _, fraction: progress(stage, fraction)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Draws on standard error, when that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    terminal = console.Console(stderr=True)
    with progress.Progress(*columns, console=terminal, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, fraction: bar.update(task, description=stage, completed=fraction)
