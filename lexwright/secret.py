"""The secret key of an installation that was given none."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linked into place, so that processes that start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text()
