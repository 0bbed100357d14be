"""A language's history, and undoing a step of it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from lexicon import undo as undoing
from lexicon.admin.pages import PageRequest, page
from lexicon.admin.replies import back
from lexicon.models import Language, Role


@page("history/<int:pk>/undo/", post=Role.LEXICOGRAPHER)
def undo(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    change = get_object_or_404(language.changes, pk=pk)
    messages.success(request, undoing.undo(change, request.user).summary)
    return back(request)
