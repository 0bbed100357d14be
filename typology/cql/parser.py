"""Read a cue written in CQL, the query language of CWB and Sketch Engine.

    @[Number="Sing"] [upos="ADJ"]* [lemma="de"] [upos="DET"]

`@` marks the noun. docs/profiles.md has the whole notation.
"""

import difflib
import re
import unicodedata
from functools import lru_cache

from typology.cql.expressions import fault_in, for_any_alphabet, without_accents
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

MAX_LENGTH = 2000
MAX_STEPS = 200
MAX_DEPTH = 20

ATTRIBUTES = {name: name for name in ("form", "lemma", "upos", "xpos", "feats", "deprel")}
ATTRIBUTES |= {"word": "form", "pos": "upos", "tag": "xpos"}
LOWERED = {"lc": "form", "lemma_lc": "lemma"}
ATTRIBUTES |= LOWERED
UD_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?")
NAME = r"[A-Za-z][\w.]*(\[[a-z0-9]+\])?"
# Word processors and phones turn straight quotes into curly ones.
STRING = r""""((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|[“”]((?:\\.|[^“”\\])*)[“”]"""
REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


class PatternError(ValueError):
    def __init__(self, pattern: str, position: int, cause: str) -> None:
        super().__init__(f"character {position + 1}: {cause}")
        self.pattern, self.position, self.cause = pattern, position, cause


@lru_cache(maxsize=1024)
def parse(text: str) -> Pattern:
    return _Parser(unicodedata.normalize("NFC", text)).pattern()


