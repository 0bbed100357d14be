"""Finding stored forms, by the rules of `lexicon.search`."""

from django.db.models import QuerySet

from lexicon.models import Language
from lexicon.search import Found, Spelling, page_through
from paradigms.formats.rows import DEFECTIVE
from paradigms.models import Form

FEW = 1000
RARE = 20_000


def forms_spelled(language: Language, text: str) -> QuerySet[Form]:
    """The analyses of one whole word."""
    return (
        _forms(language.forms.all()).filter(Spelling(text).whole("text")).order_by("lexeme__sort_key", "pk")
    )


def find_forms(language: Language, text: str, pos: str = "", after: str = "", limit: int = 50) -> Found[Form]:
    """The form as typed, then the others by their spelling without accents."""
    spelling = Spelling(text)
    rows = _of_pos(language, pos) if pos else _forms(language.forms.all())
    exact = rows.filter(folded=spelling.folded, text=spelling.text)
    others = rows.filter(spelling.matching("text")).exclude(folded=spelling.folded, text=spelling.text)
    if spelling.text.startswith("*"):
        # No index finds these. When they are few, one pass in any order is quicker than one in theirs.
        ids = list(others.values_list("pk", flat=True)[: FEW + 1])
        if len(ids) <= FEW:
            others = _forms(Form.objects.filter(pk__in=ids))
    return page_through([exact, others], "folded", after, limit)


def _of_pos(language: Language, pos: str) -> QuerySet[Form]:
    """A rare part of speech is found by its cells, and not among all the language's forms."""
    cells = list(language.cells.filter(pos=pos).values_list("pk", flat=True))
    own = Form.objects.filter(cell__in=cells)
    return _forms(language.forms.filter(cell__pos=pos) if own[RARE:].exists() else own)


def _forms(rows: QuerySet[Form]) -> QuerySet[Form]:
    return rows.exclude(text=DEFECTIVE).select_related("lexeme", "cell")
