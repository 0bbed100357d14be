"""Working a table's suggestions out again. It is a request of its own, so no decision waits for a model."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from lexicon.admin.pages import PageRequest, page
from lexicon.errors import Refusal
from lexicon.models import PENDING, Language, Role
from training.live import refresh_table, warm_up


@page("table/<int:pk>/refill/", post=Role.LEXICOGRAPHER)
def refill_table(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    """`cells` is "empty" for all without a form, "suggested", or "none" just to load the model."""
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    cells = request.POST.get("cells")
    pending = lexeme.form_suggestions.filter(PENDING, batch__active=True)
    before = pending.count()
    try:
        if cells == "none":
            warm_up(language)
        else:
            refresh_table(lexeme, request.user, every_cell=cells == "empty")
    except Refusal as refusal:
        return JsonResponse({"refusal": str(refusal)})
    return JsonResponse({"added": pending.count() - before})
