"""The broker of an installation that has no Redis: a folder with a file for each message.

Kombu's own creates a file before it fills it, so a worker could read half a message, and die.
"""

import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json


class Channel(virtual.Channel):
    """Kombu leaves the four methods with an underscore for a transport to define."""

    @property
    def folder(self) -> Path:
        return Path(self.connection.client.transport_options["folder"])

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        with tempfile.NamedTemporaryFile("w", dir=self.folder) as draft:
            draft.write(json.dumps(message))
            draft.flush()
            (self.folder / f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg").hardlink_to(draft.name)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._files(queue):
            # Of two workers, the one that deletes the file has it. A damaged message is only a lost nudge.
            with suppress(FileNotFoundError, ValueError):
                content = path.read_bytes()
                path.unlink()
                return json.loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._files(queue))

    def _purge(self, queue: str) -> int:
        files = self._files(queue)
        for path in files:
            path.unlink(missing_ok=True)
        return len(files)

    def _files(self, queue: str) -> list[Path]:
        return sorted(self.folder.glob(f"*.{queue}.msg"))


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"
