"""Tagged words and sentences, as every corpus reader yields them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lexicon.formats.limits import MAX_WORD_LENGTH, word_fault

NOUN = "NOUN"
MAX_SENTENCE_WORDS = 10_000
_KINDS_OF = {"Ptan": "Plur", "Coll": "Sing"}

# For each UPOS tag, how often a corpus has each lemma, in lower case.
Vocabulary = Mapping[str, Mapping[str, int]]


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    deprel: str
    # What the text shows here, with the space after it: "del " for *de* and "" for *el*.
    surface: str
    # The head's number within the sentence, from 1. It is 0 for a root and in unparsed text.
    head: int


class Sentence(NamedTuple):
    label: str
    words: list[Word]


def headword(lemma: str) -> str:
    """The lexicon's spelling of a corpus lemma, or "" for one that is no word.

    >>> headword("fin_de_semana"), headword("_"), headword("2000")
    ('fin de semana', '', '')
    """
    if lemma.isalpha() and len(lemma) <= MAX_WORD_LENGTH:
        return lemma
    if not any(map(str.isalpha, lemma)) or word_fault("lemma", lemma):
        return ""
    # Finnish and other treebanks mark the seams of a compound.
    return " ".join(re.sub(r"(?<=[\w-])#(?=\w)", "", lemma).replace("_", " ").split())


def readings(value: str) -> set[str]:
    """All that a UD feature's value counts as: `Acc,Nom` is either, and a plurale tantum is a plural."""
    parts = value.split(",")
    return {value, *parts, *(_KINDS_OF[part] for part in parts if part in _KINDS_OF)}


def feature_value(feats: str, name: str) -> str:
    """The value of one UD feature, or "": `Plur` for `Number` in `Gender=Fem|Number=Plur`."""
    return f"|{feats}".partition(f"|{name}=")[2].partition("|")[0]
