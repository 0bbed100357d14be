"""The profile's pages: the type table, features and entry templates, and loading and saving the whole."""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from lexicon.admin.fields import VersionForm
from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import done, go, refusals_into, valid
from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.models import Language, Role, Template
from typology.admin.profile_forms import CueForm, FeatureForm, LoadForm, RowForm, TemplateForm, TypeForm
from typology.formats import profile_file
from typology.models import CueRow, FeatureRow, TypeRow
from typology.profile_edits import delete_profile_row, save_profile_row
from typology.profiling import load_profile, profile_version, required_profile


class Kind(NamedTuple):
    model: Any
    form: type[RowForm]
    listed_at: str = "profile"
    template: str = "typology/profile_row.html"


KINDS = {
    "features": Kind(FeatureRow, FeatureForm),
    "types": Kind(TypeRow, TypeForm),
    "templates": Kind(Template, TemplateForm),
    "cues": Kind(CueRow, CueForm, "cues", "typology/cue.html"),
}


@page("profile/", get=Role.VIEWER, nav=Nav(Section.SETUP, "Profile", 30))
def profile(request: PageRequest, language: Language) -> HttpResponse:
    types = list(language.noun_types.all())
    listed = language.entries.filter(type__in=[row.name.lower() for row in types])
    entries = dict(listed.values_list("type").annotate(Count("pk")))
    total = sum(row.share for row in types)
    context = {
        "title": "Profile",
        "features": list(language.features.all()),
        "types": [(row, 100 * row.share / total, entries.get(row.name.lower(), 0)) for row in types],
        "entry_templates": list(language.templates.all()),
        "built_in": profile_file.built_in_names(),
        "seen": profile_version(language),
    }
    return render(request, "typology/profile.html", context)


@page("profile/file/", get=Role.VIEWER)
def profile_download(request: PageRequest, language: Language) -> HttpResponse:
    disposition = content_disposition_header(True, f"{language.code}-profile.yaml")
    text = profile_file.write(required_profile(language))
    return HttpResponse(text, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})


@page("profile/load/", post=Role.MANAGER)
def profile_load(request: PageRequest, language: Language) -> HttpResponse:
    chosen = valid(LoadForm(request.POST, request.FILES))
    with tempfile.TemporaryDirectory() as folder:
        if chosen["built_in"]:
            source = profile_file.locate(chosen["built_in"])
        elif upload := chosen["file"]:
            source = Source(Path(folder, "profile"), upload.name)
            source.require_size(profile_file.MAX_BYTES, upload.size)
            source.path.write_bytes(upload.read())
        else:
            raise Refusal("Choose a profile file to load.")
        loaded = profile_file.read(source)
    done(request, load_profile(language, request.user, loaded, source.name, chosen["seen"]))
    return go("profile", language)


def _kind(name: str) -> Kind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


@page("profile/<slug:rows>/new/", get=Role.MANAGER, post=Role.MANAGER)
def add_profile_row(request: PageRequest, language: Language, rows: str) -> HttpResponse:
    return _edit(request, rows, _kind(rows).model(language=language))


@page("profile/<slug:rows>/<int:pk>/", get=Role.VIEWER, post=Role.MANAGER)
def profile_row(request: PageRequest, language: Language, rows: str, pk: int) -> HttpResponse:
    return _edit(request, rows, get_object_or_404(_kind(rows).model, language=language, pk=pk))


@page("profile/<slug:rows>/<int:pk>/delete/", post=Role.MANAGER)
def drop_profile_row(request: PageRequest, language: Language, rows: str, pk: int) -> HttpResponse:
    row = get_object_or_404(_kind(rows).model, language=language, pk=pk)
    done(request, delete_profile_row(row, request.user, **valid(VersionForm(request.POST))))
    return go(KINDS[rows].listed_at, language)


def _edit(request: PageRequest, rows: str, row: Any) -> HttpResponse:
    kind, what = KINDS[rows], row._meta.verbose_name
    form = kind.form(request.POST or None, row)
    title = f"{what.capitalize()}: {row}" if row.pk else f"New {what}"
    context = {
        "title": title,
        "form": form,
        "rows": rows,
        "pk": row.pk,
        "listed_at": f"admin:{kind.listed_at}",
    }
    if form.is_valid():
        with refusals_into(form):
            done(request, save_profile_row(row, request.user, form.cleaned_data["version"], form.values()))
            return go(kind.listed_at, request.language)
    return render(request, kind.template, context)
