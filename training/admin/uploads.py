"""Uploading files: one job previews the import, and another carries it out."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.admin.fields import pos_field
from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import go, refusals_into
from lexicon.errors import Refusal
from lexicon.models import Language, Role
from lexicon.parts_of_speech import clean_pos
from lexicon.transfer.registry import importers
from training.jobs import queue_job
from training.models import MAX_UPLOAD_BYTES, JobKind
from training.uploads import confirm, queue_upload
from typology.formats.text import installed_pipelines


class UploadForm(forms.Form):
    format = forms.ChoiceField(
        choices=lambda: [("", "Tell from each file"), *((it.name, it.label) for it in importers().values())],
        required=False,
    )
    pos = pos_field("As each sheet says", help_text="For a sheet that names none.")
    encoding = forms.CharField(
        max_length=40,
        required=False,
        help_text="Such as cp1250. Name it only if the preview asks.",
    )
    # Only a choice: spaCy would take a typed path, and run the code in it.
    pipeline = forms.ChoiceField(
        label="Tagger",
        help_text="For raw text.",
        choices=lambda: [("", "None"), *((name, name) for name in installed_pipelines())],
        required=False,
    )
    spaced_segments = forms.BooleanField(label="Forms have a space between their segments", required=False)
    opaque_lemmas = forms.BooleanField(label="Lemmas are identifiers, not words", required=False)


@page("import/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER, nav=Nav(Section.FILES, "Import", 10))
def upload(request: PageRequest, language: Language) -> HttpResponse:
    form = UploadForm(request.POST or None)
    if not installed_pipelines():
        del form.fields["pipeline"]
    if request.role < Role.MANAGER:
        del form.fields["spaced_segments"], form.fields["opaque_lemmas"]
    if form.is_valid():
        with refusals_into(form):
            if not (files := request.FILES.getlist("files")):
                raise Refusal("Choose at least one file.")
            options = {name: value for name, value in form.cleaned_data.items() if value}
            job = queue_upload(language, JobKind.PREVIEW, request.user, files, **options)
            return go("job", language, job.pk)
    return render(
        request, "training/upload.html", {"title": "Import", "form": form, "limit": MAX_UPLOAD_BYTES}
    )


@page("import/<int:pk>/", post=Role.LEXICOGRAPHER)
def confirm_import(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    preview, given = get_object_or_404(language.jobs, pk=pk), request.POST
    job = confirm(preview, request.user, "replace" in given, clean_pos(given.get("pos", "")))
    return go("job", language, job.pk)


@page("import/<int:pk>/again/", post=Role.LEXICOGRAPHER)
def preview_again(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    """Preview the same files, with the answers to what the last preview asked."""
    earlier, given = get_object_or_404(language.jobs, pk=pk, kind=JobKind.PREVIEW), request.POST
    labels = dict(zip(given.getlist("label"), map(clean_pos, given.getlist("stands_for")), strict=False))
    answers = {
        "pos_labels": labels and earlier.arguments.get("pos_labels", {}) | labels,
        "pos": clean_pos(given.get("pos", "")),
        "replace": "replace" in given,
    }
    arguments = earlier.arguments | {name: value for name, value in answers.items() if value}
    return go("job", language, queue_job(language, JobKind.PREVIEW, request.user, **arguments).pk)
