"""Who has which role in a language."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import go, refusals_into, valid
from lexicon.members import set_role
from lexicon.models import Language, Role
from lexicon.roles import has_role


class NewMemberForm(forms.Form):
    username = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        to_field_name="username",
        widget=forms.TextInput({"list": "usernames", "autocomplete": "off"}),
        error_messages={"invalid_choice": "No active account has this name. An administrator can make one."},
    )
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.LEXICOGRAPHER)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, required=False, empty_value=None)
    seen = forms.IntegerField()


@page("members/", get=Role.MANAGER, post=Role.MANAGER, nav=Nav(Section.SETUP, "Members", 20))
def members(request: PageRequest, language: Language) -> HttpResponse:
    form = NewMemberForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            member, role = form.cleaned_data["username"], form.cleaned_data["role"]
            set_role(language, request.user, member, role, seen=None)
            return _changed(request, language, member, role)
    # A manager may not learn who works on other languages.
    others = User.objects.filter(is_active=True).exclude(memberships__language=language)
    context = {
        "title": "Members",
        "form": form,
        "memberships": language.memberships.select_related("user").order_by("-role", "user__username"),
        "roles": Role.choices,
        "others": others.order_by("username") if request.user.is_superuser else (),
    }
    return render(request, "lexicon/members.html", context)


@page("members/<int:pk>/", post=Role.MANAGER)
def change_role(request: PageRequest, language: Language, pk: int) -> HttpResponse:
    member = get_object_or_404(language.memberships, pk=pk).user
    chosen = valid(RoleForm(request.POST))
    set_role(language, request.user, member, **chosen)
    return _changed(request, language, member, chosen["role"])


def _changed(request: PageRequest, language: Language, member: User, role: int | None) -> HttpResponse:
    now = f"now a {Role(role).label.lower()}" if role else "no longer a member"
    messages.success(request, f"{member} is {now} of {language}.")
    return (
        go("members", language) if has_role(request.user, language, Role.MANAGER) else redirect("admin:index")
    )
