"""Handing back what a person typed, when a form could not be saved."""

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

Fields = list[tuple[str, str]]
# The names of the fields in which people write, as against those which a page fills in.
TYPED = {"text", "label", "lemma", "notes", "pattern", "body", "meaning"}


def posted_fields(request: HttpRequest) -> Fields:
    return [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken" and "password" not in name and "\0" not in value
    ]


def has_typing(request: HttpRequest) -> bool:
    return any(name in TYPED and value for name, value in posted_fields(request))


def unsaved_page(
    request: HttpRequest, reason: str, address: str, fields: Fields, status: int
) -> HttpResponse:
    """A page that shows what was typed and, given an address, can send it there again."""
    context = {
        "title": "Not saved yet" if fields else "That did not work",
        "reason": reason,
        "address": fields and address,
        "typed": [(name, value) for name, value in fields if name in TYPED and value],
        "hidden": [(name, value) for name, value in fields if not (name in TYPED and value)],
    }
    return render(request, "shell/unsaved.html", context, status=status)


def not_saved(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    # Files and passwords are not handed back, so their forms cannot be sent again from here.
    whole = not request.FILES and not any("password" in name for name in request.POST)
    return unsaved_page(request, reason, request.get_full_path() * whole, posted_fields(request), status)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a failed CSRF check. The form may be another site's, so it is not offered for sending."""
    advice = "This form has expired. Go back, reload the page and try again. Lexwright needs cookies."
    return unsaved_page(request, advice, "", posted_fields(request), 403)


def hold(request: HttpRequest) -> str:
    """Pack a form whose sender was signed out, to travel with the sign-in form."""
    return signing.dumps([request.get_full_path(), posted_fields(request)], salt=__name__, compress=True)


def hand_back(request: HttpRequest, held: str) -> HttpResponse | None:
    try:
        address, fields = signing.loads(held, salt=__name__)
    except signing.BadSignature:
        return None
    return unsaved_page(
        request, "You had been signed out, so this has not been saved yet.", address, fields, 200
    )
