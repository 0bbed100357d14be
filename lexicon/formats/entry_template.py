"""A profile's recipe for new entries.

    types: ["n_*"]
    pos: N
    identifier: ${lemma}_n$number
    body: |
      [ ORTH < $stem >,
        SYNSEM [ LKEYS.KEYREL.PRED "_${predicate}_n_1_rel",
                 PHON.ONSET $onset ] ]
    rules:
      onset: {of: lemma, cases: [["^[aeiou]", voc], ["", con]]}

A value is escaped for the place where it lands: inside a string, or inside an identifier.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import count
from string import Template
from typing import Any, NamedTuple

from lexicon.errors import Refusal
from lexicon.formats.limits import word_fault
from lexicon.formats.problems import InputError, quoted
from lexicon.formats.tdl import read_entry
from lexicon.formats.tdl_text import IDENTIFIER, escape, is_identifier, legalize

_WORDS = ("lemma", "predicate", "preposition", "type")
_RULE_SUBJECTS = (*_WORDS, "stem_feature")
_STRING = re.compile(r'("(?:[^"\\]|\\.)*")')


class Style(NamedTuple):
    """What a new entry takes from those of the lexicon."""

    stem_feature: str = ""
    indent: str = "  "


_USUAL_STYLE = Style()


@dataclass(frozen=True)
class Rule:
    """A placeholder whose value is that of the first pattern found in another, ignoring case."""

    of: str
    cases: tuple[tuple[re.Pattern[str], str], ...]

    @classmethod
    def from_data(cls, name: str, data: Any) -> "Rule":
        try:
            cases = tuple(
                (re.compile(pattern, re.IGNORECASE), str(value)) for pattern, value in data["cases"]
            )
            rule = cls(data.get("of", "lemma"), cases)
        except re.error as error:
            raise Refusal(
                f"The rule “{name}” has a faulty pattern, {error.pattern!r}: {error.msg}."
            ) from None
        except (KeyError, TypeError, ValueError):
            raise Refusal(f"The rule “{name}” needs “cases”, a list of [pattern, value] pairs.") from None
        if rule.of not in _RULE_SUBJECTS:
            raise Refusal(f"The rule “{name}” must be of one of: {', '.join(_RULE_SUBJECTS)}.")
        if not cases or cases[-1][0].pattern:
            raise Refusal(
                f'The last case of the rule “{name}” must have the pattern "", which fits every word.'
            )
        return rule

    def value(self, words: Mapping[str, str]) -> str:
        return next(value for pattern, value in self.cases if pattern.search(words[self.of]))


@dataclass(frozen=True)
class EntryTemplate:
    """`types` are names or patterns with `*`. `body` is what follows `identifier := type &`."""

    types: tuple[str, ...]
    identifier: str
    body: str
    pos: str = ""
    rules: Mapping[str, Rule] = field(default_factory=dict)

    @classmethod
    def from_data(cls, data: Any) -> "EntryTemplate":
        """Build a template from a profile's mapping, or refuse with the reason."""
        keys = {"name", "types", "pos", "identifier", "body", "rules"}
        if not isinstance(data, Mapping) or not {"types", "identifier", "body"} <= data.keys() <= keys:
            raise Refusal(
                "An entry template has types, identifier and body, and may have name, pos and rules."
            )
        types, rules = data["types"], data.get("rules") or {}
        if not isinstance(types, list | tuple) or not isinstance(rules, Mapping):
            raise Refusal("In an entry template, “types” is a list and “rules” is a mapping.")
        return cls(
            types=tuple(str(pattern).lower() for pattern in types),
            identifier=str(data["identifier"]).strip(),
            body=str(data["body"]).strip().removesuffix("."),
            pos=str(data.get("pos") or "").upper(),
            rules={name: Rule.from_data(name, rule) for name, rule in rules.items()},
        )

    def __post_init__(self) -> None:
        for text, extra in ((self.identifier, "number"), (self.body, "stem")):
            known = {*_WORDS, *self.rules, extra}
            if not Template(text).is_valid() or not known.issuperset(Template(text).get_identifiers()):
                names = ", ".join(f"${name}" for name in sorted(known))
                raise Refusal(
                    f"The entry template {quoted(text)} has an unknown placeholder. It may use {names}."
                )
        try:
            read_entry(self.render(next(self.identifiers("a b", "type", "to")), "a b", "type", "to"))
        except InputError as error:
            fault = error.problems[0].message
            raise Refusal(
                f"The entry template {quoted(self.body)} does not give valid TDL: {fault}"
            ) from None

    @cached_property
    def needs_preposition(self) -> bool:
        return "preposition" in Template(self.body).get_identifiers()

    def serves(self, lexical_type: str) -> bool:
        return any(fnmatchcase(lexical_type.lower(), pattern) for pattern in self.types)

    def identifiers(self, lemma: str, lexical_type: str, preposition: str = "") -> Iterator[str]:
        """Candidates without end, best first: `dog_n1`, `dog_n2`, or `temor_n`, `temor_n_2`."""
        values = self._values(lemma, lexical_type, preposition)
        template = Template(self.identifier)
        numbered = "number" in template.get_identifiers()
        for number in count(1):
            name = template.substitute(values, number=number) + (
                "" if numbered or number == 1 else f"_{number}"
            )
            yield unicodedata.normalize("NFC", legalize(name).lower())

    def render(
        self,
        identifier: str,
        lemma: str,
        lexical_type: str,
        preposition: str = "",
        style: Style = _USUAL_STYLE,
    ) -> str:
        """The entry's TDL, from its identifier to its final dot."""
        values = self._values(lemma, lexical_type, preposition, style.stem_feature)
        in_string = {name: escape(value) for name, value in values.items()} | {"stem": escape(lemma)}
        bare = {name: legalize(value) for name, value in values.items()}
        bare["stem"] = ", ".join(f'"{escape(token)}"' for token in lemma.split())
        parts = (
            Template(part).substitute(in_string if index % 2 else bare) for index, part in self._body_parts
        )
        tdl = f"{identifier} := {lexical_type} &\n{''.join(parts)}."
        return unicodedata.normalize("NFC", tdl.replace("\n", "\n" + style.indent))

    def preposition_among(self, value_types: list[str]) -> str:
        """Read the preposition back from the types in an entry: `_to_p_sel_rel` gives `to`."""
        matches = (pattern.fullmatch(name) for pattern in self._relations for name in value_types)
        return next((match[1].replace("+", " ").lower() for match in matches if match), "")

    @cached_property
    def _relations(self) -> list[re.Pattern[str]]:
        bare = Template(" ".join(_STRING.split(self.body)[::2])).safe_substitute(preposition="\0")
        names = [name for name in re.findall(IDENTIFIER, bare) if "\0" in name]
        return [re.compile(re.escape(name).replace("\0", "(.+)"), re.IGNORECASE) for name in names]

    @cached_property
    def _body_parts(self) -> list[tuple[int, str]]:
        """The body in pieces, of which the odd ones are strings."""
        return list(enumerate(_STRING.split(self.body)))

    def _values(
        self, lemma: str, lexical_type: str, preposition: str, stem_feature: str = ""
    ) -> dict[str, str]:
        if not lemma.strip():
            raise Refusal("The lemma is empty.")
        for role, word in (("lemma", lemma), ("type", lexical_type), ("preposition", preposition)):
            if fault := word_fault(role, word):
                raise Refusal(fault[0].upper() + fault[1:])
        if not is_identifier(lexical_type):
            raise Refusal(f"{quoted(lexical_type)} is not a legal type name in TDL.")
        words = {
            "lemma": lemma,
            # In a predicate, underscores part the lemma from its part of speech and sense.
            "predicate": re.sub(r"[\s_]+", "+", lemma.lower()),
            "preposition": "+".join(preposition.lower().split()),
            "type": lexical_type,
            "stem_feature": stem_feature,
        }
        return words | {name: rule.value(words) for name, rule in self.rules.items()}


def choose_template(
    templates: Iterable[EntryTemplate], lexical_type: str, preposition: str = ""
) -> EntryTemplate:
    """The first template that serves the type, passing over any that needs a preposition if there is none."""
    for template in templates:
        if template.serves(lexical_type) and (preposition or not template.needs_preposition):
            return template
    raise Refusal(f"The profile has no entry template for the type {quoted(lexical_type)}.")
