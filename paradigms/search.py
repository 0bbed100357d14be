"""Finding stored forms, by the rules of `lexicon.search`."""

from django.db.models import QuerySet

from lexicon.models import Language
from lexicon.search import Found, Spelling, page_through
from paradigms.models import DEFECTIVE, Form


def forms_spelled(language: Language, text: str) -> QuerySet[Form]:
    """The analyses of one whole word."""
    return _forms(language).filter(Spelling(text).whole("text")).order_by("lexeme__sort_key", "pk")


def find_forms(language: Language, text: str, pos: str = "", after: str = "", limit: int = 50) -> Found[Form]:
    """The form as typed, then the others by their spelling without accents."""
    spelling = Spelling(text)
    rows = _forms(language).filter(cell__pos=pos) if pos else _forms(language)
    exact = rows.filter(folded=spelling.folded, text=spelling.text)
    others = rows.filter(spelling.matching("text")).exclude(folded=spelling.folded, text=spelling.text)
    return page_through([exact, others], "folded", after, limit)


def _forms(language: Language) -> QuerySet[Form]:
    return language.forms.exclude(text=DEFECTIVE).select_related("lexeme", "cell")
