from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


class KeyField(models.TextField[str, str]):
    """Text compared by code point on every database, so that order and ranges agree and use an index."""

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
        collation = "C" if connection.vendor == "postgresql" else None
        return super().db_parameters(connection) | {"collation": collation}


def loose_key(model: type[models.Model], related_name: str = "+", db_index: bool = False) -> Any:
    """A foreign key whose row stays when the other is deleted, in case an undo brings that back."""
    return models.ForeignKey(
        model, models.DO_NOTHING, related_name=related_name, db_constraint=False, db_index=db_index
    )
