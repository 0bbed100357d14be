"""A language's home page."""

from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.models import Language, Role


@page("", get=Role.VIEWER, nav=Nav(Section.TOP, "Home", 0))
def home(request: PageRequest, language: Language) -> HttpResponse:
    return render(request, "base.html", {"title": language.name})
