"""A list that waits on disk, so that a second pass over a large file takes no memory."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Spool(Generic[T]):
    """Fill it, then read it. It can be read more than once, and holds up to `at_once` items in memory."""

    def __init__(self, items: Iterable[T] = (), at_once: int = 1000) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._at_once, self._written = at_once, 0
        self._held: list[T] = []
        self.share_read = 0.0
        self.extend(items)

    def append(self, item: T) -> None:
        self._held.append(item)
        if len(self._held) == self._at_once:
            pickle.dump(self._held, self._file)
            self._held, self._written = [], self._written + 1

    def extend(self, items: Iterable[T]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return self._written * self._at_once + len(self._held)

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        for number in range(self._written):
            self.share_read = number / self._written
            yield from pickle.load(self._file)
        yield from self._held
