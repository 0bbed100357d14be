"""Accounts. History names its authors, so an account is deactivated and never deleted."""

from axes.models import AccessAttempt
from axes.utils import reset
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from lexicon.admin.pages import PageRequest, site_page
from lexicon.members import set_role
from lexicon.models import Language, Role


class NewUserForm(UserCreationForm[User]):
    language = forms.ModelChoiceField(
        Language.objects.all(),
        required=False,
        empty_label="None yet",
        help_text="Nobody can sign in without a role in some language.",
    )
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.LEXICOGRAPHER)


class UserForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username", "first_name", "last_name", "email", "is_active", "is_superuser"]
        labels = {"is_superuser": "Administrator"}
        help_texts = {
            "username": "",
            "is_active": "A deactivated account cannot sign in, and its tokens stop working. Its work stays.",
            "is_superuser": "Manages every language and every account.",
        }


@site_page("users/", label="Accounts", superuser=True)
def users(request: PageRequest) -> HttpResponse:
    accounts = User.objects.order_by("-is_active", "username").prefetch_related("memberships__language")
    failures = AccessAttempt.objects.filter(
        failures_since_start__gte=settings.AXES_FAILURE_LIMIT,
        attempt_time__gt=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    return render(
        request,
        "site/users.html",
        {
            "title": "Accounts",
            "accounts": accounts,
            "locked_out": set(failures.values_list("username", flat=True)),
        },
    )


@site_page("users/add/", methods=("GET", "POST"), superuser=True)
def add_user(request: PageRequest) -> HttpResponse:
    form = NewUserForm(request.POST or None)
    if not form.is_valid():
        return render(request, "site/user.html", {"title": "Make an account", "form": form})
    with transaction.atomic():
        account = form.save()
        if language := form.cleaned_data["language"]:
            set_role(language, request.user, account, form.cleaned_data["role"], seen=None)
    return _saved(request, account)


@site_page("users/<int:pk>/", methods=("GET", "POST"), superuser=True)
def edit_user(request: PageRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    context = {"title": account.username, "account": account}
    form = UserForm(request.POST or None, instance=account)
    # So that an installation always keeps an administrator.
    for name in ("is_active", "is_superuser"):
        form.fields[name].disabled = account == request.user
    if not form.is_valid():
        return render(request, "site/user.html", context | {"form": form})
    return _saved(request, form.save())


@site_page("users/<int:pk>/password/", methods=("GET", "POST"), superuser=True)
def set_password(request: PageRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    form = SetPasswordForm(account, request.POST or None)
    if not form.is_valid():
        return render(request, "site/user.html", {"title": f"New password for {account}", "form": form})
    update_session_auth_hash(request, form.save())
    return _saved(request, account)


@site_page("users/<int:pk>/unlock/", methods=("POST",), superuser=True)
def unlock_user(request: PageRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    reset(username=account.username)
    messages.success(request, f"{account} can sign in again.")
    return redirect("admin:users")


def _saved(request: PageRequest, account: User) -> HttpResponse:
    messages.success(request, f"The account {account} is saved.")
    return redirect("admin:users")
