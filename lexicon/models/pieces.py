from collections.abc import Iterator
from typing import Any

from django.db import models

from lexicon.packing import Packed, unpack


class PiecedFile(models.Model):
    """A gzipped file, kept in pieces because a database driver holds several copies of each value.

    A subclass has a model with `content` pointing at it, under the name `pieces`.
    """

    pieces: Any

    class Meta:
        abstract = True

    def write(self, packed: Packed) -> None:
        for piece in packed.pieces():
            self.pieces.create(content=piece)

    def blocks(self) -> Iterator[bytes]:
        """The unzipped content."""
        return unpack(self.pieces.order_by("pk").values_list("content", flat=True).iterator(1))
