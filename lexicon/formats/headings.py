"""The headings of a sheet: their plain names, and headers that take two rows."""

from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

# Stands between the two parts of a heading that took two rows.
GROUPED = " › "
GLOSSES = (
    "gloss",
    "glosses",
    "meaning",
    "meanings",
    "translation",
    "translations",
    "definition",
    "definitions",
)
NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
# What else a dictionary says of a word.
DETAILS = (
    *(
        "example",
        "examples",
        "example sentence",
        "example translation",
        "source",
        "etymology",
        "pronunciation",
    ),
    *("ipa", "gender", "class", "frequency", "dialect", "usage", "domain", "synonyms", "english"),
)
_NEVER_GROUPED = ("", "lemma", "pos", "homograph", "id", *GLOSSES, *NOTES)
_SYNONYMS = {
    "lemmas": "lemma",
    "headword": "lemma",
    "citation form": "lemma",
    "dictionary form": "lemma",
    "forms": "form",
    "word form": "form",
    "wordform": "form",
    "feature": "features",
    "cell": "features",
    "tags": "features",
    "lexical type": "type",
    "part of speech": "pos",
    "word class": "pos",
}


def column_name(heading: str) -> str:
    name = " ".join(heading.lower().replace("_", " ").split()).rstrip(":*")
    return _SYNONYMS.get(name, name)


def column_names(headings: Iterable[str]) -> list[str]:
    """“Word” heads the lemmas, unless another column does."""
    names = [column_name(heading) for heading in headings]
    return names if "lemma" in names else ["lemma" if name == "word" else name for name in names]


def joined(upper: list[str], lower: list[str]) -> list[str] | None:
    """The headings, if the upper row's each span several of the lower's and so tell repeated ones apart.

    >>> joined(["lemma", "Singular", "", "Plural", ""], ["", "nom", "gen", "nom", "gen"])
    ['lemma', 'Singular › nom', 'Singular › gen', 'Plural › nom', 'Plural › gen']
    """
    names = column_names(lower)
    repeated = _repeated(names)
    headings, group, spans = [], "", False
    for above, below, name in zip_longest(upper, lower, names, fillvalue=""):
        if name in _NEVER_GROUPED:
            group = ""
        else:
            spans |= bool(group) and above in ("", group)
            group = above or group
        if name in repeated and not group:
            return None
        headings.append(f"{group}{GROUPED}{below}" if group else below or above)
    return headings if repeated and spans and not _repeated(column_names(headings)) else None


def _repeated(names: list[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if name and count > 1}
