"""How words are stored, searched and sorted."""

import re
import unicodedata
from functools import cache

import icu
import regex

from lexicon.errors import Refusal
from lexicon.formats.letters import tidy
from lexicon.formats.limits import word_fault
from lexicon.formats.problems import quoted

SORT_KEY_BYTES = 120


class _WithoutAccents(dict[int, str]):
    """A table for str.translate that learns each character when it first meets it."""

    def __missing__(self, point: int) -> str:
        parts = unicodedata.normalize("NFD", chr(point))
        # Vowel signs of Indic scripts are marks too, but of combining class 0, and they stay.
        bare = "".join(part for part in parts if not unicodedata.combining(part))
        self[point] = unicodedata.normalize("NFC", bare)
        return self[point]


_WITHOUT_ACCENTS = _WithoutAccents()


def fold(text: str) -> str:
    """The spelling that search compares: `Canción` gives `cancion`."""
    return text.casefold().translate(_WITHOUT_ACCENTS)


def fold_words(text: str) -> str:
    """A comment as search compares it, with a space before each word: `To go, walk` gives ` to go walk`."""
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", fold(text)))


def clean_word(text: str) -> str:
    """A typed lemma or form as it is stored: NFC, trimmed, with single spaces."""
    word = " ".join(tidy(text).split())
    if not word:
        raise Refusal("A word cannot be empty.")
    if fault := word_fault("word", word):
        raise Refusal(fault[0].upper() + fault[1:])
    return word


def clean_preposition(text: str) -> str:
    """A typed preposition as it is stored, or "" for none."""
    preposition = clean_word(text).lower() if text.strip() else ""
    if preposition and not regex.fullmatch(r"[\p{L}\p{M}]+(?:[ +'’-]+[\p{L}\p{M}]+)*['’]?", preposition):
        raise Refusal(f"{quoted(preposition)} is no preposition. Type it in letters.")
    return preposition


@cache
def _collator(language_code: str) -> icu.Collator:
    try:
        return icu.Collator.createInstance(icu.Locale(language_code))
    except icu.ICUError:
        # A code that ICU cannot read, such as `oldchurchslavonic`, sorts like one that it does not know.
        return icu.Collator.createInstance(icu.Locale.getRoot())


def sort_key(language_code: str, text: str) -> str:
    """A key whose byte order is the language's dictionary order."""
    return _collator(language_code).getSortKey(text)[:SORT_KEY_BYTES].hex()
