"""UniMorph's features by dimension, in the order of a grammar book, and their UD equivalents."""

from functools import cache

from paradigms.formats.feature_sets import bracketed

DIMENSIONS = {
    dimension: tuple(features.split())
    for dimension, features in {
        "finiteness": "FIN NFIN V.PTCP V.CVB V.MSDR",
        "voice": "ACT MID PASS",
        "mood": "IND SBJV COND IMP POT OPT REAL IRR",
        "tense": "PRS PST FUT",
        "aspect": "IPFV PFV PRF PROG PROSP ITER HAB",
        "polarity": "POS NEG",
        "degree": "CMPR SPRL",
        "definiteness": "INDF NDEF DEF",
        "number": "SG DU PL",
        "person": "0 1 2 3 4",
        "gender": "MASC FEM NEUT",
        "animacy": "ANIM INAN",
        "politeness": "INFM FORM",
        "case": "NOM VOC ACC ERG ABS GEN PRT DAT INS ESS ABL ALL IN+ESS IN+ABL IN+ALL AT+ESS AT+ABL AT+ALL "
        "FRML TRANS PRIV COM",
    }.items()
}
DIMENSION_OF = {feature: dimension for dimension, features in DIMENSIONS.items() for feature in features}

# Each UD value gives the UniMorph features that a cell may have for it.
_FROM_UD = {
    "VerbForm": {
        "Fin": "FIN",
        "Inf": "NFIN",
        "Part": "V.PTCP",
        "Conv": "V.CVB",
        "Ger": "V.CVB V.PTCP V.MSDR",
    },
    "Voice": {"Act": "ACT", "Mid": "MID", "Pass": "PASS"},
    "Mood": {"Ind": "IND", "Sub": "SBJV", "Cnd": "COND", "Imp": "IMP", "Pot": "POT", "Opt": "OPT"},
    "Tense": {"Pres": "PRS", "Past": "PST", "Imp": "PST IPFV", "Fut": "FUT", "Pqp": "PST PRF"},
    "Aspect": {"Imp": "IPFV", "Perf": "PFV PRF", "Prog": "PROG", "Iter": "ITER", "Hab": "HAB"},
    "Polarity": {"Pos": "POS", "Neg": "NEG"},
    "Degree": {"Cmp": "CMPR", "Sup": "SPRL"},
    "Definite": {"Ind": "INDF NDEF", "Def": "DEF"},
    "Number": {"Sing": "SG", "Coll": "SG", "Dual": "DU", "Plur": "PL", "Ptan": "PL", "Inv": "SG DU PL"},
    "Person": {person: person for person in DIMENSIONS["person"]},
    "Gender": {"Masc": "MASC", "Fem": "FEM", "Neut": "NEUT", "Com": "MASC FEM"},
    "Animacy": {"Anim": "ANIM", "Hum": "ANIM", "Nhum": "ANIM", "Inan": "INAN"},
    "Polite": {"Infm": "INFM", "Form": "FORM"},
    "Case": {
        **{name: name.upper() for name in ("Nom", "Voc", "Acc", "Erg", "Abs", "Gen", "Dat", "Ins", "Com")},
        **{"Par": "PRT", "Loc": "ESS", "Ess": "FRML ESS", "Tra": "TRANS", "Abe": "PRIV"},
        **{"Ine": "IN+ESS", "Ela": "IN+ABL", "Ill": "IN+ALL"},
        **{"Ade": "AT+ESS", "Abl": "ABL AT+ABL", "All": "ALL AT+ALL"},
    },
}


def by_dimension(features: frozenset[str]) -> dict[str, frozenset[str]]:
    dimensions = {DIMENSION_OF[feature] for feature in features if feature in DIMENSION_OF}
    return {dimension: features.intersection(DIMENSIONS[dimension]) for dimension in dimensions}


@cache
def _token_features(ud_features: str) -> dict[str, frozenset[str]]:
    features = {
        feature
        for name, _, values in (pair.partition("=") for pair in ud_features.split("|"))
        for value in values.split(",")
        for feature in _FROM_UD.get(name, {}).get(value, "").split()
    }
    token = by_dimension(frozenset(features))
    # A value that UniMorph has no name for, such as Case=Sub, is none of those that it has.
    for name in {pair.partition("=")[0] for pair in ud_features.split("|")} & _FROM_UD.keys() - {"Degree"}:
        token.setdefault(DIMENSION_OF[next(iter(_FROM_UD[name].values()))], frozenset())
    if "Degree=Pos" in ud_features:
        token["degree"] = frozenset()
    # UD marks the imperfect as a tense of its own, so a plain past is not that.
    if "PST" in features:
        token.setdefault("aspect", frozenset({"PFV"}))
    return token


@cache
def fits(ud_features: str, cell: frozenset[str]) -> bool:
    """Whether a token with these CoNLL-U features could be of this cell."""
    if "Typo=Yes" in ud_features:
        return False
    subject = [inner for name, inner in map(bracketed, cell) if name in ("NOM", "ERG")]
    token, own = _token_features(ud_features), by_dimension(cell.union(*subject))
    own.setdefault("finiteness", frozenset({"FIN"}))
    return all(token[dimension] & values for dimension, values in own.items() if dimension in token)
