"""A language's code and name, how its words are written, and deleting it."""

import json

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import done, go, refusals_into
from lexicon.errors import Forbidden, Refusal
from lexicon.language_settings import SETTINGS, current_settings, edit_settings
from lexicon.languages import delete_language
from lexicon.models import Language, Role


class SettingsForm(forms.ModelForm[Language]):
    seen = forms.JSONField(widget=forms.HiddenInput)

    class Meta:
        model = Language
        fields = SETTINGS
        help_texts = {"code": "It sets the alphabetical order. Commands and addresses must use the new one."}


@page("settings/", get=Role.MANAGER, post=Role.MANAGER, nav=Nav(Section.SETUP, "Settings", 10))
def language_settings(request: PageRequest, language: Language) -> HttpResponse:
    # A form writes even invalid values into its instance, and the page's frame shows `language`.
    copy, now = Language.objects.get(pk=language.pk), current_settings(language)
    form = SettingsForm(request.POST.copy() or None, instance=copy, initial={"seen": now})
    if form.is_valid():
        with refusals_into(form):
            done(request, edit_settings(language, request.user, **form.cleaned_data))
            return go("language_settings", language)
    if form.is_bound and form.cleaned_data.get("seen") != now:
        theirs = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in now.items())
        form.add_error(None, f"They are now: {theirs}. Save again to replace them with yours.")
        form.data["seen"] = json.dumps(now)  # type: ignore[index]
    return render(request, "lexicon/settings.html", {"title": "Settings", "form": form})


@page("settings/delete/", post=Role.MANAGER)
def remove_language(request: PageRequest, language: Language) -> HttpResponse:
    if not request.user.is_superuser:
        raise Forbidden("Only an administrator may delete a language.")
    if request.POST.get("code", "").strip() != language.code:
        raise Refusal(f"Type the code {language.code} to delete {language}. Nothing was deleted.")
    messages.success(request, f"{language} is deleted. The backup {delete_language(language)} has it.")
    return redirect("admin:index")
