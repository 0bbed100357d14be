"""Registering admin pages. Every module of an app's `admin` package is imported when the URLs load.

@page("lexemes/", get=Role.VIEWER, nav=Nav(Section.LEXICON, "Lexemes", 10))
def lexemes(request: PageRequest, language: Language) -> HttpResponse: ...

That serves /admin/es/lexemes/ under the URL name `admin:lexemes`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from django_htmx.middleware import HtmxDetails

from lexicon.admin.replies import answering, forbidden
from lexicon.models import Language, Role
from lexicon.roles import languages_of

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

# No language code can hold this character.
SITE_PREFIX = "~/"


class PageRequest(HttpRequest):
    user: User
    htmx: HtmxDetails
    language: Language
    role: Role


class Section(Enum):
    TOP = ""
    REVIEW = "Review"
    LEXICON = "Lexicon"
    FILES = "Files"
    MODELS = "Models"
    SETUP = "Setup"


@dataclass(frozen=True)
class Nav:
    section: Section
    label: str
    order: int


@dataclass(frozen=True)
class Page:
    pattern: URLPattern
    nav: Nav | None
    role: Role | None


@dataclass(frozen=True)
class SitePage:
    pattern: URLPattern
    label: str
    superuser: bool


PAGES: list[Page] = []
SITE_PAGES: list[SitePage] = []


def page(
    route: str, *, get: Role | None = None, post: Role | None = None, nav: Nav | None = None
) -> Callable[[View], View]:
    """A page of one language. `get` and `post` are the least role for each method that it answers."""
    least = {method: role for method, role in {"GET": get, "HEAD": get, "POST": post}.items() if role}

    def register(view: View) -> View:
        @wraps(view)
        def guarded(request: PageRequest, code: str, **arguments: Any) -> HttpResponseBase:
            request.language, request.role = _language_and_role(request.user, code)
            if request.method not in least:
                return HttpResponseNotAllowed(least)
            if request.role < least[request.method]:
                role = least[request.method].label.lower()
                return forbidden(request, f"Only a {role} of {request.language} may do this.")
            return answering(request, lambda: view(request, request.language, **arguments))

        PAGES.append(Page(path(f"<slug:code>/{route}", guarded, name=view.__name__), nav, get))
        return view

    return register


def site_page(
    route: str, *, methods: tuple[str, ...] = ("GET",), label: str = "", superuser: bool = False
) -> Callable[[View], View]:
    """A page that belongs to no language. With a label, it is listed in the account menu."""

    def register(view: View) -> View:
        @wraps(view)
        def guarded(request: PageRequest, **arguments: Any) -> HttpResponseBase:
            if superuser and not request.user.is_superuser:
                return forbidden(request, "Only an administrator may do this.")
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            return answering(request, lambda: view(request, **arguments))

        SITE_PAGES.append(SitePage(path(SITE_PREFIX + route, guarded, name=view.__name__), label, superuser))
        return view

    return register


def _language_and_role(user: User, code: str) -> tuple[Language, Role]:
    language = languages_of(user).filter(code=code).first()
    if language is None:
        raise Http404
    return language, Role.MANAGER if user.is_superuser else Role(language.memberships.get(user=user).role)
