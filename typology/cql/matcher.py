"""Find where patterns match, for every word of a passage at once.

A match is never tried word by word. Each step of a pattern turns the set of positions reached so
far into the next such set, so the time is the passage's length times the pattern's, whatever
either holds.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial, reduce

import numpy as np

from typology.cql.expressions import Expressions, without_accents
from typology.cql.pattern import (
    AllOf,
    AnyOf,
    Boundary,
    Choice,
    Condition,
    Derived,
    Not,
    Pattern,
    Related,
    Run,
    Step,
    Test,
    Token,
)
from typology.passages import COLUMNS, Mask, Passage, Positions
from typology.words import Sentence, Vocabulary, Word, feature_value, readings

RIGHTWARD, LEFTWARD = 1, -1
# Below this, a change of ending finds an unrelated word too often.
SHORTEST_BASE = 3


class Matcher:
    """Patterns made ready for any number of passages. Only `base` tests need the vocabulary."""

    def __init__(self, patterns: Iterable[Pattern], vocabulary: Vocabulary | None = None) -> None:
        self.patterns = list(patterns)
        self.vocabulary = vocabulary or {}
        asked = defaultdict(list)
        for pattern in self.patterns:
            for found in pattern.tests():
                test = found.test if isinstance(found, Related) else found
                if isinstance(test, Test):
                    asked[test.subject].append(test.expression)
        self.expressions = {
            subject: Expressions(texts, partial(_readings, *subject)) for subject, texts in asked.items()
        }

    def matches(self, passage: Passage, positions: Positions) -> Mask:
        """Whether each pattern (a column) matches with its noun at each position (a row)."""
        search = _Search(self, passage)
        found = np.zeros((len(positions), len(self.patterns)), bool)
        for number, pattern in enumerate(self.patterns):
            found[:, number] = search.nouns(pattern)[positions]
        return found

    def matches_lemmas(self, lemmas: Sequence[str]) -> Mask:
        """The same for lemmas out of context, which is all that lexical patterns need."""
        words = [Word("_", lemma, "_", "_", "_", "_", "", 0) for lemma in lemmas]
        return self.matches(Passage.of([Sentence("", words)]), np.arange(1, len(words) + 1))

    def spans(self, lines: Sequence[tuple[Sentence, int]]) -> list[dict[int, range]]:
        """For sentences with the index of a noun in each: the words that each matching pattern covers."""
        passage = Passage.of([sentence for sentence, _ in lines])
        starts = (passage.boundaries[:-1] + 1).tolist()
        positions = np.array(
            [start + index for start, (_, index) in zip(starts, lines, strict=True)], np.intp
        )
        search = _Search(self, passage)
        spans: list[dict[int, range]] = [{} for _ in lines]
        for number, pattern in enumerate(self.patterns):
            matching = np.flatnonzero(search.nouns(pattern)[positions])
            if not len(matching):
                continue
            nouns = positions[matching]
            firsts = search.nearest_end(pattern.before, nouns, LEFTWARD)
            lasts = search.nearest_end(pattern.after, nouns, RIGHTWARD)
            for line, first, last in zip(matching.tolist(), firsts, lasts, strict=True):
                length = len(lines[line][0].words)
                spans[line][number] = range(
                    max(first - starts[line], 0), min(last - starts[line] + 1, length)
                )
        return spans


class _Search:
    """The work on one passage. Cues share many conditions, and each is evaluated once."""

    def __init__(self, matcher: Matcher, passage: Passage) -> None:
        self.matcher, self.passage = matcher, passage
        self.everywhere = np.ones(len(passage), bool)
        self.outcomes: dict[tuple[str, bool, bool], Positions] = {}
        self.met: dict[Condition, Mask] = {}

    def nouns(self, pattern: Pattern) -> Mask:
        found = self.meeting(pattern.noun)
        for steps, direction in ((pattern.before, RIGHTWARD), (pattern.after, LEFTWARD)):
            if steps:
                found = found & self.advance(steps, self.everywhere, direction)[::direction]
        return found

    def nearest_end(self, steps: tuple[Step, ...], nouns: Positions, direction: int) -> list[int]:
        """How far from each noun its shortest match reaches. A sentence holds one of the nouns at most."""
        beside = np.zeros(len(self.passage) + 2, bool)
        beside[nouns + direction + 1] = True
        room = self.advance(steps, beside[1:-1][::direction], direction)
        # A match that takes in the passage's outer boundary leaves no position after it.
        ends = np.flatnonzero(np.append(room, True)) - 1
        if direction == RIGHTWARD:
            return list(ends[np.searchsorted(ends, nouns)].tolist())
        last = len(self.passage) - 1
        return list((last - ends[np.searchsorted(ends, last - nouns)]).tolist())

    def advance(self, steps: tuple[Step, ...], reached: Mask, direction: int) -> Mask:
        """The positions that come next after `steps`, starting from any of `reached`.

        Going leftward, both masks run backwards, so that one piece of code serves both ways.
        """
        for step in steps[::direction]:
            match step:
                case Token(condition):
                    reached = _one_on(reached & self.meeting(condition)[::direction])
                case Boundary():
                    reached = _one_on(reached & ~self.passage.is_word[::direction])
                case Run(condition):
                    place = np.arange(len(reached))
                    latest_start = np.maximum.accumulate(np.where(reached, place, -1))
                    blocked = _one_on(~self.meeting(condition)[::direction])
                    reached = latest_start >= np.maximum.accumulate(np.where(blocked, place, 0))
                case Choice(branches):
                    reached = reduce(
                        np.logical_or, [self.advance(way, reached, direction) for way in branches]
                    )
        return reached

    def meeting(self, condition: Condition) -> Mask:
        if condition not in self.met:
            self.met[condition] = self.evaluate(condition) & self.passage.is_word
        return self.met[condition]

    def evaluate(self, condition: Condition) -> Mask:
        match condition:
            case Test():
                outcomes = self.outcomes_of(condition.subject)
                return np.array(self.matcher.expressions[condition.subject].passing(condition.expression))[
                    outcomes
                ]
            case Derived():
                column = self.passage.columns["lemma"]
                endings = tuple(ending for ending, _ in condition.endings)
                derived = [
                    lemma.endswith(endings) and self.has_base(lemma, condition) for lemma in column.values
                ]
                return np.array(derived)[column.codes]
            case Related("head", test):
                return self.meeting(test)[self.passage.heads]
            case Related(_, test):
                return np.bincount(self.passage.heads[self.meeting(test)], minlength=len(self.passage)) > 0
            case Not(inner):
                return ~self.meeting(inner)
            case AllOf(parts):
                return reduce(np.logical_and, map(self.meeting, parts), self.everywhere)
            case AnyOf(parts):
                return reduce(np.logical_or, map(self.meeting, parts))

    def outcomes_of(self, subject: tuple[str, bool, bool]) -> Positions:
        if subject not in self.outcomes:
            attribute = subject[0]
            column = self.passage.columns.get(attribute) or self.passage.columns["feats"]
            values = column.values
            if attribute not in self.passage.columns:
                values = [feature_value(feats, attribute) for feats in values]
            self.outcomes[subject] = np.array(self.matcher.expressions[subject].outcomes_of(values))[
                column.codes
            ]
        return self.outcomes[subject]

    def has_base(self, lemma: str, test: Derived) -> bool:
        known = self.matcher.vocabulary.get(test.upos, {})
        bases = (lemma.removesuffix(ending) + base for ending, base in test.endings if lemma.endswith(ending))
        return any(len(base) >= SHORTEST_BASE and base in known for base in bases)


def _readings(attribute: str, lowered: bool, unaccented: bool, value: str) -> Iterable[str]:
    value = value.lower() if lowered else value
    value = without_accents(value) if unaccented else value
    return [value] if attribute in COLUMNS else readings(value)


def _one_on(mask: Mask) -> Mask:
    moved = np.zeros(len(mask), bool)
    moved[1:] = mask[:-1]
    return moved
