"""What a parsed cue consists of."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Test:
    """`lemma="de|por"`: a column, or a UD feature, matches a regular expression as a whole."""

    attribute: str
    expression: str
    # `lc` is the form in lower case, and `%d` leaves accents out of account.
    lowered: bool = False
    unaccented: bool = False

    @property
    def subject(self) -> tuple[str, bool, bool]:
        return self.attribute, self.lowered, self.unaccented


@dataclass(frozen=True)
class Derived:
    """`base.VERB="ción>r"`: changing the ending gives a lemma that the corpus has as a verb."""

    upos: str
    endings: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Related:
    """`head.upos="VERB"`: the word's head, or one of its children, passes a test."""

    relation: str
    test: Test


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


Condition = Test | Derived | Related | Not | AllOf | AnyOf


@dataclass(frozen=True)
class Token:
    condition: Condition


@dataclass(frozen=True)
class Boundary:
    """`<s>` or `</s>`."""


@dataclass(frozen=True)
class Run:
    """`[...]*`: any number of words that meet one condition."""

    condition: Condition


@dataclass(frozen=True)
class Choice:
    """`( ... | ... )`. A bounded repeat is written out as choices with an empty branch."""

    branches: tuple[tuple["Step", ...], ...]


Step = Token | Boundary | Run | Choice


@dataclass(frozen=True)
class Pattern:
    before: tuple[Step, ...]
    noun: Condition
    after: tuple[Step, ...]

    @property
    def lexical(self) -> bool:
        """Whether the pattern asks only about the lemma, so that one occurrence tells as much as all."""
        return not (self.before or self.after) and all(map(asks_about_lemma, tests_in(self.noun)))

    def tests(self) -> Iterator[Test | Derived | Related]:
        for condition in (self.noun, *conditions_in(self.before + self.after)):
            yield from tests_in(condition)


def asks_about_lemma(test: Test | Derived | Related) -> bool:
    return isinstance(test, Derived) or (isinstance(test, Test) and test.attribute == "lemma")


def conditions_in(steps: tuple[Step, ...]) -> Iterator[Condition]:
    for step in steps:
        if isinstance(step, Choice):
            for branch in step.branches:
                yield from conditions_in(branch)
        elif not isinstance(step, Boundary):
            yield step.condition


def tests_in(condition: Condition) -> Iterator[Test | Derived | Related]:
    match condition:
        case Not(inner):
            yield from tests_in(inner)
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from tests_in(part)
        case _:
            yield condition
