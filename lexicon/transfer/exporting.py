"""The one export operation."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from lexicon.bulk import counted
from lexicon.errors import Refusal
from lexicon.models import Language, Release, Role
from lexicon.progress import Progress, silent
from lexicon.roles import require
from lexicon.snapshots import snapshot
from lexicon.transfer.registry import Exporter, exporters, named
from lexicon.transfer.tally import Tally

_BLOCK = 64 * 1024
_IN_MEMORY = 1024**2
_CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".tsv": "text/tab-separated-values; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


@dataclass
class ExportRun:
    """What an exporter works with. `kind` is csv, tsv or xlsx where the format offers them."""

    language: Language
    kind: str = ""
    progress: Progress = silent
    tally: Tally = field(default_factory=Tally)

    def read(self, rows: QuerySet[Any]) -> Iterator[Any]:
        """The rows that the export follows, and by which it reports its progress."""
        return counted(rows, "Exporting", self.progress)

    def leave_out(self, what: str, example: str, count: int = 1) -> None:
        """Report some of the things, named in the plural, that the format cannot hold."""
        self.tally.add(f"Left out {what}", example, count)


@dataclass(frozen=True)
class Export:
    """Making one is cheap: nothing is read until `stream` is called. `etag` has no quotes around it."""

    filename: str
    etag: str
    blocks: Callable[[], Iterator[bytes]]
    omissions: Callable[[], list[str]]

    def stream(self) -> Iterator[bytes]:
        """The content. Any refusal is raised before the first byte; `omissions()` is whole after the last."""
        blocks = self.blocks()
        return chain([next(blocks, b"")], blocks)


def export(
    language: Language,
    user: User | None,
    format: str,
    *,
    kind: str = "",
    release: Release | None = None,
    progress: Progress = silent,
) -> Export:
    """The lexicon as it stands, or as it stood in a release."""
    require(user, language, Role.VIEWER)
    exporter = named(exporters(), format)
    if kind and kind not in exporter.kinds:
        choice = f"It comes as {', '.join(exporter.kinds)}." if exporter.kinds else "It has only one kind."
        raise Refusal(f"The format “{exporter.name}” does not come as “{kind}”. {choice}")
    if release:
        return _frozen(release, exporter)
    run = ExportRun(language, kind or next(iter(exporter.kinds), ""), progress)
    filename = str(PurePath(exporter.filename).with_suffix(f".{kind}")) if kind else exporter.filename
    state = import_string(exporter.version)(language) if exporter.version else language_version(language)
    tag = repr((language.pk, exporter.name, run.kind, state))
    return Export(
        filename,
        hashlib.sha256(tag.encode()).hexdigest()[:32],
        lambda: _of_one_moment(lambda: import_string(exporter.function)(run)),
        run.tally.lines,
    )


def content_type(filename: str) -> str:
    return _CONTENT_TYPES.get(PurePath(filename).suffix, "text/plain; charset=utf-8")


def language_version(language: Language) -> object:
    """Changes with anything in the language. It has the time too, as a restored backup uses ids again."""
    latest = language.changes.order_by("-pk").values_list("pk", "at").first()
    return latest, language.code, language.name, language.spaced_segments


def suggestions_version(language: Language) -> object:
    return language_version(language), sorted(
        language.batches.filter(active=True).values_list("pk", "refills")
    )


def _frozen(release: Release, exporter: Exporter) -> Export:
    file = release.files.filter(format=exporter.name).first()
    if file is None:
        held = ", ".join(release.files.values_list("format", flat=True))
        raise Refusal(f"The release “{release}” holds no {exporter.name} file. It holds: {held}.")
    name = PurePath(exporter.filename)
    return Export(
        f"{name.stem}-{release.name}{name.suffix}", file.sha256[:32], file.blocks, lambda: file.omissions
    )


def _of_one_moment(write: Callable[[], Iterable[str | bytes]]) -> Iterator[bytes]:
    """Write the whole export from one snapshot before handing any on, however slowly it is then read."""
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as file:
        with snapshot():
            for block in _in_blocks(write()):
                file.write(block)
        file.seek(0)
        yield from iter(partial(file.read, _BLOCK), b"")


def _in_blocks(pieces: Iterable[str | bytes]) -> Iterator[bytes]:
    block = bytearray()
    for piece in pieces:
        block += piece.encode() if isinstance(piece, str) else piece
        if len(block) >= _BLOCK:
            yield bytes(block)
            block.clear()
    yield bytes(block)
