"""The stored versions of each model, and going back to one."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import go
from lexicon.models import Language, Role
from training.models import METHODS, JobKind
from training.versions import KEPT_VERSIONS, go_back_to

LISTED = 30
MODELS = {JobKind.FILL: "Paradigm filler", JobKind.CLASSIFY: "Noun classifier"}


@page("models/", get=Role.VIEWER, nav=Nav(Section.MODELS, "Versions", 20))
def model_versions(request: PageRequest, language: Language) -> HttpResponse:
    stored = language.model_versions.defer("weights", "withheld").order_by("-active", "-number")
    models = [
        (kind, name, METHODS[kind], sorted(stored.filter(kind=kind)[:LISTED], key=lambda it: -it.number))
        for kind, name in MODELS.items()
    ]
    context = {"title": "Model versions", "models": models, "kept": KEPT_VERSIONS}
    return render(request, "training/versions.html", context)


@page("models/<int:pk>/use/", post=Role.MANAGER)
def use_version(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    return go("job", language, go_back_to(get_object_or_404(language.model_versions, pk=pk), request.user).pk)
