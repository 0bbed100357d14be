"""Failures that users can act on. Their messages are shown as they are."""


class Refusal(Exception):
    """Nothing was changed, for the reason in the message."""


class Stale(Refusal):
    """Somebody changed the thing after this user last saw it."""


class Forbidden(Refusal):
    """The user's role in the language does not allow this."""
