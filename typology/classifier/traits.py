"""Everything about a noun that reviewed entries can attach a weight to.

Each block of columns is multiplied by the prior standard deviation of its weights, so that one
standard normal prior serves them all.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from sys import intern
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from typology.classifier.signatures import Floats, Signatures
from typology.passages import Positions
from typology.words import NOUN, Vocabulary

OTHER_EVIDENCE = (
    "ending",
    "beginning",
    "related words",
    "neighbouring words",
    "frequency",
    "nouns with like cues",
)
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
LANDMARKS, LIKENESS_COLUMNS = 300, 100
NARROWEST_KERNEL = 0.1


class _Block(NamedTuple):
    """`sources` gives each column's cue number, or its kind of OTHER_EVIDENCE numbered on from the cues."""

    values: Floats | sparse.csr_array
    sources: Positions
    deviations: Floats
    means: Floats


class Traits:
    """A description of every noun, in which only what several `reviewed` rows share has a column.

    `scores` are the log probabilities of the types that the profile alone gives.
    """

    def __init__(self, signatures: Signatures, evidence: Floats, scores: Floats, reviewed: Positions) -> None:
        lemmas = [lemma.lower() for lemma in signatures.lemmas]
        occurrences, lexical = signatures.occurrences[:, None], signatures.lexical
        cues = np.arange(len(lexical))
        ending, beginning, related, neighbours, frequency, alike = (
            len(cues) + number for number in range(len(OTHER_EVIDENCE))
        )

        def block(source: int | Positions, deviation: float | Floats, values: Any) -> _Block:
            sources = np.full(values.shape[1], source, np.intp)
            # Kinds of evidence other than cues are measured from the typical noun.
            means = (signatures.say @ values) / (signatures.say.sum() or 1) * (sources >= len(cues))
            return _Block(values, sources, np.full(len(sources), deviation), means)

        derivations, relatives = _related_words(lemmas, signatures.vocabulary)
        relatives[:, :-1] /= np.log(3 + occurrences)
        shared = np.flatnonzero((signatures.contexts[reviewed] > 0).sum(axis=0) >= NOUNS_FOR_A_CONTEXT)
        measured = [
            block(cues, np.where(lexical, 0.3, 0.07), evidence),
            block(cues[~lexical], 0.4, np.sqrt(signatures.fired[:, ~lexical] / (occurrences + 1))),
            block(frequency, 0.3, np.hstack([np.log1p(occurrences) / 2, occurrences == 0])),
        ]
        leanings = 0.15 * (scores - scores.mean(axis=1, keepdims=True))
        points = np.hstack([leanings, *(part.values * part.deviations for part in measured)])
        self._blocks = [
            *measured,
            block(SHARES, 0.5, np.ones_like(occurrences)),
            block(ending, 0.2, _indicators(_endings, lemmas, reviewed)),
            block(beginning, 0.15, _indicators(_beginnings, lemmas, reviewed)),
            block(related, 0.25, _indicators(derivations.__getitem__, lemmas, reviewed)),
            block(related, 0.5, relatives),
            block(
                neighbours, 0.22, sparse.csr_array(signatures.contexts[:, shared] / (occurrences + 1)).sqrt()
            ),
            block(alike, 1, _likeness(points, reviewed)),
        ]
        self.means = np.concatenate([part.means * part.deviations for part in self._blocks])

    def of(self, rows: Positions) -> sparse.csr_array:
        """Some nouns' values, from which `means` is still to be taken."""
        parts = [sparse.csr_array(part.values[rows] * part.deviations) for part in self._blocks]
        return sparse.hstack(parts, format="csr")

    def effect(self, weights: Floats, rows: Positions | slice, source: int | None = None) -> Floats:
        """What the traits add to each type's score: all of them, or those from one source."""
        total = np.zeros((1, weights.shape[1]))
        for part in self._blocks:
            own, weights = np.split(weights, [len(part.sources)])
            chosen = np.flatnonzero(part.sources == (part.sources if source is None else source))
            if len(chosen):
                scaled = own[chosen] * part.deviations[chosen, None]
                total = total + part.values[rows][:, chosen] @ scaled - part.means[chosen] @ scaled
        return total


def _endings(lemma: str) -> list[str]:
    return [lemma[-size:] for size in range(1, min(LONGEST_ENDING + 1, len(lemma)))]


def _beginnings(lemma: str) -> list[str]:
    return [lemma[:size] for size in range(2, min(LONGEST_BEGINNING + 1, len(lemma)))]


def _indicators(
    names: Callable[[str], list[str]], lemmas: Sequence[str], reviewed: Positions
) -> sparse.csr_array:
    times = Counter(name for row in reviewed.tolist() for name in names(lemmas[row]))
    columns = {name: column for column, name in enumerate(name for name in times if times[name] > 1)}
    rows = [[columns[name] for name in names(lemma) if name in columns] for lemma in lemmas]
    indices = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(indices)), indices, starts), shape=(len(lemmas), len(columns)))


def _likeness(points: Floats, reviewed: Positions) -> Floats:
    """How near each noun's cues are to those of reviewed nouns: Nyström's features for a Gaussian kernel.

    Cues do not simply add up. A noun that is often plural *and* often bare is both count and mass.
    """
    landmarks = points[np.random.default_rng(0).permutation(reviewed)[:LANDMARKS]]

    def distances(some: Floats) -> Floats:
        return np.asarray(
            (some**2).sum(axis=1)[:, None] + (landmarks**2).sum(axis=1) - 2 * some @ landmarks.T
        )

    width = max(float(np.median(distances(landmarks))) / 2, NARROWEST_KERNEL)
    sizes, directions = np.linalg.eigh(np.exp(-distances(landmarks) / width))
    kept = np.flatnonzero(sizes > 1e-6)[-LIKENESS_COLUMNS:]
    projection = directions[:, kept] / np.sqrt(sizes[kept])
    pieces = np.array_split(points, len(points) // 2000 + 1)
    return np.vstack([np.exp(-distances(piece) / width) @ projection for piece in pieces])


def _related_words(lemmas: Sequence[str], vocabulary: Vocabulary) -> tuple[dict[str, list[str]], Floats]:
    """How each lemma may derive from other words of the corpus, and how common its relatives are."""
    bases = {upos: _by_stem(vocabulary.get(upos, {}), most) for upos, most in BASE_ENDINGS.items()}
    derivations: dict[str, list[str]] = {}
    counts = []
    for lemma in lemmas:
        derivations[lemma] = []
        verb = ""
        for upos, by_stem in bases.items():
            for stem in _stems(lemma):
                base = by_stem.get(stem)
                if base and (upos != NOUN or len(base) < len(lemma) - 1):
                    suffix = f"{upos} {lemma[len(stem) :]}"
                    derivations[lemma] += map(intern, [upos, suffix, f"{suffix}>{base[len(stem) :]}"])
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
