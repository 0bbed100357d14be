"""How much a noun's count of each cue tells, given how often the cue fires with nouns at large.

Rates differ between nouns of one type too, so every likelihood here is beta-binomial. The first
plural tells much and the hundredth little, and a cue that fails to fire tells only once it has had
many chances.
"""

import numpy as np
from scipy import special

from typology.classifier.signatures import Floats, Signatures
from typology.passages import Mask

# A bound preposition follows its noun about one time in four, with a wide spread.
BOUND_RATE, BOUND_CONCENTRATION = 0.25, 6
# Idioms and adjuncts can mimic a bound preposition however large the corpus is.
MOST_PREPOSITION_EVIDENCE = 5


def cue_evidence(signatures: Signatures) -> Floats:
    """For a cue in context, half the log Bayes factor between rates one logit above and below the usual.

    A cue on the lemma counts once, however often the noun occurs.
    """
    usual = signatures.usual_rates
    concentration = 1 / np.sqrt(np.minimum(usual, 1 - usual))
    above, below = (special.expit(special.logit(usual) + side) for side in (1, -1))
    evidence = _log_likelihood(signatures, slice(None), above, concentration)
    evidence -= _log_likelihood(signatures, slice(None), below, concentration)
    evidence /= 2
    if signatures.prepositional.any():
        # One preposition is enough, so they are weighed together and the likeliest takes the credit.
        each = preposition_evidence(signatures)
        pooled = np.tanh(special.logsumexp(each, axis=1, keepdims=True) / MOST_PREPOSITION_EVIDENCE)
        likeliest = np.arange(each.shape[1]) == each.argmax(axis=1, keepdims=True)
        evidence[:, signatures.prepositional] = likeliest * pooled * MOST_PREPOSITION_EVIDENCE
    # A cue that fires nowhere, such as one on dependencies in unparsed text, says nothing.
    evidence[:, ~signatures.fired.any(axis=0)] = 0
    evidence[:, signatures.lexical] = signatures.lemma_cues[:, signatures.lexical]
    return evidence


def preposition_evidence(signatures: Signatures) -> Floats:
    """For each cue that names a preposition, the log odds that it is the noun's own against none being so."""
    cues = signatures.prepositional
    usual = signatures.usual_rates[cues]
    bound = _log_likelihood(signatures, cues, np.array(BOUND_RATE), np.array(BOUND_CONCENTRATION))
    # Common prepositions are bound more often, but not in proportion.
    prior = np.log(np.sqrt(usual) / np.sqrt(usual).sum())
    return np.asarray(prior + bound - _log_likelihood(signatures, cues, usual, 1 / usual))


def _log_likelihood(
    signatures: Signatures, cues: Mask | slice, rate: Floats, concentration: Floats
) -> Floats:
    fired = signatures.fired[:, cues]
    missed = signatures.occurrences[:, None] - fired
    hits, misses = rate * concentration, (1 - rate) * concentration
    return np.asarray(special.betaln(fired + hits, missed + misses) - special.betaln(hits, misses))
