"""How long work reports on itself."""

from collections.abc import Callable

# Told the stage and the fraction of it that is done. It raises to cancel the work.
Progress = Callable[[str, float], None]


def silent(stage: str, fraction: float) -> None:
    """Progress that nobody watches."""
