"""A run of sentences held as columns, which is how a corpus is stored and searched.

A boundary stands before, between and after the sentences. It takes a position like a word, so no
match can step from one sentence into the next.
"""

import json
import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from typology.words import Sentence, Word

Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]

# With the longest sentence allowed on top of this, a position still fits in two bytes.
PASSAGE_SIZE = 10_000
STORED = np.dtype("<u2")
BOUNDARY = Word("", "", "", "", "", "", "", 0)
COLUMNS = Word._fields[:-1]


@dataclass(frozen=True)
class Column:
    """Each distinct value once, and for each position the index of its value."""

    values: list[str]
    codes: Positions

    @classmethod
    def of(cls, values: Sequence[str]) -> "Column":
        index: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, values), np.intp, len(values))
        return cls(list(index), codes)

    def at(self, positions: Positions | slice) -> list[str]:
        return list(map(self.values.__getitem__, self.codes[positions].tolist()))

    def among(self, *wanted: str) -> Mask:
        return np.isin(self.codes, [self.values.index(value) for value in wanted if value in self.values])


@dataclass(frozen=True)
class Passage:
    labels: list[str]
    columns: dict[str, Column]
    head_numbers: Positions

    @classmethod
    def of(cls, sentences: Iterable[Sentence], size: float = math.inf) -> "Passage":
        """Takes sentences until it has this many positions."""
        # One flat list, because holding the words themselves keeps the garbage collector busy.
        fields: list[Any] = [*BOUNDARY]
        labels, width = [], len(BOUNDARY)
        for label, words in sentences:
            labels.append(label)
            fields += chain(*words, BOUNDARY)
            if len(fields) >= size * width:
                break
        columns = {name: Column.of(fields[number::width]) for number, name in enumerate(COLUMNS)}
        return cls(labels, columns, np.array(fields[width - 1 :: width]))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Passage":
        header, _, body = zlib.decompress(data).partition(b"\n")
        labels, *values = json.loads(header)
        *codes, heads = np.frombuffer(body, STORED).reshape(len(Word._fields), -1).astype(np.intp)
        return cls(labels, dict(zip(COLUMNS, map(Column, values, codes), strict=True)), heads)

    def to_bytes(self) -> bytes:
        columns = self.columns.values()
        header = json.dumps([self.labels, *(column.values for column in columns)], ensure_ascii=False)
        body = np.array([*(column.codes for column in columns), self.head_numbers], STORED)
        return zlib.compress(header.encode() + b"\n" + body.tobytes(), 1)

    def __len__(self) -> int:
        return len(self.head_numbers)

    @cached_property
    def is_word(self) -> Mask:
        return self.columns["form"].codes != 0

    @cached_property
    def boundaries(self) -> Positions:
        return np.flatnonzero(~self.is_word)

    @cached_property
    def heads(self) -> Positions:
        """The position of each word's head. A word without one points at a boundary."""
        return self.boundaries[np.cumsum(~self.is_word) - 1] + self.head_numbers

    def count(self, *names: str) -> Iterator[tuple[tuple[str, ...], int]]:
        """Each combination of values that words have in these columns, and how many have it."""
        columns, words = [self.columns[name] for name in names], np.flatnonzero(self.is_word)
        sizes = [len(column.values) for column in columns]
        combined = np.ravel_multi_index([column.codes[words] for column in columns], sizes)
        _, firsts, counts = np.unique(combined, return_index=True, return_counts=True)
        values = zip(*(column.at(words[firsts]) for column in columns), strict=True)
        return zip(values, counts.tolist(), strict=True)

    def sentence_at(self, position: int) -> tuple[Sentence, int]:
        """The sentence that holds a position, and the index of that word in it."""
        number = int(np.searchsorted(self.boundaries, position)) - 1
        span = slice(int(self.boundaries[number]) + 1, int(self.boundaries[number + 1]))
        fields = [column.at(span) for column in self.columns.values()]
        words = map(Word._make, zip(*fields, self.head_numbers[span].tolist(), strict=True))
        return Sentence(self.labels[number], list(words)), position - span.start


def passages(sentences: Iterable[Sentence]) -> Iterator[Passage]:
    remaining = iter(sentences)
    while (passage := Passage.of(remaining, PASSAGE_SIZE)).labels:
        yield passage
