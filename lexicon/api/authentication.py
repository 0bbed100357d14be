"""Recognising a token in a request."""

from django.contrib.auth.models import User
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from lexicon.models import ApiToken
from lexicon.tokens import live_token


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        if token := live_token(key):
            return token.user, token
        raise AuthenticationFailed("This token is unknown or revoked, or its user is no longer active.")
