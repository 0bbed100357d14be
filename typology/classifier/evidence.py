"""How much a noun's count of each cue tells, given how often the cue fires with nouns at large."""

import numpy as np
from scipy import special

from typology.classifier.signatures import Floats, Signatures


def cue_evidence(signatures: Signatures) -> Floats:
    """Half the log Bayes factor between a rate one logit above the usual, and one logit below.

    Rates also differ between nouns of one type, so the likelihood is beta-binomial. The first
    plural tells much, the hundredth little, and a cue that fails to fire tells only once it has
    had many chances. A cue on the lemma counts once, however often the noun occurs.
    """
    fired = signatures.fired
    missed = signatures.occurrences[:, None] - fired
    usual = signatures.usual_rates
    concentration = 1 / np.sqrt(np.minimum(usual, 1 - usual))
    evidence = np.zeros(fired.shape)
    for side in (1, -1):
        rate = special.expit(special.logit(usual) + side)
        hits, misses = rate * concentration, (1 - rate) * concentration
        evidence += side / 2 * (special.betaln(fired + hits, missed + misses) - special.betaln(hits, misses))
    # A cue that fires nowhere, such as one on dependencies in unparsed text, says nothing.
    evidence[:, ~fired.any(axis=0)] = 0
    evidence[:, signatures.lexical] = signatures.lemma_cues[:, signatures.lexical]
    return evidence
