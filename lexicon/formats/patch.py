"""A unified diff, as `patch` and `git apply` read it."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from rapidfuzz.distance import Levenshtein


class _Alignment(SequenceMatcher[bytes]):
    """difflib's own is quadratic where lines recur, as they do thousands of times in a lexicon."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        super().__init__(None, (), ())
        self._steps = Levenshtein.opcodes(old, new, score_hint=abs(len(old) - len(new)) + 100)

    def get_opcodes(self) -> list[Any]:
        return self._steps.as_list()


def unified_patch(name: str, old_text: bytes, new_text: bytes) -> Iterator[bytes]:
    """Both texts end in a line feed, and share a line. Nothing, if they are the same."""
    old, new = (text.split(b"\n")[:-1] for text in (old_text, new_text))
    for number, hunk in enumerate(_Alignment(old, new).get_grouped_opcodes()):
        if number == 0:
            yield f"--- a/{name}\n+++ b/{name}\n".encode()
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (
            old_start + 1,
            old_end - old_start,
            new_start + 1,
            new_end - new_start,
        )
        for tag, *span in hunk:
            before, after = old[span[0] : span[1]], new[span[2] : span[3]]
            for sign, lines in [(b" ", before)] if tag == "equal" else [(b"-", before), (b"+", after)]:
                yield from (sign + line + b"\n" for line in lines)