def _size(steps: tuple[Step, ...]) -> int:
    return sum(1 + sum(map(_size, step.branches)) if isinstance(step, Choice) else 1 for step in steps)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def error(self, cause: str, position: int | None = None) -> PatternError:
        return PatternError(self.text, self.skip_space() if position is None else position, cause)

    def skip_space(self) -> int:
        self.at = len(self.text) - len(self.text[self.at :].lstrip())
        return self.at

    def take(self, expression: str) -> re.Match[str] | None:
        found = re.compile(expression, re.DOTALL).match(self.text, self.skip_space())
        if found:
            self.at = found.end()
        return found

    def expect(self, expression: str, wanted: str) -> re.Match[str]:
        if found := self.take(expression):
            return found
        raise self.error(f"expected {wanted}")

    def pattern(self) -> Pattern:
        if len(self.text) > MAX_LENGTH:
            raise self.error(f"a pattern may have at most {MAX_LENGTH} characters", MAX_LENGTH)
        before = self.steps(0)
        if self.take("@"):
            noun = self.token(0)
            if noun is None:
                raise self.error('expected the noun after @, such as [] or [Number="Plur"]')
            if repeat := self.take("[?*+{]"):
                raise self.error("the noun is one word and cannot be repeated", repeat.start())
            after = self.steps(0)
            self.expect_end()
        else:
            self.expect_end()
            only = before[0] if len(before) == 1 else None
            if not isinstance(only, Token):
                raise self.error('mark the noun with @, as in [upos="NUM"] @[]', 0)
            before, noun, after = (), only.condition, ()
        pattern = Pattern(before, noun, after)
        if not pattern.lexical and any(isinstance(test, Derived) for test in pattern.tests()):
            raise self.error("base goes only with tests on the noun's own lemma", self.text.find("base."))
        return pattern

    def expect_end(self) -> None:
        if found := self.take("."):
            causes = {
                "@": "only one word can be marked with @",
                "|": "put alternatives in parentheses, on one side of the noun",
                ")": "this ) has no ( before it",
            }
            raise self.error(causes.get(found[0], 'expected a word, such as [lemma="de"]'), found.start())

    def steps(self, depth: int) -> tuple[Step, ...]:
        steps: tuple[Step, ...] = ()
        while step := self.step(depth):
            start = self.skip_space()
            steps += self.repeated(step)
            if _size(steps) > MAX_STEPS:
                raise self.error(f"with its repeats written out the pattern passes {MAX_STEPS} steps", start)
        return steps

    def step(self, depth: int) -> Step | None:
        if self.take("</?s>"):
            return Boundary()
        if not self.open_parenthesis(depth):
            condition = self.token(depth)
            return None if condition is None else Token(condition)
        branches = [self.steps(depth + 1)]
        while self.take(r"\|"):
            branches.append(self.steps(depth + 1))
        if mark := self.take("@"):
            raise self.error("the noun cannot stand inside parentheses", mark.start())
        self.expect(r"\)", "a word, | or )")
        return Choice(tuple(branches))

    def open_parenthesis(self, depth: int) -> bool:
        found = self.take(r"\(")
        if found and depth >= MAX_DEPTH:
            raise self.error(f"parentheses may be {MAX_DEPTH} deep at most", found.start())
        return bool(found)

    def repeated(self, step: Step) -> tuple[Step, ...]:
        start = self.skip_space()
        if sign := self.take("[?*+]"):
            least, most = REPEATS[sign[0]]
        elif self.take(r"\{"):
            found = self.expect(
                r"(?=[\d,])(\d{0,2})\s*(,?)\s*(\d{0,2})\s*\}", "counts below 100, as in {0,2}"
            )
            least = int(found[1] or 0)
            most = int(found[3]) if found[3] else None if found[2] else least
            if found[3] and not found[2]:
                raise self.error("expected counts below 100, as in {0,2}", found.start())
        else:
            return (step,)
        if most is None:
            if not isinstance(step, Token):
                raise self.error("only a single word repeats without limit; give one, as in {0,3}", start)
            return (step,) * least + (Run(step.condition),)
        if most < least:
            raise self.error("the smaller count comes first", start)
        return (step,) * least + (Choice(((step,), ())),) * (most - least)

    def token(self, depth: int) -> Condition | None:
        if self.take(r"!(?=\s*\[)"):
            return Not(self.token(depth) or AllOf(()))
        if self.take(r"\[\s*\]"):
            return AllOf(())
        if self.take(r"\["):
            condition = self.any_of(depth)
            self.expect(r"\]", "&, | or ]")
            return condition
        if self.take(r"""(?=["'“”])"""):
            return self.value_test("form", self.at)
        return None

    def any_of(self, depth: int) -> Condition:
        parts = [self.all_of(depth)]
        while self.take(r"\|"):
            parts.append(self.all_of(depth))
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))

    def all_of(self, depth: int) -> Condition:
        parts = [self.condition(depth)]
        while self.take("&"):
            parts.append(self.condition(depth))
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    def condition(self, depth: int) -> Condition:
        negated = bool(self.take("!"))
        if self.open_parenthesis(depth):
            condition = self.any_of(depth + 1)
            self.expect(r"\)", "&, | or )")
        else:
            name = self.expect(NAME, "an attribute, such as lemma, upos or Number")
            operator = self.expect("!?==?", "= or !=")[0]
            negated ^= operator.startswith("!")
            condition = self.test(name[0], name.start(), literal=operator.endswith("=="))
        return Not(condition) if negated else condition

    def test(self, name: str, position: int, literal: bool) -> Condition:
        relation, _, rest = name.partition(".")
        if relation == "base" and rest:
            return Derived(rest.upper(), self.endings())
        if relation in ("head", "child") and rest:
            return Related(relation, self.value_test(rest, position, literal))
        return self.value_test(name, position, literal)

    def attribute(self, name: str, position: int) -> str:
        if name.lower() in ATTRIBUTES:
            return ATTRIBUTES[name.lower()]
        if UD_FEATURE.fullmatch(name):
            return name
        near = difflib.get_close_matches(name, [*ATTRIBUTES, "Number", "Gender", "Case", "Definite"], 1)
        hint = f"did you mean {near[0]}?" if near else "use form, lemma, upos, xpos, deprel or a UD feature"
        raise self.error(f"there is no attribute {name}; {hint}", position)

    def string(self) -> tuple[str, int]:
        found = self.expect(STRING, "a value between a pair of quotes")
        return found[1] or found[2] or found[3] or "", found.start() + 1

    def value_test(self, name: str, name_position: int, literal: bool = False) -> Test:
        """Read a value with its flags: c ignores case, d accents, and l takes it letter for letter."""
        attribute = self.attribute(name, name_position)
        text, position = self.string()
        flags = found[0] if (found := self.take("%[cdl]+")) else ""
        if literal or "l" in flags:
            text = re.sub(r"[\\.^$|?*+()\[\]{}]", r"\\\g<0>", re.sub(r"\\([\\\"'])", r"\1", text))
        expression = "(?i)" * ("c" in flags) + for_any_alphabet(
            without_accents(text) if "d" in flags else text
        )
        if fault := fault_in(expression):
            raise self.error(f"not a usable regular expression ({fault[:100]})", position)
        return Test(attribute, expression, name.lower() in LOWERED, "d" in flags)

    def endings(self) -> tuple[tuple[str, str], ...]:
        text, position = self.string()
        changes = [change.partition(">") for change in text.split("|")]
        if not all(arrow for _, arrow, _ in changes):
            raise self.error('expected changes of ending, as in "ción>r|miento>r"', position)
        return tuple((ending.strip(), base.strip()) for ending, _, base in changes)
