"""Reading a cell's label as a set of features, in which order and letter case do not matter.

UniMorph 4 writes each argument in brackets, as a set of its own. Earlier files list one after the other.

>>> sorted(feature_set("v;prs;nom(sg;1)"))
['NOM(1,SG)', 'PRS', 'V']
>>> sorted(feature_set("V;IMP;2;SG;ACC;PRO;1;PL"))
['2', 'ACC(1,PL,PRO)', 'IMP', 'SG', 'V']
"""

import re
import unicodedata
from itertools import pairwise

_AGREEMENT = {**dict.fromkeys("01234", "person"), **dict.fromkeys(("SG", "DU", "PL"), "number")}
_CASES = ("NOM", "ACC", "ERG", "ABS", "DAT", "GEN")
_BRACKETED = re.compile(r"([^()]*)\((.*)\)")


def feature_set(label: str) -> frozenset[str]:
    """The features in upper case. A bracketed one has its own in order, with commas between."""
    return frozenset(map(_in_order, top_features(unicodedata.normalize("NFC", label.upper()))))


def top_features(label: str) -> list[str]:
    """The features as they are written, with a second argument in brackets."""
    return _bracket_arguments(_split(label, ";"))


def bracketed(feature: str) -> tuple[str, list[str]]:
    """A feature's name, and the features within its brackets if it has any."""
    found = _BRACKETED.fullmatch(feature)
    return (found[1].strip(), _split(found[2], ";,")) if found else (feature, [])


def _split(text: str, separators: str) -> list[str]:
    """Split outside brackets."""
    if text.count("(") != text.count(")"):
        return [part.strip() for part in text.split(";") if part.strip()]
    parts, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character in separators and depth <= 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _in_order(feature: str) -> str:
    name, inner = bracketed(feature)
    return f"{name}({','.join(sorted(set(map(_in_order, inner))))})" if inner else feature


def _bracket_arguments(features: list[str]) -> list[str]:
    """A person or a number that comes again starts another argument. Side by side, two are a choice."""
    dimensions = [_AGREEMENT.get(feature.upper()) for feature in features]
    starts: list[int] = []
    seen: set[str] = set()
    last = 0
    for place, dimension in enumerate(dimensions):
        if dimension:
            if dimension in seen and dimensions[place - 1] != dimension:
                starts.append(last + 1)
                seen.clear()
            seen.add(dimension)
            last = place
    if not starts:
        return features
    outer = features[: starts[0]]
    for number, (start, end) in enumerate(pairwise([*starts, len(features)]), 2):
        own = features[start:end]
        case = next((it for it in own if it.upper() in _CASES), None)
        inner = [it for it in own if it.upper() in (*_AGREEMENT, "PRO")]
        outer += [it for it in own if it not in inner and it != case]
        outer.append(f"{case or f'ARG{number}'}({','.join(inner)})")
    return outer
