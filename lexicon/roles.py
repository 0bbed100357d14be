"""Who may do what in a language. The admin, the API and the operations all ask here."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.errors import Forbidden
from lexicon.models import Language, Role


def languages_of(user: User, role: Role = Role.VIEWER) -> QuerySet[Language]:
    if not user.is_active:
        return Language.objects.none()
    if user.is_superuser:
        return Language.objects.all()
    return Language.objects.filter(memberships__user=user, memberships__role__gte=role)


def has_role(user: User | None, language: Language, role: Role) -> bool:
    """No user means the command line or the scheduler, which may do anything."""
    return user is None or languages_of(user, role).filter(pk=language.pk).exists()


def require(user: User | None, language: Language, role: Role) -> None:
    if not has_role(user, language, role):
        raise Forbidden(f"Only a {role.label.lower()} of {language} may do this.")
