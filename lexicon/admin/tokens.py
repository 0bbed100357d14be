"""The page on which users create and revoke their own API tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from lexicon.admin.pages import PageRequest, site_page
from lexicon.admin.replies import refusals_into
from lexicon.models import ApiToken
from lexicon.tokens import create_token


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]


@site_page("tokens/", methods=("GET", "POST"), label="API tokens")
def api_tokens(request: PageRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        with refusals_into(form):
            # In this answer alone. A redirect would have to keep it in a cookie or the session.
            secret, form = create_token(request.user, form.cleaned_data["name"]), TokenForm()
    context = {
        "title": "API tokens",
        "form": form,
        "secret": secret,
        "tokens": request.user.api_tokens.order_by("-pk"),
        "api": request.build_absolute_uri(reverse("api-languages-list")),
    }
    return render(request, "site/tokens.html", context)


@site_page("tokens/<int:pk>/revoke/", methods=("POST",))
def revoke_api_token(request: PageRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.api_tokens, pk=pk)
    token.delete()
    messages.success(request, f"Revoked “{token}”.")
    return redirect("admin:api_tokens")
