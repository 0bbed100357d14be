"""Jobs that preview and import uploaded files."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.models import Language, Role
from lexicon.roles import require
from lexicon.transfer.importing import import_files
from training.models import MAX_UPLOAD_BYTES, Upload
from training.running import Run

KEPT_DAYS = 7


def store_uploads(language: Language, user: User | None, files: Sequence[UploadedFile]) -> list[int]:
    require(user, language, Role.LEXICOGRAPHER)
    if sum(file.size or 0 for file in files) > MAX_UPLOAD_BYTES:
        raise Refusal(f"An upload may have at most {MAX_UPLOAD_BYTES // 1024**2} MB. Gzip the files first.")
    Upload.objects.filter(at__lt=timezone.now() - timedelta(days=KEPT_DAYS)).delete()
    return [
        Upload.objects.create(language=language, name=file.name or "upload", content=file.read()).pk
        for file in files
    ]


@contextmanager
def _sources(language: Language, uploads: Sequence[int], encoding: str | None) -> Iterator[list[Source]]:
    with tempfile.TemporaryDirectory() as folder:
        sources = []
        for pk in uploads:
            upload = Upload.objects.filter(language=language, pk=pk).first()
            if upload is None:
                raise Refusal("The files of this job are no longer kept. Upload them again.")
            path = Path(folder, str(pk))
            path.write_bytes(upload.content)
            sources.append(Source(path, upload.name, encoding))
        yield sources


def preview(run: Run, uploads: Sequence[int], encoding: str | None = None, **options: Any) -> None:
    with _sources(run.language, uploads, encoding) as sources:
        report = import_files(run.language, run.user, sources, dry_run=True, progress=run.progress, **options)
    with run.landing() as outcome:
        outcome.message, outcome.result = report.summary, asdict(report)


def import_uploads(run: Run, uploads: Sequence[int], encoding: str | None = None, **options: Any) -> None:
    with _sources(run.language, uploads, encoding) as sources, run.landing() as outcome:
        report = import_files(run.language, run.user, sources, progress=run.progress, **options)
        outcome.message, outcome.result = report.summary, asdict(report)
        Upload.objects.filter(pk__in=uploads).delete()
