"""Paradigms as the models see them: one character for each symbol, the lemma as one more cell."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from .data import Cell, Paradigm, Settings

# Lower case, so that it is no feature of any real cell.
LEMMA = "lemma"
LONGEST_FORM = 120
_PRIVATE_USE = 0xF0000


@dataclass(frozen=True, eq=False)
class Lexeme:
    name: str
    key: int
    forms: dict[Cell, str]

    def without(self, cells: Collection[Cell]) -> "Lexeme":
        return replace(self, forms={c: form for c, form in self.forms.items() if c not in cells})

    def inflected_cells(self) -> list[Cell]:
        return [cell for cell in self.forms if LEMMA not in cell]


class Question(NamedTuple):
    lexeme: Lexeme
    cell: Cell


@cache
def cell_order(cell: Cell) -> tuple[str, ...]:
    """A sort key that is the same in every process, which the order of a set is not."""
    return tuple(sorted(cell))


class Spelling:
    """Turns text into symbols and back.

    Accents become symbols of their own, so that one rule can put a tone on any vowel. In a
    language with space-separated segments, each segment stands as one private-use character.
    """

    def __init__(self, settings: Settings, segments: Collection[str] = ()) -> None:
        self.settings = settings
        self.segments = list(segments)
        self._symbols = {s: chr(_PRIVATE_USE + i) for i, s in enumerate(self.segments)}

    def encode(self, text: str) -> str:
        if not self.settings.spaced_segments:
            return unicodedata.normalize("NFD", text)
        for segment in text.split():
            if segment not in self._symbols:
                self._symbols[segment] = chr(_PRIVATE_USE + len(self.segments))
                self.segments.append(segment)
        return "".join(self._symbols[segment] for segment in text.split())

    def decode(self, symbols: str) -> str:
        if not self.settings.spaced_segments:
            return unicodedata.normalize("NFC", symbols)
        return " ".join(self.segments[ord(symbol) - _PRIVATE_USE] for symbol in symbols)

    def lexeme(self, paradigm: Paradigm) -> Lexeme:
        """The first of several variants stands for its cell."""
        texts = {cell: forms[0] for cell, forms in paradigm.forms.items() if forms}
        if not self.settings.opaque_lemmas:
            texts[frozenset({LEMMA, paradigm.pos})] = paradigm.name
        forms = ((cell, self.encode(texts[cell])) for cell in sorted(texts, key=cell_order))
        readable = {cell: form for cell, form in forms if 0 < len(form) <= LONGEST_FORM}
        return Lexeme(paradigm.name, paradigm.key, readable)
