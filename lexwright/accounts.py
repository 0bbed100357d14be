"""The first login of an installation."""

import secrets

from django.contrib.auth.models import User

FIRST_USER = "admin"


def fresh_login() -> str:
    """Lines that give a new password, or say how to get one once somebody has signed in with the last."""
    if User.objects.exclude(username=FIRST_USER, last_login=None).exists():
        return "Sign in as before. To set a new password: lexwright changepassword USER"
    user, created = User.objects.get_or_create(username=FIRST_USER, is_staff=True, is_superuser=True)
    password = secrets.token_urlsafe(12)
    user.set_password(password)
    user.save()
    login = f"User:      {FIRST_USER}\nPassword:  {password}"
    return login if created else f"{login}\nThis replaces the last password, which nobody signed in with."
