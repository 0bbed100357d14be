"""The way in: the user's languages, and adding one."""

from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import PageRequest
from lexicon.admin.replies import go
from lexicon.roles import languages_of


def start(request: PageRequest) -> HttpResponse:
    languages = languages_of(request.user)
    if len(languages) == 1:
        return go("home", languages[0])
    return render(request, "site/start.html", {"title": "Languages"})
