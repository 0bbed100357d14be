"""Parts of speech, under their UniMorph labels. A lexeme whose part of speech is unknown has ""."""

import re
from collections.abc import Iterable
from functools import lru_cache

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


# The tags under which a corpus may have a lexeme of each part of speech.
UD_TAGS = {pos: [tag for tag, own in FROM_UD.items() if own == pos] or [pos] for pos in NAMES} | {
    "ART": ["DET"],
    "CLF": ["NOUN", "PART"],
    "COMP": ["SCONJ"],
    "CONJ": ["CCONJ", "SCONJ", "CONJ"],
}
_SPELLINGS = FROM_UD | {name.upper(): label for label, name in NAMES.items()} | {n: n for n in (*NAMES, "")}


# As dictionaries and tagsets write them.
_OTHER_NAMES = {
    "N": "SUBST SUBSTANTIVE NN NM NF NMF",
    "V": "VB VT VI VTR VINTR VR",
    "ADJ": "A",
    "PROPN": "NAME NPR NPROP PN",
    "PRO": "PRON",
    "CLF": "CLASS",
    "ADP": "PREP PREPOSITION POSTP POSTPOSITION",
    "COMP": "COMPLEMENTISER",
    "CONJ": "CCONJ SCONJ CONNECTIVE",
    "NUM": "NUMBER CARDINAL",
    "PART": "PTCL PRT",
    "INTJ": "INTERJ INT EXCL EXCLAMATION",
}
_SPELLINGS |= {name: pos for pos, names in _OTHER_NAMES.items() for name in names.split()}
_SPELLINGS |= {f"{name.upper()}S": label for label, name in NAMES.items()}
_SPELLINGS |= {"PROPER NOUN": "PROPN", "N PR": "PROPN", "AUXILIARY VERB": "AUX"}
# Words that say more of a class, and leave it the same.
_QUALIFIERS = frozenset(
    word
    for words in (
        "TRANSITIVE INTRANSITIVE DITRANSITIVE REFLEXIVE STATIVE IRREGULAR MAIN PLAIN",
        "TR INTR TRANS INTRANS REFL T I",
        "MASCULINE FEMININE NEUTER MASC FEM NEUT M F PLURAL PL SG COMMON COUNT COUNTABLE MASS UNCOUNTABLE",
        "PERSONAL POSSESSIVE DEMONSTRATIVE RELATIVE INTERROGATIVE DEFINITE INDEFINITE",
        "COORDINATING SUBORDINATING",
    )
    for word in words.split()
)


@lru_cache(1024)
def known_pos(text: str) -> str | None:
    """The part of speech that a label names: `n`, `Noun` and `n.f.` all give N."""
    words = re.findall(r"[^\s._,()-]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text).upper())
    if text.strip() and not words:
        return None
    essential = " ".join(word for word in words if word not in _QUALIFIERS) or "?"
    return _SPELLINGS.get(" ".join(words), _SPELLINGS.get(essential))


def clean_pos(text: str) -> str:
    """A typed part of speech as it is stored."""
    pos = known_pos(text)
    if pos is None:
        raise Refusal(f"{quoted(text.strip())} is not a part of speech. Use one of {', '.join(NAMES)}.")
    return pos


def among(features: Iterable[str]) -> str:
    """The part of speech that upper-case features name: `V.PTCP;PST` is a cell of a verb."""
    named = {"V" if feature.startswith("V.") else feature for feature in features}
    # In the order of NAMES, because a label such as PART or COMP may also be a noun's case or a degree.
    return next((label for label in NAMES if label in named), "")


def read_labels(pairs: Iterable[str]) -> dict[str, str]:
    """Read what a file's own labels stand for, each given as in `ideo=ADV`."""
    labels = {}
    for pair in pairs:
        label, sign, pos = pair.rpartition("=")
        if not sign:
            raise Refusal(f"Give a label with what it stands for, as in ideo=ADV, and not {quoted(pair)}.")
        labels[label] = clean_pos(pos)
    return labels
