"""What is wrong with an input, said so that its author can mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

from lexicon.errors import Refusal

MAX_PROBLEMS = 200


@dataclass(frozen=True)
class Problem:
    """One fault. `line` counts from 1, and is None for a fault of the whole file."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class InputError(Refusal):
    """An input was refused, for all of these reasons."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


class _TooMany(InputError):
    pass


class ToldOnce(Refusal):
    """A fault that may recur on every line, and is listed for the first."""


def refuse(file: str, line: int | None, message: str) -> NoReturn:
    """Stop at a fault that makes the rest of the file unreadable."""
    raise InputError([Problem(file, line, message)]) from None


class Problems:
    """Collects faults while reading goes on, so that one run lists them all."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def __len__(self) -> int:
        return len(self.found)

    def add(self, file: str, line: int | None, message: str) -> None:
        """Note a fault. A file of the wrong kind has one on every line, so many end the reading."""
        self.found.append(Problem(file, line, message))
        if len(self.found) >= MAX_PROBLEMS:
            raise _TooMany(
                [*self.found, Problem(file, None, f"reading stopped after {MAX_PROBLEMS} problems.")]
            )

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Add the faults of an InputError to the others instead of raising it."""
        try:
            yield
        except _TooMany:
            raise
        except InputError as error:
            self.found.extend(error.problems)

    @contextmanager
    def at(self, file: str, line: int | None) -> Iterator[None]:
        """Note a refusal within the block as a fault of this line."""
        try:
            yield
        except InputError:
            raise
        except Refusal as refusal:
            if not (isinstance(refusal, ToldOnce) and any(it.message == str(refusal) for it in self.found)):
                self.add(file, line, str(refusal))

    def check(self) -> None:
        """Raise InputError if anything was found."""
        if self.found:
            raise InputError(sorted(self.found, key=lambda problem: (problem.file, problem.line or 0)))


def quoted(text: str) -> str:
    """Users' text for a message: on one line, and cut short."""
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f"“{shown}…”" if len(text) > len(shown) else f"“{shown}”"
