"""Files on their way into and out of the database, gzipped by way of a temporary file."""

import gzip
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple

PIECE = 1024**2


class Packed(NamedTuple):
    """The size and the digest are those of the unzipped content."""

    gzipped: IO[bytes]
    size: int
    sha256: str

    def pieces(self) -> Iterator[bytes]:
        return iter(partial(self.gzipped.read, PIECE), b"")


@contextmanager
def pack(blocks: Iterable[bytes]) -> Iterator[Packed]:
    digest, size = hashlib.sha256(), 0
    with tempfile.TemporaryFile() as file:
        with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as stream:
            for block in blocks:
                digest.update(block)
                size += stream.write(block)
        file.seek(0)
        yield Packed(file, size, digest.hexdigest())


def unpack(pieces: Iterable[bytes | memoryview]) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:
        file.writelines(pieces)
        file.seek(0)
        with gzip.open(file) as stream:
            yield from iter(partial(stream.read, 64 * 1024), b"")
