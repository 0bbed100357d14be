"""Files that are kept in the database, gzipped so that a large one never lies whole in memory."""

import gzip
import hashlib
import io
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple


class Packed(NamedTuple):
    """The size and the digest are those of the unzipped content."""

    gzipped: bytes
    size: int
    sha256: str


def pack(blocks: Iterable[bytes]) -> Packed:
    digest, content, size = hashlib.sha256(), io.BytesIO(), 0
    with gzip.GzipFile(fileobj=content, mode="wb", compresslevel=3, mtime=0) as stream:
        for block in blocks:
            digest.update(block)
            size += stream.write(block)
    return Packed(content.getvalue(), size, digest.hexdigest())


def unpack(gzipped: bytes | memoryview) -> Iterator[bytes]:
    with gzip.open(io.BytesIO(gzipped)) as stream:
        yield from iter(partial(stream.read, 64 * 1024), b"")
