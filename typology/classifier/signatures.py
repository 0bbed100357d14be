"""What a corpus shows of each noun: its *signature*, in the words of Bel, Espeja and Marimon."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from typology.cql.matcher import Matcher
from typology.passages import PASSAGE_SIZE, Mask, Passage, Positions
from typology.profile import Cue
from typology.words import NOUN, Vocabulary, headword

Floats = NDArray[np.float64]

# What stands around a noun, as (column, distance). Nouns of one type keep the same company.
CONTEXTS = (
    ("feats", 0),
    ("deprel", 0),
    ("lemma", -1),
    ("lemma", 1),
    ("lemma", -2),
    ("lemma", 2),
    ("upos", -1),
    ("upos", 1),
)
PLACE_BITS = 16
TALLIED_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Signatures:
    """One row for each noun. Lemmas that differ only in letter case are one noun."""

    lemmas: list[str]
    # Every distinct combination of cues that fired together, and how often each noun showed it.
    vectors: Mask
    vector_counts: sparse.csr_array
    # Cues on the lemma itself, which hold of every occurrence or of none.
    lexical: Mask
    lemma_cues: Mask
    # Cues that name a bound preposition.
    prepositional: Mask
    contexts: sparse.csr_array
    # One place where each cue fired: see `places`.
    examples: sparse.csr_array
    vocabulary: Vocabulary

    @cached_property
    def rows(self) -> dict[str, int]:
        return {lemma.lower(): row for row, lemma in enumerate(self.lemmas)}

    @cached_property
    def occurrences(self) -> Floats:
        return np.asarray(self.vector_counts.sum(axis=1), float)

    @cached_property
    def fired(self) -> Floats:
        """In how many of a noun's occurrences each cue fired."""
        in_context = (self.vector_counts @ sparse.csr_array(self.vectors)).toarray()
        return np.asarray(in_context + self.lemma_cues * self.occurrences[:, None], float)

    @cached_property
    def say(self) -> Floats:
        """Each noun's weight in an average over nouns. Rare nouns count for less, and none for much."""
        return self.occurrences / (self.occurrences + 5)

    @cached_property
    def usual_rates(self) -> Floats:
        """How often each cue fires with a typical noun."""
        weights = self.say / np.maximum(self.occurrences, 1)
        return np.asarray((weights @ self.fired + 0.01) / (weights @ self.occurrences + 0.02))

    def places(self, row: int) -> dict[int, tuple[int, int]]:
        """For each cue that fired with a noun, the passage's key and the position of one instance."""
        span = slice(*self.examples.indptr[row : row + 2])
        pairs = zip(self.examples.indices[span].tolist(), self.examples.data[span].tolist(), strict=True)
        return {cue: divmod(place, 1 << PLACE_BITS) for cue, place in pairs}


class _Tally:
    """A sparse table of counts that is fed pairs, and whose memory follows the distinct pairs."""

    def __init__(self) -> None:
        self.table = sparse.csr_array((0, 0), dtype=np.int32)
        self.waiting: list[NDArray[np.int32]] = []
        self.size = 0

    def add(self, rows: Positions, columns: Positions) -> None:
        self.waiting.append(np.array([rows, columns], np.int32))
        self.size += len(rows)
        if self.size > TALLIED_AT_ONCE:
            self.total(0, 0)

    def total(self, height: int, width: int) -> sparse.csr_array:
        pairs = np.concatenate([np.zeros((2, 0), np.int32), *self.waiting], axis=1)
        shape = np.max([(height, width), self.table.shape, pairs.max(axis=1, initial=-1) + 1], axis=0)
        self.table.resize(shape)
        self.table += sparse.csr_array((np.ones(self.size, np.int32), tuple(pairs)), shape=tuple(shape))
        self.waiting, self.size = [], 0
        return self.table


