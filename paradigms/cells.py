"""Cells as sets of features."""

from functools import lru_cache

from lexicon.changes import save_row
from lexicon.errors import Refusal
from lexicon.models import Change
from paradigms.formats.rows import feature_set
from paradigms.models import Cell

MAX_LABEL_LENGTH = 300
MAX_CELLS = 20_000


@lru_cache(maxsize=4096)
def cell_key(label: str) -> str:
    """`V;PRS;3;SG` and `v;3;sg;prs` both give `3;PRS;SG;V`."""
    return ";".join(sorted(feature_set(label)))


class Cells:
    """A language's cells during a change, created as they are first named."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self._by_key = {(cell.pos, cell.key): cell for cell in change.language.cells.all()}

    def get(self, pos: str, label: str) -> Cell:
        key = cell_key(label)
        if (pos, key) not in self._by_key:
            if not key or len(label) > MAX_LABEL_LENGTH:
                raise Refusal(
                    f"A cell needs features such as N;PL, in at most {MAX_LABEL_LENGTH} characters."
                )
            if len(self._by_key) >= MAX_CELLS:
                raise Refusal(f"A language may have at most {MAX_CELLS:,} cells. Are the columns in order?")
            # A lexeme that changed its part of speech may have made it since.
            cell = self._change.language.cells.filter(pos=pos, key=key).first()
            if cell is None:
                cell = Cell(language=self._change.language, pos=pos, key=key, label=label.strip())
                save_row(self._change, cell)
            self._by_key[pos, key] = cell
        return self._by_key[pos, key]
