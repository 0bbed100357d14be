"""Creating and checking API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User

from lexicon.errors import Refusal
from lexicon.models import ApiToken

# So that people and secret scanners know a token when they see one.
PREFIX = "lxw_"


def _digest(secret: str) -> str:
    # A slow hash protects guessable passwords. 256 random bits need none.
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(user: User, name: str) -> str:
    """The secret, which cannot be found again."""
    if user.api_tokens.filter(name=name).exists():
        raise Refusal(f"You already have a token named “{name}”. Revoke it, or choose another name.")
    secret = PREFIX + secrets.token_hex(32)
    user.api_tokens.create(name=name, digest=_digest(secret), ending=secret[-4:])
    return secret


def live_token(secret: str) -> ApiToken | None:
    return (
        ApiToken.objects.filter(digest=_digest(secret), user__is_active=True).select_related("user").first()
    )
