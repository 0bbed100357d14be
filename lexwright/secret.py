"""The files of the data folder that only their owner may read."""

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


def private_database(home: Path) -> Path:
    """The path of the embedded database. SQLite gives its other files the permissions of this one."""
    path = home / "lexwright.sqlite3"
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    for file in home.glob(f"{path.name}*"):
        with suppress(OSError):  # It may be gone, or belong to another account.
            file.chmod(file.stat().st_mode & 0o700)
    return path
