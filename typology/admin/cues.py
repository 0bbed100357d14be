"""The list of cues, and the live half of the cue editor."""

from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.models import Language, Role
from typology.cql.parser import PatternError, parse
from typology.profile import Cue


@page("profile/cues/", get=Role.VIEWER, nav=Nav(Section.SETUP, "Cues", 40))
def cues(request: PageRequest, language: Language) -> HttpResponse:
    rows = [(cue, sorted(cue.weights.items(), key=lambda pair: -pair[1])) for cue in language.cues.all()]
    return render(request, "typology/cues.html", {"title": "Cues", "cues": rows})


@page("profile/cues/trial/", get=Role.VIEWER)
def cue_trial(request: PageRequest, language: Language) -> HttpResponse:
    from typology.cue_trial import try_cue  # It loads SciPy.

    pattern = request.GET.get("pattern", "").strip()
    context: dict[str, object] = {"has_corpus": language.corpora.exists()}
    if pattern:
        try:
            parse(pattern)
        except PatternError as error:
            text, at = error.pattern, error.position
            context |= {"error": error, "parts": (text[:at], text[at : at + 1] or "␣", text[at + 1 :])}
        else:
            context["trial"] = try_cue(language, Cue("match", pattern))
    return render(request, "typology/cue_trial.html", context)
