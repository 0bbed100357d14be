"""Toy languages. Verbs in -ar and -er take different endings; nouns take a prefix and a particle."""

import random
from dataclasses import replace
from zlib import crc32

from paradigms.filler.data import Paradigm


def cell(features):
    return frozenset(features.split(";"))


ENDINGS = {
    "ar": {"V;1;SG": "o", "V;2;SG": "as", "V;1;PL": "amos", "V;PST": "ó"},
    "er": {"V;1;SG": "o", "V;2;SG": "es", "V;1;PL": "emos", "V;PST": "ió"},
}


def verb(lemma):
    forms = {cell(features): (lemma[:-2] + ending,) for features, ending in ENDINGS[lemma[-2:]].items()}
    return Paradigm(lemma, "V", forms, key=crc32(lemma.encode()))


def noun(lemma):
    return Paradigm(lemma, "N", {cell("N;PL"): ("wa" + lemma,), cell("N;DEF"): (lemma + " si",)})


def stems(count, seed=0):
    chance = random.Random(seed)
    syllables = [consonant + vowel for consonant in "ptkbdmnl" for vowel in "aeiou"]
    return [
        "".join(chance.sample(syllables, chance.choice((1, 2, 3)))) + chance.choice("ptkbdl")
        for _ in range(count)
    ]


def language(size=30):
    verbs = [verb(stem + ("ar", "er")[number % 2]) for number, stem in enumerate(stems(size))]
    nouns = [noun(stem + "u") for stem in stems(size // 2, seed=1)]
    return [replace(paradigm, key=key) for key, paradigm in enumerate(verbs + nouns, 1)]


def emptied(paradigm, keep=()):
    """The paradigm with all but some cells wanted."""
    kept = {cell(features) for features in keep}
    forms = {known: forms for known, forms in paradigm.forms.items() if known in kept}
    return replace(paradigm, forms=forms, wanted=tuple(c for c in paradigm.forms if c not in kept))


def best_forms(filled):
    return {known: (candidates[0].form,) for known, candidates in filled.items()}
