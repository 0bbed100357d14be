"""The corpora that a language has."""

from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.models import Language, Role


@page("corpora/", get=Role.VIEWER, nav=Nav(Section.LEXICON, "Corpora", 40))
def corpora(request: PageRequest, language: Language) -> HttpResponse:
    context = {
        "title": "Corpora",
        "corpora": list(language.corpora.select_related("created_in__user").order_by("pk")),
        "total": language.corpora.aggregate(Sum("sentences"), Sum("words"), Sum("nouns")),
    }
    return render(request, "typology/corpora.html", context)
