"""Everything about a noun that reviewed entries can attach a weight to.

Each block of columns is multiplied by the prior standard deviation of its weights, so that one
standard normal prior serves them all.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from typology.classifier.signatures import Floats, Signatures
from typology.passages import Positions
from typology.words import NOUN, Vocabulary

OTHER_EVIDENCE = ("ending", "beginning", "related words", "neighbouring words", "frequency", "cues together")
# The source of the column that lets reviewed entries correct the shares of the types.
SHARES = -1

LONGEST_ENDING = 5
LONGEST_BEGINNING = 6
LONGEST_SUFFIX = 7
SHORTEST_STEM = 4
# How many letters a base of each word class may lose before a suffix is added to it.
BASE_ENDINGS = {"VERB": 2, "ADJ": 2, NOUN: 1}
LOOK_ALIKES = ("VERB", "ADJ", "PROPN")
NOUNS_FOR_A_CONTEXT = 5
FEATURES_COMBINED = 3


@dataclass(frozen=True)
class Traits:
    """`sources` gives each column's cue number, or its kind of OTHER_EVIDENCE numbered on from the cues."""

    values: sparse.csr_array
    sources: Positions


def describe(signatures: Signatures, evidence: Floats, weights: Floats, reviewed: Positions) -> Traits:
    """Describe every noun. Only what several of the `reviewed` rows share gets a column."""
    lemmas = [lemma.lower() for lemma in signatures.lemmas]
    occurrences = signatures.occurrences[:, None]
    lexical = signatures.lexical
    cues = np.arange(len(lexical))
    ending, beginning, related, neighbours, frequency, together = np.arange(len(OTHER_EVIDENCE)) + len(cues)

    endings = [[lemma[-size:] for size in range(1, min(LONGEST_ENDING + 1, len(lemma)))] for lemma in lemmas]
    beginnings = [
        [lemma[:size] for size in range(2, min(LONGEST_BEGINNING + 1, len(lemma)))] for lemma in lemmas
    ]
    derivations, relatives = _related_words(lemmas, signatures.vocabulary)
    relatives[:, :-1] /= np.log(3 + occurrences)
    shared = np.flatnonzero((signatures.contexts[reviewed] > 0).sum(axis=0) >= NOUNS_FOR_A_CONTEXT)
    contexts = sparse.csr_array(signatures.contexts[:, shared] / (occurrences + 1)).sqrt()

    blocks = [
        (SHARES, 1.0, np.ones_like(occurrences)),
        (cues, np.where(lexical, 0.3, 0.07), evidence),
        (cues[~lexical], 0.4, np.sqrt(signatures.fired[:, ~lexical] / (occurrences + 1))),
        (ending, 0.2, _indicators(endings, reviewed)),
        (beginning, 0.15, _indicators(beginnings, reviewed)),
        (related, 0.2, _indicators(derivations, reviewed)),
        (related, 0.4, relatives),
        (neighbours, 0.3, contexts),
        (frequency, 0.3, np.hstack([np.log1p(occurrences) / 2, occurrences == 0])),
        (together, 0.3, _combinations(evidence, weights, signatures)),
    ]
    return Traits(
        sparse.hstack([sparse.csr_array(block * deviation) for _, deviation, block in blocks], format="csr"),
        np.concatenate([np.full(block.shape[1], source, np.intp) for source, _, block in blocks]),
    )


def _indicators(names: Sequence[Sequence[str]], reviewed: Positions) -> sparse.csr_array:
    times = Counter(name for row in reviewed.tolist() for name in names[row])
    columns = {name: column for column, name in enumerate(name for name in times if times[name] > 1)}
    rows = [[columns[name] for name in row if name in columns] for row in names]
    indices = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(indices)), indices, starts), shape=(len(names), len(columns)))


def _combinations(evidence: Floats, weights: Floats, signatures: Signatures) -> Floats:
    """Products of what contexts and the lemma say of the best-cued features: plural *and* bare means both."""
    main = weights[:, np.argsort(-np.abs(weights).sum(axis=0), kind="stable")[:FEATURES_COMBINED]]
    lexical = signatures.lexical[:, None]
    leanings = np.hstack([np.tanh(evidence @ (main * ~lexical) / 10), evidence @ (main * lexical) / 4])
    first, second = np.triu_indices(leanings.shape[1])
    return np.asarray(leanings[:, first] * leanings[:, second] * np.where(first == second, 1, np.sqrt(2)))


def _related_words(lemmas: Sequence[str], vocabulary: Vocabulary) -> tuple[list[list[str]], Floats]:
    """How each lemma may derive from other words of the corpus, and how common its relatives are."""
    bases = {upos: _by_stem(vocabulary.get(upos, {}), most) for upos, most in BASE_ENDINGS.items()}
    derivations: list[list[str]] = []
    counts = []
    for lemma in lemmas:
        derivations.append([])
        verb = ""
        for upos, by_stem in bases.items():
            for stem in _stems(lemma):
                base = by_stem.get(stem)
                if base and (upos != NOUN or len(base) < len(lemma) - 1):
                    suffix = f"{upos} {lemma[len(stem) :]}"
                    derivations[-1] += [upos, suffix, f"{suffix}>{base[len(stem) :]}"]
                    verb = base if upos == "VERB" else verb
                    break
        relatives = [*((upos, lemma) for upos in LOOK_ALIKES), ("VERB", verb)]
        counts.append([vocabulary.get(upos, {}).get(word, 0) for upos, word in relatives])
    sizes = np.log1p(np.array(counts, float).reshape(len(lemmas), len(LOOK_ALIKES) + 1))
    sizes[:, -1] /= 3
    return derivations, sizes


def _by_stem(counts: Mapping[str, int], most_lost: int) -> dict[str, str]:
    """For each stem, the commonest word that has it."""
    rarest_first = sorted(counts, key=lambda word: (counts[word], word))
    return {word[: len(word) - lost]: word for word in rarest_first for lost in range(most_lost + 1)}


def _stems(lemma: str) -> Iterator[str]:
    shortest = max(len(lemma) - LONGEST_SUFFIX, min(SHORTEST_STEM, len(lemma) - 1), SHORTEST_STEM - 1)
    return (lemma[:size] for size in range(len(lemma), shortest - 1, -1))
