"""Adding, editing and deleting a lexeme's entries."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon import entries
from lexicon.admin.fields import VersionForm, word_field
from lexicon.admin.pages import PageRequest, page
from lexicon.admin.replies import done, go, refusals_into, valid
from lexicon.errors import Refusal
from lexicon.models import Language, Role
from lexicon.search import beginning

OFFERED_TYPES = 40


class ConfirmForm(forms.Form):
    """Its box is hidden until there is something to confirm."""

    field_order = ["type", "preposition", "text"]
    confirm = forms.BooleanField(label="Yes, I mean that", required=False, widget=forms.HiddenInput)


class TypeForm(ConfirmForm):
    type = forms.CharField(
        label="Lexical type",
        max_length=200,
        widget=forms.TextInput(
            {"list": "types", "autocomplete": "off", "spellcheck": "false", "autofocus": True}
        ),
    )
    preposition = word_field("Bound preposition", required=False, help_text="Only for a type that takes one.")


class TdlForm(ConfirmForm):
    text = forms.CharField(
        label="TDL", widget=forms.Textarea({"class": "code", "spellcheck": "false", "autofocus": True})
    )

    def clean_text(self) -> str:
        # Browsers send every line end as CRLF.
        return self.cleaned_data["text"].replace("\r\n", "\n")


class EditForm(TdlForm, VersionForm):
    pass


@page("lexemes/<int:pk>/entries/add/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def add_entry(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    if not language.templates.exists():
        return go("write_entry", language, pk)
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    form = TypeForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            chosen = form.cleaned_data
            done(
                request,
                entries.add_entry(
                    lexeme, request.user, chosen["type"], chosen["preposition"], chosen["confirm"]
                ).created_in,
            )
            return go("lexeme", language, pk)
    return render(
        request, "lexicon/add_entry.html", {"title": "Add an entry", "lexeme": lexeme, "form": form}
    )


@page("lexemes/<int:pk>/entries/preview/", get=Role.LEXICOGRAPHER)
def preview_entry(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    """The TDL that would be written, and the types that begin as this one does."""
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    typed, tdl, fault = request.GET.get("type", "").strip().lower(), "", ""
    if typed:
        try:
            tdl = entries.preview_entry(language, lexeme.lemma, typed, request.GET.get("preposition", ""))
        except Refusal as refusal:
            fault = str(refusal)
    used = language.entries.filter(beginning("type", typed)).values_list("type", flat=True).order_by("type")
    defined = (
        language.grammar_types.filter(beginning("name", typed))
        .values_list("name", flat=True)
        .order_by("name")
    )
    types = dict.fromkeys([*used.distinct()[:OFFERED_TYPES], *(defined[:OFFERED_TYPES] if typed else ())])
    unknown = tdl and language.grammar_types.exists() and not defined.filter(name=typed).exists()
    context = {"tdl": tdl, "fault": fault, "types": types, "unknown": unknown}
    return render(request, "lexicon/entry_preview.html", context)


@page("lexemes/<int:pk>/entries/write/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def write_entry(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    lexeme = get_object_or_404(language.lexemes, pk=pk)
    form = TdlForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            entry = entries.write_entry(lexeme, request.user, **form.cleaned_data)
            done(request, entry.created_in)
            return go("lexeme", language, entry.lexeme_id)
    example = language.entries.order_by("-position").first()
    context = {"title": "Write an entry", "lexeme": lexeme, "form": form, "example": example}
    return render(request, "lexicon/edit_entry.html", context)


@page("entries/<int:pk>/", get=Role.VIEWER)
def entry(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    response = go("lexeme", language, get_object_or_404(language.entries, pk=pk).lexeme_id)
    response["Location"] += f"#entry-{pk}"
    return response


@page("entries/<int:pk>/edit/", get=Role.LEXICOGRAPHER, post=Role.LEXICOGRAPHER)
def edit_entry(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    stored = get_object_or_404(language.entries, pk=pk)
    form = EditForm(request.POST or None, initial={"text": stored.text, "version": stored.changed_in_id})
    context = {"title": f"Edit {stored}", "lexeme": stored.lexeme, "form": form}
    if form.is_valid():
        with refusals_into(form):
            done(request, entries.edit_entry(stored, request.user, **form.cleaned_data))
            return go("lexeme", language, stored.lexeme_id)
    return render(request, "lexicon/edit_entry.html", context)


@page("entries/<int:pk>/delete/", post=Role.LEXICOGRAPHER)
def delete_entry(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    stored = get_object_or_404(language.entries, pk=pk)
    done(request, entries.delete_entry(stored, request.user, **valid(VersionForm(request.POST))))
    return go("lexeme", language, stored.lexeme_id)
