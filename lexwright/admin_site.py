"""The admin site: signing in, and the pages that the apps register.

It serves no ModelAdmin, because one would write rows behind the operations' back.
"""

import pkgutil
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

from django.contrib import admin
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from lexicon.admin.pages import PAGES, SITE_PAGES
from lexicon.admin.replies import wants_json
from lexicon.admin.start import start
from lexicon.admin.unsaved import hand_back, has_typing, hold
from lexicon.roles import languages_of

APPS = ("lexicon", "paradigms", "typology", "training")


def _admitted(user: object) -> bool:
    return isinstance(user, User) and user.is_active and (user.is_superuser or languages_of(user).exists())


class SignInForm(AuthenticationForm):
    def confirm_login_allowed(self, user: Any) -> None:
        if not _admitted(user):
            self.add_error(None, "You have no role in any language. Ask a manager for one.")


class Workbench(admin.AdminSite):
    login_form = SignInForm
    login_template = "site/sign_in.html"
    logout_template = "site/signed_out.html"
    password_change_template = "site/password.html"
    password_change_done_template = "site/password_changed.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return _admitted(request.user)

    @method_decorator(never_cache)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Sign in, and then hand back the form that was posted while signed out, if there is one."""
        held = request.POST.get("held", "")
        response = super().login(request, {"held": held})
        return (response.status_code == 302 and hand_back(request, held)) or response

    def get_urls(self) -> list[URLPattern | URLResolver]:
        for app in APPS:
            for module in pkgutil.iter_modules(import_module(f"{app}.admin").__path__, f"{app}.admin."):
                import_module(module.name)
        guarded = [
            path("", start, name="index"),
            path("logout/", self.logout, name="logout"),
            path("password_change/", self.password_change, name="password_change"),
            path("password_change/done/", self.password_change_done, name="password_change_done"),
            *(page.pattern for page in SITE_PAGES),
            *(page.pattern for page in PAGES),
        ]
        return [
            path("login/", self.login, name="login"),
            *(path(str(url.pattern), self._signed_in(url.callback), name=url.name) for url in guarded),
        ]

    def _signed_in(self, view: Callable[..., Any]) -> Callable[..., HttpResponse]:
        guarded = self.admin_view(view)

        @wraps(guarded)
        def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
            # Or the sign-in page would be swapped into a corner of the page whose session ran out.
            if "HX-Request" in request.headers and not request.user.is_authenticated:
                return HttpResponse(status=401, headers={"HX-Refresh": "true"})
            if not request.user.is_authenticated and has_typing(request) and not wants_json(request):
                context = {
                    "form": SignInForm(request),
                    "app_path": reverse("admin:login"),
                    "held": hold(request),
                }
                return render(request, "site/sign_in.html", context, status=403)
            return guarded(request, **arguments)

        return answer
