from typology.models.corpora import Corpus, Occurrences, StoredPassage
from typology.models.profiles import CueRow, FeatureRow, TypeRow
from typology.models.proposals import Contradiction, NounProposal, TypeSuggestion

__all__ = [
    "Contradiction",
    "Corpus",
    "CueRow",
    "FeatureRow",
    "NounProposal",
    "Occurrences",
    "StoredPassage",
    "TypeRow",
    "TypeSuggestion",
]
