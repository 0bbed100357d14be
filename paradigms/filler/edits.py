"""How one form is rewritten as another: the spans they share, and the rule that this makes."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

# Start in the source, start in the target, length.
Span = tuple[int, int, int]

SHORTEST_STEM = 4
SHORTEST_MOVED = 2


def _longest_shared(source: str, target: str) -> Span:
    start = length = 0
    for index in range(len(source)):
        while index + length < len(source) and source[index : index + length + 1] in target:
            start, length = index, length + 1
    return start, target.find(source[start : start + length]), length


def _aligned(source: str, target: str, source_start: int, target_start: int) -> list[Span]:
    if not source or not target:
        return []
    blocks = Indel.editops(source, target).as_matching_blocks()
    return [(b.a + source_start, b.b + target_start, b.size) for b in blocks if b.size]


def shared_spans(source: str, target: str) -> list[Span]:
    """The spans of the target that are copied from the source, in the target's order.

    A particle that changes sides counts as copied:

    >>> shared_spans("aufmachen", "macht auf")
    [(3, 0, 4), (0, 6, 3)]
    """
    stem = start, at, length = _longest_shared(source, target)
    if length < SHORTEST_STEM:
        return _aligned(source, target, 0, 0)
    before, after = source[:start], source[start + length :]
    ahead, behind = target[:at], target[at + length :]
    if moved := _moved_span(source, target, stem):
        return moved
    return [*_aligned(before, ahead, 0, 0), stem, *_aligned(after, behind, start + length, at + length)]


def _moved_span(source: str, target: str, stem: Span) -> list[Span]:
    """Spans for a first or last word that stands at the other end of the other form."""
    if " " in target:
        rest, _, word = target.rpartition(" ")
        if len(word) >= SHORTEST_MOVED and source.startswith(word) and not source.endswith(word):
            spans = shared_spans(source[len(word) :], rest)
            if sum(n for _, _, n in spans) >= SHORTEST_MOVED and not rest.startswith(word):
                return [*((i + len(word), j, n) for i, j, n in spans), (0, len(rest) + 1, len(word))]
    if " " in source and " " not in target:
        return sorted(((i, j, n) for j, i, n in _moved_span(target, source, stem)), key=lambda s: s[1])
    return []


class Rule(NamedTuple):
    """Changes made on either side of a stem of any length.

    Offsets count from the start of the form, or from its end where they are negative.
    """

    shortest: int
    # Text that the form must have, as (offset, text).
    removed: tuple[tuple[int, str], ...]
    # The result: text to write, or (start, end) offsets to copy.
    pieces: tuple[str | tuple[int, int], ...]

    def apply(self, form: str) -> str | None:
        if len(form) < self.shortest:
            return None
        size = len(form) + 1
        for offset, text in self.removed:
            if not form.startswith(text, offset % size):
                return None
        return "".join(p if isinstance(p, str) else form[p[0] % size : p[1] % size] for p in self.pieces)


@lru_cache(maxsize=1 << 16)
def rule_between(source: str, target: str) -> Rule:
    """
    >>> rule_between("contar", "cuenta").apply("soltar")
    'suelta'
    """
    spans = shared_spans(source, target)
    stem_start, _, stem_length = max(spans, key=lambda span: span[2], default=(len(source), 0, 0))

    def offset(index: int) -> int:
        return index if index <= stem_start else index - len(source) - 1

    pieces: list[str | tuple[int, int]] = []
    written = 0
    for start, at, length in spans:
        pieces += [target[written:at], (offset(start), offset(start + length))]
        written = at + length
    removed, read = [], 0
    for start, _, length in [*sorted(spans), (len(source), 0, 0)]:
        if start > read:
            removed.append((offset(read), source[read:start]))
        read = start + length
    shortest = len(source) - max(stem_length - 1, 0)
    return Rule(shortest, tuple(removed), tuple(filter(None, [*pieces, target[written:]])))
