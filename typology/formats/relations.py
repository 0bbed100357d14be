"""Turning the dependencies of spaCy's English pipelines, and of UD's first version, into today's UD."""

from typology.words import Word

_RENAMED = {
    "dobj": "obj",
    "dative": "iobj",
    "poss": "nmod:poss",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "relcl": "acl:relcl",
    "prt": "compound:prt",
    "predet": "det:predet",
    "preconj": "cc:preconj",
    "npadvmod": "obl:npmod",
    "neg": "advmod",
    "intj": "discourse",
    "oprd": "xcomp",
    "quantmod": "advmod",
}
_COMPLEMENTS = ("pobj", "pcomp")
_PREDICATES = ("attr", "acomp")
_FOREIGN = frozenset([*_RENAMED, *_COMPLEMENTS, *_PREDICATES, "prep", "agent"])


def as_universal(words: list[Word]) -> list[Word]:
    """In UD a noun heads its preposition, and a predicate heads its copula."""
    if _FOREIGN.isdisjoint([word.deprel for word in words]):
        return words
    heads, labels = [word.head for word in words], [word.deprel for word in words]
    for own, word in enumerate(words):
        above = heads[own] - 1
        if above < 0:
            continue
        if word.deprel in _COMPLEMENTS and labels[above] != "case":
            governor = words[heads[above] - 1].upos if heads[above] else ""
            nominal = governor in ("NOUN", "PROPN", "PRON", "NUM")
            clausal = word.deprel == "pcomp"
            label = ("acl" if nominal else "advcl") if clausal else "nmod" if nominal else "obl"
            heads[own], labels[own] = heads[above], "obl:agent" if labels[above] == "agent" else label
            heads[above], labels[above] = own + 1, "mark" if clausal else "case"
        elif word.deprel in _PREDICATES and words[above].upos == "AUX" and labels[above] != "cop":
            outer = heads[above]
            heads = [own + 1 if head == above + 1 else head for head in heads]
            heads[own], labels[own] = outer, labels[above]
            heads[above], labels[above] = own + 1, "cop"
    names = _RENAMED | {"prep": "case", "agent": "case"} | dict.fromkeys(_PREDICATES, "xcomp")
    return [
        word._replace(head=head, deprel=names.get(label, label))
        for word, head, label in zip(words, heads, labels, strict=True)
    ]
