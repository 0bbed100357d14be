"""What the lexicon says about its nouns."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from lexicon.models import Batch, Decision, Language, Origin, Verdict
from typology.profile import Profile

NOUN_POS = "N"


def of_nouns(language: Language) -> Q:
    """Selects entries. A lexicon that was imported before its profile has nouns without a part of speech."""
    listed = [name.lower() for name in language.noun_types.values_list("name", flat=True)]
    return Q(lexeme__pos=NOUN_POS) | Q(type__in=listed)


def reviewed_types(language: Language, profile: Profile) -> dict[str, list[str]]:
    """By lemma in lower case, the types that people gave. Those accepted in bulk only echo the model."""
    names = {row.name.lower(): row.name for row in profile.types}
    entries = language.entries.filter(type__in=names).exclude(origin=Origin.BULK)
    types = defaultdict(set)
    for lemma, name in entries.values_list("lexeme__lemma", "type").iterator():
        types[lemma.lower()].add(names[name])
    return {lemma: sorted(types[lemma]) for lemma in sorted(types)}


def rejections(language: Language, kind: Batch.Kind) -> QuerySet[Decision]:
    return Decision.objects.filter(batch__in=language.batches.filter(kind=kind), verdict=Verdict.REJECTED)
