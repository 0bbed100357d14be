"""The way in: the user's languages, and adding one."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.admin.pages import PageRequest, site_page
from lexicon.admin.replies import go, refusals_into
from lexicon.errors import Refusal
from lexicon.languages import language_or_new
from lexicon.models import Language
from lexicon.roles import languages_of


class LanguageForm(forms.Form):
    code = forms.CharField(
        label="Language code",
        max_length=40,
        widget=forms.TextInput({"autofocus": True}),
        help_text="Such as es, en-GB or nav. It sets the alphabetical order.",
    )
    name = forms.CharField(max_length=100, required=False, help_text="Leave it empty to name it by its code.")


def start(request: PageRequest) -> HttpResponse:
    languages = languages_of(request.user)
    if len(languages) == 1:
        return go("home", languages[0])
    if not languages:
        return render(request, "site/add_language.html", {"title": "Welcome", "form": LanguageForm()})
    return render(request, "site/start.html", {"title": "Languages"})


@site_page("languages/add/", methods=("GET", "POST"), superuser=True)
def add_language(request: PageRequest) -> HttpResponse:
    form = LanguageForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            code, name = form.cleaned_data["code"], form.cleaned_data["name"]
            if Language.objects.filter(code__iexact=code).exists():
                raise Refusal(f"There is already a language with the code “{code}”.")
            language = language_or_new(code)
            Language.objects.filter(pk=language.pk).update(name=name or language.name)
            return go("home", language)
    return render(request, "site/add_language.html", {"title": "Add a language", "form": form})
