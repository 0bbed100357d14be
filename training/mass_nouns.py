"""A noun gets no forms proposed that its type lacks: a mass noun, no plural."""

from typing import Any

from django.dispatch import receiver

from lexicon.changes import Writes, settle
from lexicon.models import Entry, Language
from paradigms.dataset import find_lacking
from paradigms.settling import settle_suggestions
from typology.models import TypeRow


def lacking(language: Language, lexemes: list[int] | None = None) -> dict[int, frozenset[str]]:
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
def name_lacking(language: Language, lexemes: list[int] | None, **signal: Any) -> dict[int, frozenset[str]]:
    return lacking(language, lexemes)


@receiver(settle)
def settle_lacking(writes: Writes, **signal: Any) -> None:
    if types := {name.lower() for name in writes.values(TypeRow, "name")}:
        nouns = writes.language.entries.filter(type__in=types).values_list("lexeme", flat=True)
        settle_suggestions(writes.language, set(nouns), writes.cause)
