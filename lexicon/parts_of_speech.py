"""Parts of speech, under their UniMorph labels. A lexeme whose part of speech is unknown has ""."""

from collections.abc import Iterable

from lexicon.errors import Refusal
from lexicon.formats.problems import quoted

NAMES = {
    "N": "noun",
    "V": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PROPN": "proper name",
    "PRO": "pronoun",
    "DET": "determiner",
    "ART": "article",
    "CLF": "classifier",
    "AUX": "auxiliary",
    "ADP": "adposition",
    "COMP": "complementizer",
    "CONJ": "conjunction",
    "NUM": "numeral",
    "PART": "particle",
    "INTJ": "interjection",
}

FROM_UD = {
    "NOUN": "N",
    "VERB": "V",
    "AUX": "V",
    "ADJ": "ADJ",
    "ADV": "ADV",
    "PROPN": "PROPN",
    "PRON": "PRO",
    "DET": "DET",
    "NUM": "NUM",
}


_SPELLINGS = FROM_UD | {name.upper(): label for label, name in NAMES.items()} | {n: n for n in (*NAMES, "")}


def clean_pos(text: str) -> str:
    """A typed part of speech as it is stored: `n` and `Noun` both give N."""
    pos = _SPELLINGS.get(text.strip().upper())
    if pos is None:
        raise Refusal(f"{quoted(text.strip())} is not a part of speech. Use one of {', '.join(NAMES)}.")
    return pos


def among(features: Iterable[str]) -> str:
    """The part of speech that upper-case features name: `V.PTCP;PST` is a cell of a verb."""
    named = {"V" if feature.startswith("V.") else feature for feature in features}
    # In the order of NAMES, because a label such as PART or COMP may also be a noun's case or a degree.
    return next((label for label in NAMES if label in named), "")
