"""What a page answers: redirects, messages, and refusals turned into messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import messages
from django.forms import BaseForm, CheckboxInput
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, push_url, reswap

from lexicon.admin.unsaved import has_typing, not_saved
from lexicon.differences import wording
from lexicon.errors import Conflict, Forbidden, Refusal, Unavailable, Unconfirmed
from lexicon.models import Change, Language


def url(name: str, language: Language, *arguments: object, **query: Any) -> str:
    return reverse(f"admin:{name}", args=[language.code, *arguments], query=query)


def go(name: str, language: Language, *arguments: object, **query: Any) -> HttpResponse:
    return HttpResponseRedirect(url(name, language, *arguments, **query))


def back(request: HttpRequest) -> HttpResponse:
    """To the page that the form was on."""
    referer = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(referer, request.get_host())
    return HttpResponseRedirect(referer if ours else reverse("admin:index"))


def done(request: HttpRequest, change: Change) -> None:
    """Say what a change did, with a button that undoes it."""
    if change.pk is None:
        messages.info(request, "Nothing needed changing.")
    else:
        messages.success(request, change.summary, extra_tags=url("undo", change.language, change.pk))


def valid(form: BaseForm) -> dict[str, Any]:
    """The values of a form that has no page on which to show its errors."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else errors[0])
    return form.cleaned_data


@contextmanager
def refusals_into(form: BaseForm) -> Iterator[None]:
    """Show a refusal on the form, so that what was typed is kept."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        form.data = data = cast("QueryDict", form.data).copy()
        if isinstance(refusal, Conflict) and "version" in form.fields:
            form.add_error(
                None, f"It now reads:\n{wording(refusal.row)}\nSave again to replace that with yours."
            )
            data["version"] = str(refusal.row.changed_in_id)
        data.pop("confirm", None)
        if isinstance(refusal, Unconfirmed):
            form.fields["confirm"].widget = CheckboxInput()


def wants_json(request: HttpRequest) -> bool:
    """Whether a page's script is asking."""
    return request.headers.get("Accept") == "application/json"


def forbidden(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "shell/refused.html", {"title": "Not allowed", "reason": reason}, status=403)


def answering(request: HttpRequest, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Run a view. Its refusal becomes a message, and htmx gets the messages with each fragment."""
    partial = "HX-Request" in request.headers
    try:
        # PostgreSQL cannot even compare text that holds this character.
        typed = (value for data in (request.GET, request.POST) for _, many in data.lists() for value in many)
        if any("\0" in value for value in typed):
            raise Refusal("Text cannot hold a NUL character.")
        response = view()
    except Refusal as refusal:
        if isinstance(refusal, Forbidden) and not partial:
            return forbidden(request, str(refusal))
        if request.method != "POST" and not partial:
            context = {"title": "That did not work", "reason": refusal}
            return render(request, "shell/refused.html", context, status=400)
        if has_typing(request) and not partial:
            return not_saved(request, str(refusal), 503 if isinstance(refusal, Unavailable) else 400)
        messages.error(request, str(refusal))
        response = push_url(reswap(HttpResponse(), "none"), False) if partial else back(request)
    if partial and isinstance(response, HttpResponseRedirect):
        return HttpResponseClientRedirect(response.url)
    if partial and isinstance(response, HttpResponse) and _shows_messages(request, response):
        response.write(render_to_string("shell/messages.html", {"out_of_band": True}, request))
    return response


def _shows_messages(request: HttpRequest, response: HttpResponse) -> bool:
    leaves = response.has_header("HX-Redirect") or response.has_header("HX-Refresh")
    # Only its own, or a progress bar's polling would take those that wait for the next page.
    return (
        response.status_code == 200
        and not leaves
        and getattr(messages.get_messages(request), "added_new", False)
    )