class _Nouns:
    """Gives each noun its row, and picks the spelling to show."""

    def __init__(self) -> None:
        self.lemmas: list[str] = []
        self.rows: dict[str, int] = {}
        self._row_as_tagged = cache(lambda lemma: self.row(headword(lemma)))

    def row(self, lemma: str) -> int:
        if not lemma:
            return -1
        key = lemma.lower()
        row = self.rows.setdefault(key, len(self.lemmas))
        if row == len(self.lemmas):
            self.lemmas.append(lemma)
        # Taggers leave the capitals of headings in lemmas, so the fewest capitals win.
        elif lemma > self.lemmas[row]:
            self.lemmas[row] = lemma
        return row

    def find(self, passage: Passage) -> tuple[Positions, Positions]:
        """The positions of a passage's nouns, and their rows."""
        column = passage.columns["lemma"]
        positions = np.flatnonzero(passage.columns["upos"].among(NOUN))
        codes, inverse = np.unique(column.codes[positions], return_inverse=True)
        rows = np.array([self._row_as_tagged(column.values[code]) for code in codes.tolist()], np.intp)[
            inverse
        ]
        return positions[rows >= 0], rows[rows >= 0]


def gather(
    passages: Iterable[tuple[int, Passage]],
    cues: Sequence[Cue],
    vocabulary: Vocabulary,
    also: Iterable[str] = (),
    with_contexts: bool = True,
) -> Signatures:
    """Match the cues against passages, each with a key. `also` adds nouns that the corpus may lack."""
    lexical = np.array([cue.parsed.lexical for cue in cues], bool)
    matcher = Matcher(cue.parsed for cue in cues if not cue.parsed.lexical)
    nouns = _Nouns()
    vector_numbers: dict[bytes, int] = defaultdict(count().__next__)
    value_numbers: dict[str, int] = defaultdict(count().__next__)
    vector_counts, contexts = _Tally(), _Tally()
    examples = np.zeros((0, len(cues)), np.int64)
    for key, passage in passages:
        positions, rows = nouns.find(passage)
        fired = np.zeros((len(rows), len(cues)), bool)
        fired[:, ~lexical] = matcher.matches(passage, positions)
        vectors = map(np.ndarray.tobytes, np.packbits(fired, axis=1))
        vector_counts.add(rows, np.fromiter(map(vector_numbers.__getitem__, vectors), np.intp, len(rows)))
        for numbers in _contexts(passage, positions, value_numbers) if with_contexts else ():
            contexts.add(rows, numbers)
        if len(examples) < len(nouns.lemmas):
            examples = np.pad(examples, ((0, len(nouns.lemmas) // 2 + PASSAGE_SIZE), (0, 0)))
        occurrence, cue = np.nonzero(fired)
        new = examples[rows[occurrence], cue] == 0
        examples[rows[occurrence[new]], cue[new]] = (key << PLACE_BITS) + positions[occurrence[new]]
    for lemma in also:
        if lemma.lower() not in nouns.rows:
            nouns.row(lemma)

    size = len(nouns.lemmas)
    lemma_cues = np.zeros((size, len(cues)), bool)
    lemma_matcher = Matcher((cue.parsed for cue in cues if cue.parsed.lexical), vocabulary)
    lemma_cues[:, lexical] = lemma_matcher.matches_lemmas([lemma.lower() for lemma in nouns.lemmas])
    packed = np.frombuffer(b"".join(vector_numbers), np.uint8).reshape(
        len(vector_numbers), (len(cues) + 7) // 8
    )
    places = sparse.csr_array(examples)
    places.resize((size, len(cues)))
    return Signatures(
        lemmas=nouns.lemmas,
        vectors=np.unpackbits(packed, axis=1, count=len(cues)).astype(bool),
        vector_counts=vector_counts.total(size, len(packed)),
        lexical=lexical,
        lemma_cues=lemma_cues,
        prepositional=np.array([bool(cue.preposition) for cue in cues], bool),
        contexts=contexts.total(size, len(value_numbers) * len(CONTEXTS)),
        examples=places,
        vocabulary=vocabulary,
    )


def _contexts(passage: Passage, positions: Positions, value_numbers: dict[str, int]) -> Iterator[Positions]:
    numbered = {}
    for name in dict(CONTEXTS):
        column = passage.columns[name]
        numbered[name] = np.fromiter(map(value_numbers.__getitem__, column.values), np.intp)[column.codes]
    for kind, (name, distance) in enumerate(CONTEXTS):
        yield numbered[name].take(positions + distance, mode="clip") * len(CONTEXTS) + kind
