"""A language's name, and how its words are written."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import go
from lexicon.errors import Stale
from lexicon.languages import locked
from lexicon.models import Language, Role

FIELDS = ["name", "spaced_segments", "opaque_lemmas"]


class SettingsForm(forms.ModelForm[Language]):
    seen = forms.CharField(widget=forms.HiddenInput)

    class Meta:
        model = Language
        fields = FIELDS


def _state(language: Language) -> str:
    return repr(Language.objects.values_list(*FIELDS).get(pk=language.pk))


@page("settings/", get=Role.MANAGER, post=Role.MANAGER, nav=Nav(Section.SETUP, "Settings", 10))
def language_settings(request: PageRequest, language: Language) -> HttpResponse:
    # A form writes even invalid values into its instance, and the page's frame shows `language`.
    copy = Language.objects.get(pk=language.pk)
    form = SettingsForm(request.POST or None, instance=copy, initial={"seen": _state(language)})
    if not form.is_valid():
        return render(request, "lexicon/settings.html", {"title": "Settings", "form": form})
    with locked(language):
        if form.cleaned_data["seen"] != _state(language):
            raise Stale("The settings were changed since you opened them. Nothing was saved.")
        copy.save(update_fields=FIELDS)
    messages.success(request, "The settings are saved.")
    return go("language_settings", language)
