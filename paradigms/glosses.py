"""Reading cell labels: the dimension of each feature, its place there, and its name in plain words."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from lexicon.parts_of_speech import NAMES as PARTS_OF_SPEECH
from paradigms.features import DIMENSION_OF, DIMENSIONS
from paradigms.formats.feature_sets import bracketed, top_features


class Gloss(NamedTuple):
    dimension: str
    rank: float
    name: str


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.strip().split(" ", 1) for pair in text.split(","))


_NAMES = _pairs("""
    FIN finite, NFIN infinitive, V.PTCP participle, V.CVB gerund/converb, V.MSDR verbal noun,
    ACT active, MID middle, PASS passive, IND indicative, SBJV subjunctive, COND conditional, IMP imperative,
    POT potential, OPT optative, REAL realis, IRR irrealis, PRS present, PST past, FUT future,
    IPFV imperfective, PFV perfective, PRF perfect, PROG progressive, PROSP prospective, ITER iterative,
    HAB habitual, POS affirmative, NEG negative, CMPR comparative, SPRL superlative,
    INDF indefinite, NDEF indefinite,
    DEF definite, SG singular, DU dual, PL plural, MASC masculine, FEM feminine, NEUT neuter, ANIM animate,
    INAN inanimate, INFM informal, FORM formal, NOM nominative, VOC vocative, ACC accusative, ERG ergative,
    ABS absolutive, GEN genitive, PRT partitive, DAT dative, INS instrumental, ESS essive, ABL ablative,
    ALL allative, IN+ESS inessive, IN+ABL elative, IN+ALL illative, AT+ESS adessive, AT+ABL ablative,
    AT+ALL allative, FRML essive, TRANS translative, PRIV abessive, COM comitative
""")
# Spellings of the Leipzig glossing rules and of tagsets like them.
_SYNONYMS = _pairs("""
    INF NFIN, PTCP V.PTCP, CVB V.CVB, GER V.CVB, GERUND V.CVB, CONVERB V.CVB,
    SUBJ SBJV, PRES PRS, PAST PST, IMPF IPFV, M MASC, F FEM,
    INST INS, SING SG, PLUR PL
""") | {name.upper(): feature for feature, name in reversed(_NAMES.items())}
_FURTHER = {
    "PSSD": Gloss("definiteness", 9, "possessed"),
    "NPST": Gloss("tense", 0, "non-past"),
    "MF": Gloss("gender", 9, "common"),
    "INCL": Gloss("clusivity", 0, "inclusive"),
    "EXCL": Gloss("clusivity", 1, "exclusive"),
    "LOC": Gloss("case", 50, "locative"),
    "PREP": Gloss("case", 51, "prepositional"),
}
_LETTERS = {"S": "SG", "D": "DU", "P": "PL", "I": "INCL", "E": "EXCL", "M": "MASC", "F": "FEM"}
_POSSESSOR = re.compile(r"PSS([0-4])([SDPIEMF]*)")
# Typologists' S, A and P: the only argument, the agent and the patient.
_ARGUMENT = re.compile(r"([SAP])([1-3]|SG|DU|PL|I|E)")
# Arguments in brackets. The subject's features are the verb's own.
_SUBJECTS = ("NOM", "ERG")
_OWNERS = {"PSS": "possessor", "ACC": "object"}
_OF = "\0"
_SERIES = re.compile(r"(\D+)(\d.*)")

ORDER = (*DIMENSIONS, "clusivity", "possessor", "object")


def familiar_features(heading: str) -> list[str] | None:
    """UniMorph's labels for a heading such as `1sg pres` or `Past participle`, if each word is familiar."""
    plain = re.sub(
        r"(?<=\d)(ST|ND|RD)\b|\b(PERSON|FORMS?)\b(?=.)|(?<=.)\bPERSON\b",
        "",
        heading.upper().replace("_", " "),
    )
    plain = re.sub(r"(?<=\b[1-3])[SDP]\b", lambda letter: _LETTERS[letter[0]], plain)
    words = re.findall(r"[0-4](?=[A-Z])|[^\s.,-]+", plain)
    features = [_SYNONYMS.get(word, word) for word in words]
    unfamiliar = (name for name in features if not _known(name) and name not in PARTS_OF_SPEECH)
    return features if features and not any(unfamiliar) else None


def dimension_of(feature: str) -> str | None:
    gloss = _known(feature)
    return gloss.dimension if gloss else None


def _known(feature: str) -> Gloss | None:
    feature = _SYNONYMS.get(feature, feature)
    if dimension := DIMENSION_OF.get(feature):
        return Gloss(dimension, DIMENSIONS[dimension].index(feature), _NAMES.get(feature, feature))
    return _FURTHER.get(feature)


