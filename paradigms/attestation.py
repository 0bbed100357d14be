"""What the corpora say about a lexeme's cells. It is evidence only, and never becomes a stored form."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from django.db.models import Sum

from lexicon.bulk import chunks
from lexicon.models import Language, WordCount
from paradigms.features import fits
from paradigms.filler.data import Cell as Features

# How much likelier a right form is than a wrong one to be in the corpus, tagged as just that cell.
SIGHTING_ODDS = 30


class Sighting(NamedTuple):
    form: str
    cells: frozenset[Features]  # All that its tags allow.
    tokens: int


@cache
def _fitting(ud_features: str, cells: frozenset[Features]) -> frozenset[Features]:
    return frozenset(cell for cell in cells if fits(ud_features, cell))


def sightings(
    language: Language, lemmas: Iterable[str], cells: Mapping[str, Collection[Features]]
) -> dict[tuple[str, str], list[Sighting]]:
    """By lemma and part of speech, given the cells of each part of speech."""
    inventory = {pos: frozenset(features) for pos, features in cells.items()}
    found = defaultdict(list)
    for chunk in chunks(set(lemmas)):
        rows = WordCount.objects.filter(language=language, lemma__in=chunk, pos__in=inventory)
        for lemma, pos, form, tags, tokens in rows.values_list("lemma", "pos", "form", "features").annotate(
            tokens=Sum("count")
        ):
            found[lemma, pos].append(Sighting(form, _fitting(tags, inventory[pos]), tokens))
    return found


def support(seen: Iterable[Sighting], cell: Features, form: str) -> tuple[int, float]:
    """How often the corpora have this form for this cell, and the odds that gives it.

    Tags that allow many cells say little, since a wrong guess is often another cell's form.
    """
    lower = form.lower()
    matches = [sighting for sighting in seen if sighting.form == lower and cell in sighting.cells]
    if not matches:
        return 0, 1.0
    return sum(match.tokens for match in matches), 1 + SIGHTING_ODDS / min(len(m.cells) for m in matches)


def attested_cells(
    seen: Iterable[Sighting], table: Mapping[Features, Collection[str]]
) -> dict[Features, Counter[str]]:
    """The corpus forms of each cell, with counts, given the forms that are stored or suggested.

    A token attests each cell that its tags allow and that has its form, or else the only cell they allow.
    """
    lowered = {cell: {form.lower() for form in forms} for cell, forms in table.items()}
    attested: dict[Features, Counter[str]] = defaultdict(Counter)
    for form, cells, tokens in seen:
        agreeing = [cell for cell in cells if form in lowered.get(cell, ())]
        for cell in agreeing or (cells if len(cells) == 1 else ()):
            attested[cell][form] += tokens
    return attested
