"""How a language's grammar writes its entries, by its profile and by the entries that it has."""

import re
from fnmatch import fnmatchcase
from functools import cache, cached_property
from statistics import mode
from typing import cast

from django.dispatch import Signal

from lexicon.errors import Refusal
from lexicon.formats.entry_template import EntryTemplate, Style, choose_template
from lexicon.formats.problems import quoted
from lexicon.formats.tdl import TdlEntry, read_entry
from lexicon.formats.tdl_text import fold
from lexicon.lexemes import LexemeKey
from lexicon.models import Entry, Language
from lexicon.text import clean_preposition

_EXAMPLES = 20
# In MRS a predicate is _lemma_pos_sense_rel. The letter a may be an adjective or an adverb.
_PREDICATE_POS = {"n": "N", "v": "V"}

# Sent with `language`. A receiver returns the set of types that the profile lists, in lower case.
list_profile_types = Signal()


PROFILE_ADVICE = "Load a profile first: srg for Spanish, erg for English, or a file of your own."


class Conventions:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.templates = [template.plain() for template in language.templates.all()]
        self._pos_patterns = language.conventions.get("parts_of_speech") or {}
        self._serving = cache(lambda name: [template for template in self.templates if template.serves(name)])
        self.pos_of_type = cache(self._pos_of_type)
        self.doubt_about = cache(self._doubt_about)

    def template(self, lexical_type: str, preposition: str = "") -> EntryTemplate:
        if not self.templates:
            advice = "Add one under Profile." if self.profile_types else PROFILE_ADVICE
            raise Refusal(f"{self.language} has no entry templates. {advice}")
        return choose_template(self._serving(lexical_type), lexical_type, preposition)

    @cached_property
    def profile_types(self) -> set[str]:
        answers = list_profile_types.send(Entry, language=self.language)
        return {name for _, names in answers for name in cast("set[str]", names)}

    def _doubt_about(self, lexical_type: str, editing: bool) -> str:
        """Why a type may be a slip, if it may. Only the grammar can tell that of a new entry's."""
        language = self.language
        if language.grammar_types.exists():
            defined = language.grammar_types.filter(name=fold(lexical_type)).exists()
            return "" if defined else f"The grammar has no type {lexical_type}."
        used = language.entries.filter(type=lexical_type).exists() or lexical_type in self.profile_types
        return "" if used or not editing else f"No other entry has the type {lexical_type}."

    @cached_property
    def stem_feature(self) -> str:
        return self._style.stem_feature

    def takes_preposition(self, lexical_type: str) -> bool:
        return any(template.needs_preposition for template in self._serving(lexical_type))

    def normal(self, lexical_type: str, preposition: str) -> tuple[str, str]:
        """A type and its preposition as they are stored. One that the entry cannot hold is refused."""
        lexical_type, preposition = lexical_type.strip().lower(), clean_preposition(preposition)
        if preposition and not self.template(lexical_type, preposition).needs_preposition:
            raise Refusal(f"The type {quoted(lexical_type)} takes no bound preposition.")
        return lexical_type, preposition

    def render(self, identifier: str, lemma: str, lexical_type: str, preposition: str) -> str:
        template = self.template(lexical_type, preposition)
        return template.render(identifier, lemma, lexical_type, preposition, self._style)

    @cached_property
    def _style(self) -> Style:
        """Versions of one grammar differ in this, so the lexicon's first entries show which is meant."""
        examples = self.language.entries.order_by("position", "pk").values_list("tdl", flat=True)[:_EXAMPLES]
        indents = [found[1] for tdl in examples if (found := re.search(r"&[ \t]*\n([ \t]*)\[", tdl))]
        stem_feature = next(filter(None, (read_entry(tdl).stem_feature for tdl in examples)), "")
        return Style(stem_feature, mode(indents)) if indents else Style(stem_feature)

    def lexeme_of(self, entry: TdlEntry) -> LexemeKey:
        letter = entry.predicate.split("_")[2] if entry.predicate.count("_") > 2 else ""
        pos = self.pos_of_type(entry.types[0].lower()) or _PREDICATE_POS.get(letter, "")
        return LexemeKey(entry.lemma, pos)

    def preposition_of(self, entry: TdlEntry) -> str:
        found = (template.preposition_among(entry.value_types) for template in self._serving(entry.types[0]))
        return next(filter(None, found), "")

    def _pos_of_type(self, lexical_type: str) -> str:
        fits = [pattern for pattern in self._pos_patterns if fnmatchcase(lexical_type, pattern.lower())]
        if fits:
            return str(self._pos_patterns[max(sorted(fits), key=len)]).upper()
        return next((template.pos for template in self._serving(lexical_type)), "")
