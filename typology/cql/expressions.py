"""The regular expressions inside a cue. RE2 runs them, because it never backtracks."""

import re
import unicodedata
from collections.abc import Callable, Iterable

import re2

LETTERS = r"\pL\pM\pN_"
ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\\])*\]")
WIDER = {
    r"\w": LETTERS,
    "[:word:]": LETTERS,
    "[:upper:]": r"\p{Lu}",
    "[:lower:]": r"\p{Ll}",
    "[:alpha:]": r"\pL\pM",
    "[:alnum:]": r"\pL\pM\pN",
    "[:punct:]": r"\pP[:punct:]",
}


def _options(megabytes: int) -> re2.Options:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = megabytes << 20
    return options


def for_any_alphabet(expression: str) -> str:
    r"""Widen `\w` and `[[:upper:]]`, which to RE2 mean the letters of English alone."""

    def widen(found: re.Match[str]) -> str:
        if found[0].startswith("["):
            return re.sub(r"\\.|\[:\w+:\]", lambda part: WIDER.get(part[0], part[0]), found[0])
        return {r"\w": f"[{LETTERS}]", r"\W": f"[^{LETTERS}]"}.get(found[0], found[0])

    return ESCAPE_OR_CLASS.sub(widen, expression)


def without_accents(text: str) -> str:
    return unicodedata.normalize(
        "NFC", "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    )


def fault_in(expression: str) -> str | None:
    try:
        re2.compile(expression, _options(1))
    except re2.error as error:
        cause = error.args[0]
        return cause.decode(errors="replace") if isinstance(cause, bytes) else str(cause)
    return None


class Expressions:
    """All the expressions that cues apply to one attribute, run once on each distinct value."""

    def __init__(self, expressions: Iterable[str], readings: Callable[[str], Iterable[str]]) -> None:
        """A value matches an expression if one of its `readings` does."""
        self._readings = readings
        self.numbers = {expression: number for number, expression in enumerate(dict.fromkeys(expressions))}
        self._set = re2.Set.FullMatchSet(_options(16 + 2 * len(self.numbers)))
        for expression in self.numbers:
            self._set.Add(expression)
        self._set.Compile()
        # Values that match the same expressions share an outcome, and there are few outcomes.
        self.outcomes: dict[frozenset[int], int] = {}
        self._seen: dict[str, int] = {}

    def outcomes_of(self, values: list[str]) -> list[int]:
        for value in set(values).difference(self._seen):
            matched = frozenset(
                number for text in self._readings(value) for number in self._set.Match(text) or ()
            )
            self._seen[value] = self.outcomes.setdefault(matched, len(self.outcomes))
        return list(map(self._seen.__getitem__, values))

    def passing(self, expression: str) -> list[bool]:
        """For each outcome so far, whether this expression is part of it."""
        number = self.numbers[expression]
        return [number in matched for matched in self.outcomes]
