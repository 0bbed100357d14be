"""Jobs that preview and import uploaded files."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.models import Language, Role
from lexicon.packing import pack
from lexicon.roles import require
from lexicon.transfer.importing import Import, import_files
from training.jobs import queue_job
from training.models import MAX_UPLOAD_BYTES, Job, JobFile, JobKind, JobState
from training.running import Run


def queue_upload(
    language: Language, kind: JobKind, user: User, files: Sequence[UploadedFile], **options: Any
) -> Job:
    require(user, language, Role.LEXICOGRAPHER)
    if sum(file.size or 0 for file in files) > MAX_UPLOAD_BYTES:
        raise Refusal(f"An upload may have at most {MAX_UPLOAD_BYTES // 1024**2} MB. Gzip the files first.")
    with ExitStack() as stack:
        # Zipped before the transaction, during which SQLite lets nobody else write.
        packed = [(file.name or "upload", stack.enter_context(pack(file.chunks()))) for file in files]
        with transaction.atomic():
            uploads = [JobFile.keep(language, *file) for file in packed]
            return queue_job(language, kind, user, uploads=uploads, **options)


@contextmanager
def _sources(language: Language, uploads: Sequence[int], encoding: str | None) -> Iterator[list[Source]]:
    with tempfile.TemporaryDirectory() as folder:
        sources = []
        for pk in uploads:
            upload = JobFile.objects.filter(language=language, pk=pk).first()
            if upload is None:
                raise Refusal("The files of this job are no longer kept. Upload them again.")
            path = Path(folder, str(pk))
            with path.open("wb") as file:
                file.writelines(upload.blocks())
            sources.append(Source(path, upload.name, encoding))
        yield sources


def confirm(preview: Job, user: User | None, replace: bool = False, pos: str = "") -> Job:
    """Import what a preview showed. Asking twice gives the job that the first asking began, unless undone."""
    if (preview.kind, preview.state) != (JobKind.PREVIEW, JobState.DONE) or preview.result["problems"]:
        raise Refusal("Only a dry run that has finished without problems can be confirmed.")
    answers = {name: value for name, value in (("replace", replace), ("pos", pos)) if value}
    language, arguments = preview.language, preview.arguments | answers
    begun = language.jobs.filter(pk__gt=preview.pk, kind=JobKind.IMPORT, arguments=arguments)
    job = begun.exclude(state__in=[JobState.FAILED, JobState.CANCELLED]).last()
    if job and not language.changes.filter(pk=job.result.get("change_id")).exclude(undone_in=None).exists():
        return job
    return queue_job(language, JobKind.IMPORT, user, **arguments)


def preview(run: Run, uploads: Sequence[int], encoding: str | None = None, **options: Any) -> None:
    with _sources(run.language, uploads, encoding) as sources:
        report = import_files(run.language, run.user, sources, dry_run=True, progress=run.progress, **options)
    with run.landing() as outcome:
        outcome.message, outcome.result = report.summary, asdict(report)


def import_uploads(run: Run, uploads: Sequence[int], encoding: str | None = None, **options: Any) -> None:
    with _sources(run.language, uploads, encoding) as sources:
        files = Import(run.language, run.user, sources, progress=run.progress, **options).read()
        with run.landing() as outcome:
            report = files.store()
            outcome.message, outcome.result = report.summary, asdict(report)
