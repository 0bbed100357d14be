"""Cells as sets of features."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from lexicon.changes import save_row
from lexicon.errors import Refusal
from lexicon.models import Change
from lexicon.parts_of_speech import NAMES, among
from paradigms.formats.feature_sets import feature_set, top_features
from paradigms.models import Cell

MAX_LABEL_LENGTH = 300
MAX_CELLS = 20_000


@lru_cache(maxsize=32_768)
def cell_key(label: str) -> str:
    """`V;PRS;3;SG` and `v;3;sg;prs` both give `3;PRS;SG;V`."""
    return ";".join(sorted(feature_set(label)))


def flat_key(label: str) -> str:
    """The key that version 0.1.0 gave a cell, blind to brackets. The sheets that it exported sum that up."""
    return ";".join(sorted({feature.strip() for feature in label.upper().split(";")} - {""}))


KEYINGS: list[Callable[[str], str]] = [cell_key, flat_key]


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

    def qualified(self, pos: str, label: str) -> str:
        """The label that a cell has or would get: `PL` for nouns is `N;PL`, unless they have a cell `PL`."""
        features = feature_set(label)
        if not (pos and features) or (pos, cell_key(label)) in self._by_key:
            return label
        if pos not in features and (named := among(features)) not in ("", pos):
            raise Refusal(f"{label} is a cell of another part of speech: {NAMES[named]}.")
        twin = self._by_bare_features.get((pos, features - {pos}))
        return twin.label if twin else label if pos in features or among(features) else f"{pos};{label}"

    def counterpart(self, cell: Cell, pos: str) -> Cell:
        """The cell of another part of speech that has the same features."""
        dropped = {cell.pos, among(cell.features)}
        if twin := self._by_bare_features.get((pos, cell.features - dropped)):
            return twin
        kept = [name for name in top_features(cell.label) if name.upper() not in dropped]
        return self.get(pos, ";".join([pos, *kept]).strip(";") or cell.label)

    @cached_property
    def _by_bare_features(self) -> dict[tuple[str, frozenset[str]], Cell]:
        return {(cell.pos, cell.features - {cell.pos}): cell for cell in self._by_key.values()}
