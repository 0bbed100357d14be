"""Answering a request with a file to save."""

from collections.abc import Iterator

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

from lexicon.errors import Refusal
from lexicon.transfer.exporting import content_type
from training.jobs import REPORT_KINDS
from training.models import Job, JobFile


def attachment(filename: str, blocks: Iterator[bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": str(content_disposition_header(True, filename))}
    return StreamingHttpResponse(blocks, content_type=content_type(filename), headers=headers)


def made_by(job: Job) -> StreamingHttpResponse:
    if job.kind not in REPORT_KINDS or "file" not in job.result:
        raise Http404(f"Job {job.pk} has made no file.")
    file = JobFile.objects.filter(language=job.language_id, pk=job.result["file"]).first()
    if file is None:
        raise Refusal("This file is no longer kept. Ask for it again.")
    response = attachment(file.name, file.blocks())
    response["Content-Length"] = job.result["size"]
    return response
