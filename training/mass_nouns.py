"""A noun gets no forms proposed that its type lacks: a mass noun, no plural."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from lexicon.bulk import chunks
from lexicon.changes import Writes, settle
from lexicon.models import PENDING, Entry, Language, Lexeme
from paradigms.dataset import find_lacking
from paradigms.models import FormSuggestion
from typology.models import TypeRow


def lacking(language: Language, lexemes: QuerySet[Any] | None = None) -> dict[int, frozenset[str]]:
    """By lexeme, the cell features that every one of its entries lacks."""
    rows = language.noun_types.values_list("name", "lacks")
    of_type = {name.lower(): frozenset(map(str.upper, lacks)) for name, lacks in rows if lacks}
    among: Any = language.entries.filter(type__in=of_type).values("lexeme") if lexemes is None else lexemes
    found: dict[int, frozenset[str]] = {}
    for lexeme, name in (
        Entry.objects.filter(lexeme__in=among).values_list("lexeme", "type") if of_type else ()
    ):
        lacks = of_type.get(name, frozenset())
        found[lexeme] = found.get(lexeme, lacks) & lacks
    return {lexeme: lacks for lexeme, lacks in found.items() if lacks}


@receiver(find_lacking)
def name_lacking(language: Language, lexeme: Lexeme | None, **signal: Any) -> dict[int, frozenset[str]]:
    return lacking(language, Lexeme.objects.filter(pk=lexeme.pk) if lexeme else None)


@receiver(settle)
def settle_lacking(writes: Writes, **signal: Any) -> None:
    if row := writes.rows(TypeRow).first():
        _settle(writes.language, None, row.changed_in_id)
    if Entry in writes.models:
        _settle(writes.language, writes.rows(Entry), writes.changes[-1].pk)


def _settle(language: Language, entries: QuerySet[Any] | None, cause: int) -> None:
    """Settle for the lexemes of these entries, each by its entry's change, or else for all by `cause`."""
    causes = {} if entries is None else dict(entries.values_list("lexeme", "changed_in"))
    groups = defaultdict(list)
    for lexeme, lacks in lacking(language, None if entries is None else entries.values("lexeme")).items():
        groups[lacks, causes.get(lexeme, cause)].append(lexeme)
    cells = list(language.cells.all()) if groups else []
    for (lacks, change), lexemes in groups.items():
        absent = [cell for cell in cells if cell.features & lacks]
        for chunk in chunks(lexemes):
            FormSuggestion.objects.filter(PENDING, lexeme__in=chunk, cell__in=absent).update(
                settled_in=change
            )
