"""Finding stored forms, by the rules of `lexicon.search`."""

import heapq
import re

from django.db.models import QuerySet

from lexicon.errors import Refusal
from lexicon.models import Language
from lexicon.search import Found, Spelling, page_through
from lexicon.text import sort_key
from paradigms.formats.rows import DEFECTIVE
from paradigms.models import Form

MOST_SORTED = 20_000
RARE = 20_000


def forms_spelled(language: Language, text: str, pos: str = "") -> QuerySet[Form]:
    """The analyses of one whole word."""
    rows = language.forms.filter(lexeme__pos=pos) if pos else language.forms.all()
    return _forms(rows).filter(Spelling(text).whole("text")).order_by("lexeme__sort_key", "pk")


def find_forms(language: Language, text: str, pos: str = "", after: str = "", limit: int = 50) -> Found[Form]:
    """The form as typed, then the others in dictionary order.

    Forms have no stored sort key, so more than MOST_SORTED come by their letters without accents.
    """
    spelling = Spelling(text)
    rows = _of_pos(language, pos) if pos else _forms(language.forms.all())
    if not after[:1].isdigit():
        found = list(rows.filter(spelling.matching("text")).values_list("text", "pk")[: MOST_SORTED + 1])
        if len(found) <= MOST_SORTED or after:
            return _sorted_page(language, spelling.text, found, after, limit)
    exact = rows.filter(folded=spelling.folded, text=spelling.text)
    others = rows.filter(spelling.matching("text")).exclude(folded=spelling.folded, text=spelling.text)
    return page_through([exact, others], "folded", after, limit)


def _sorted_page(
    language: Language, typed: str, found: list[tuple[str, int]], after: str, limit: int
) -> Found[Form]:
    if after and not re.fullmatch("[ab][0-9a-f]*-[0-9]+", after):
        raise Refusal("There is no such page of results. Start again from the first.")
    places = (
        (f"{'b' if text != typed else 'a'}{sort_key(language.code, text)}-{pk:019}", pk) for text, pk in found
    )
    page = heapq.nsmallest(limit + 1, (place for place in places if place[0] > after))
    rows = _forms(Form.objects.all()).in_bulk([pk for _, pk in page[:limit]])
    return Found(
        [rows[pk] for _, pk in page[:limit] if pk in rows], page[limit - 1][0] if page[limit:] else ""
    )


def _of_pos(language: Language, pos: str) -> QuerySet[Form]:
    """A rare part of speech is found by its cells, and not among all the language's forms."""
    cells = list(language.cells.filter(pos=pos).values_list("pk", flat=True))
    own = Form.objects.filter(cell__in=cells)
    return _forms(language.forms.filter(cell__pos=pos) if own[RARE:].exists() else own)


def _forms(rows: QuerySet[Form]) -> QuerySet[Form]:
    return rows.exclude(text=DEFECTIVE).select_related("lexeme", "cell")
