"""`{% paradigm_table lexeme %}` puts a lexeme's table on a page, editable by those who may edit."""

from copy import copy
from typing import Any

from django import template
from django.http import QueryDict

from lexicon.models import Lexeme
from lexicon.queues import Place

register = template.Library()


@register.inclusion_tag("review/embedded.html", takes_context=True)
def paradigm_table(context: template.RequestContext, lexeme: Lexeme) -> dict[str, Any]:
    # Here, because Django loads every tag library with the first template, and commands need no pages.
    from paradigms.admin.review import LexemeDesk

    request: Any = copy(context.request)
    # The page's own parameters are not a queue's filters.
    request.GET = QueryDict()
    desk = LexemeDesk(request)
    return {"desk": desk, "item_html": desk.fragment(Place("", 0, lexeme.pk), QueryDict())}