def _gloss(written: str, has_agents: bool) -> Gloss | None:
    feature = written.upper()
    if gloss := _known(feature):
        return gloss
    if _OF in feature:
        owner, _, part = feature.partition(_OF)
        inner = _known(part) or Gloss("", 9, part)
        place = {"person": 0, "number": 1}.get(inner.dimension, 2)
        role = _OWNERS.get(owner) or _NAMES.get(owner, "object")
        rank = 100 * (owner == "DAT") + 10 * place + inner.rank
        return Gloss(
            "possessor" if owner == "PSS" else "object", rank, inner.name if place else f"{role} {inner.name}"
        )
    if "=" in written:
        dimension, _, value = written.partition("=")
        gloss = _known(value.upper())
        return Gloss(dimension.lower(), gloss.rank if gloss else 99, value)
    if "/" in feature:
        options = [gloss for part in feature.split("/") if (gloss := _known(part))]
        if len(options) > feature.count("/"):
            return options[0]._replace(name="/".join(option.name for option in options))
    if match := _POSSESSOR.fullmatch(feature):
        marks = [gloss for letter in match[2] if (gloss := _known(_LETTERS[letter]))]
        name = " ".join(["possessor", match[1], *(mark.name for mark in marks)])
        return Gloss("possessor", 10 * int(match[1]) + (marks[0].rank if marks else 0), name)
    if (match := _ARGUMENT.fullmatch(feature)) and (gloss := _known(_LETTERS.get(match[2], match[2]))):
        if match[1] == "P" and has_agents:
            place = ("person", "number", "clusivity").index(gloss.dimension)
            name = f"object {gloss.name}" if gloss.dimension == "person" else gloss.name
            return Gloss("object", 10 * place + gloss.rank, name)
        return gloss
    return None


def _flattened(feature: str) -> list[str]:
    """What is in brackets as single features, of which an object's or a possessor's name their owner."""
    name, inner = bracketed(feature)
    if not inner:
        return [part.strip() for part in feature.split(",") if part.strip()]
    parts = [part for within in inner for part in _flattened(within)]
    if name.upper() in _SUBJECTS and any(map(str.isdigit, parts)):
        return parts
    if name.upper() == "PSS" or any(map(str.isdigit, parts)):
        return [f"{name}{_OF}{part}" for part in parts if part.upper() != "PRO"]
    return [name, *parts]


def feature_name(feature: str) -> str:
    """A feature in plain words, where it has a name."""
    glosses = [_gloss(part, False) for part in _flattened(feature)]
    return " ".join(gloss.name for gloss in glosses if gloss) or feature


def _features(label: str) -> list[str]:
    features = top_features(label)
    if not any(bracketed(feature)[0].upper() in _SUBJECTS for feature in features):
        # With no agent, the absolutive is the subject.
        features = [re.sub(r"(?i)^ABS(?=\(.*\d)", "NOM", feature) for feature in features]
    parts = [part for feature in features for part in _flattened(feature)]
    # Only the first, since PART or COMP may follow as a case or a degree.
    if pos := next((part for part in parts if part.upper() in PARTS_OF_SPEECH), None):
        parts.remove(pos)
    return parts


def read_labels(labels: Collection[str]) -> dict[str, frozenset[Gloss]]:
    """The glosses of each label. Unknown features that never meet in a cell make up a dimension."""
    features = {label: _features(label) for label in labels}
    if series := _as_series(features):
        return series
    has_agents = any(part.upper() in ("A1", "A2", "A3") for parts in features.values() for part in parts)
    spellings = {part.upper(): part for label in sorted(labels) for part in features[label]}
    glosses = {feature: _gloss(written, has_agents) for feature, written in spellings.items()}
    holders: dict[str, set[str]] = defaultdict(set)
    for label, parts in features.items():
        for part in parts:
            if not glosses[part.upper()]:
                holders[part.upper()].add(label)
    dimensions: list[set[str]] = []
    for rank, feature in enumerate(sorted(holders, key=_naturally)):
        number = next((n for n, taken in enumerate(dimensions) if taken.isdisjoint(holders[feature])), None)
        if number is None:
            number = len(dimensions)
            dimensions.append(set())
        dimensions[number] |= holders[feature]
        glosses[feature] = Gloss(f"unknown {number}", rank, spellings[feature])
    return {
        label: frozenset(gloss for part in parts if (gloss := glosses[part.upper()]))
        for label, parts in features.items()
    }


def _naturally(text: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), text)


def _as_series(features: dict[str, list[str]]) -> dict[str, frozenset[Gloss]] | None:
    """Labels such as C1s, C2, P1s and P2 are a series and a person, run together."""
    if any(len(parts) != 1 for parts in features.values()):
        return None
    matches = {label: _SERIES.fullmatch(parts[0]) for label, parts in features.items()}
    split = [match.groups() for match in matches.values() if match]
    series, persons = {pair[0] for pair in split}, {pair[1] for pair in split}
    if min(len(series), len(persons)) < 2 or len(split) < 0.75 * len(series) * len(persons):
        return None
    ranks = {person: rank for rank, person in enumerate(sorted(persons, key=_naturally))}
    return {
        label: frozenset(
            [Gloss("unknown 0", 0, match[1]), Gloss("person", ranks[match[2]], match[2])]
            if match
            else [Gloss("unknown 0", 0, features[label][0])]
        )
        for label, match in matches.items()
    }
