"""`{% paradigm_table lexeme %}` puts a lexeme's table on a page, editable by those who may edit."""

from copy import copy
from typing import Any

from django import template
from django.http import QueryDict
from django.utils.html import escape
from django.utils.safestring import mark_safe

from lexicon.models import Lexeme
from lexicon.queues import Place
from lexicon.templatetags.review import sureness
from paradigms.models import Doubt
from paradigms.table import Slot, State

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


@register.filter
def as_cell(slot: Slot | None, doubt: Doubt | None) -> str:
    """A table's cell. A template is much slower at this, and a table can have hundreds."""
    if slot is None:
        return mark_safe("<td></td>")
    state, suggestion = slot.state, slot.suggestion
    telling = suggestion and suggestion.telling
    flags = {"unsure": slot.unsure, "telling": telling, "questioned": doubt and doubt.cell_id == slot.cell.pk}
    classes = " ".join(["slot", state, *(name for name, holds in flags.items() if holds)])
    signs = [
        (telling, "star", "most worth answering"),
        (slot.tokens, "seen", "in the corpus"),
        (slot.doubted, "doubted", "doubted"),
    ]
    marks = [f'<i class="{sign}" role="img" aria-label="{name}"></i>' for holds, sign, name in signs if holds]
    if suggestion and slot.unsure:
        marks.append(escape(sureness(suggestion.confidence)))
    if state == State.ACCEPTED:
        marks.append('<i class="tick"></i>')
    words = (
        "—" if state == State.DEFECTIVE else ", ".join(f"<bdi>{escape(text)}</bdi>" for text in slot.texts)
    )
    if slot.outdated and not doubt:
        words = f'<bdi class="outdated" aria-hidden="true">{escape(slot.outdated)}</bdi>'
    # Beside a doubt the table is only shown.
    focusable = "" if doubt else ' tabindex="-1"'
    return mark_safe(
        f'<td class="{classes}" data-cell="{slot.cell.pk}"{focusable}><div><span class="word">{words}</span>'
        f'<span class="visually-hidden"> {state}</span><span class="marks">{"".join(marks)}</span></div></td>'
    )
