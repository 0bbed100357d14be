"""Giving and taking away roles."""

from django.contrib.auth.models import User

from lexicon.errors import Refusal, Stale
from lexicon.locks import locked
from lexicon.models import Language, Role
from lexicon.roles import require


def set_role(language: Language, user: User | None, member: User, role: int | None, seen: int | None) -> None:
    """Change a role from the one `seen`. None is no role."""
    with locked(language):
        require(user, language, Role.MANAGER)
        own = language.memberships.filter(user=member)
        current = own.values_list("role", flat=True).first()
        if current != seen:
            now = f"is already a {Role(current).label.lower()}" if current else "is no longer a member"
            raise Stale(f"{member} {now} of {language}. Nothing was changed.")
        others = language.memberships.filter(role=Role.MANAGER, user__is_active=True).exclude(user=member)
        if member == user and not member.is_superuser and role != Role.MANAGER and not others.exists():
            raise Refusal(f"You are the only manager of {language}. Make somebody else one first.")
        if role is None:
            own.delete()
        else:
            language.memberships.update_or_create(user=member, defaults={"role": role})
