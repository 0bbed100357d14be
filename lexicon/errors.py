"""Failures that users can act on. Their messages are shown as they are."""

from typing import Any


class Refusal(Exception):
    """Nothing was changed, for the reason in the message."""


class Stale(Refusal):
    """Somebody changed the thing after this user last saw it."""


class Conflict(Stale):
    """An edit was made to an older version of `row`."""

    def __init__(self, message: str, row: Any) -> None:
        super().__init__(message)
        self.row = row


class Unconfirmed(Refusal):
    """An edit has a consequence that its author may not expect, and must confirm."""


class Forbidden(Refusal):
    """The user's role in the language does not allow this."""


class Unavailable(Refusal):
    """The database cannot be written just now. The same request may work later."""
