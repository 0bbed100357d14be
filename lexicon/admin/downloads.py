"""Downloading the lexicon, as it stands or as it stood in a release."""

from collections.abc import Iterator

from django.core.cache import caches
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.models import Language, Role
from lexicon.transfer.exporting import Export, export
from lexicon.transfer.registry import exporters

REPORT_SECONDS = 3600


@page("download/", get=Role.VIEWER, nav=Nav(Section.FILES, "Download", 20))
def downloads(request: PageRequest, language: Language) -> HttpResponse:
    formats = sorted(
        exporters().values(), key=lambda it: (it.name.endswith("-suggestions"), it.name != "tdl", it.label)
    )
    return render(request, "lexicon/downloads.html", {"title": "Download", "formats": formats})


@page("download/<slug:format>/", get=Role.VIEWER)
def download(request: PageRequest, language: Language, format: str) -> StreamingHttpResponse:
    result = export(language, request.user, format, kind=request.GET.get("kind", ""))
    key = _report_key(request, format)
    caches["jobs"].delete(key)
    blocks = result.stream()

    def reporting() -> Iterator[bytes]:
        yield from blocks
        caches["jobs"].set(key, result.omissions(), REPORT_SECONDS)

    return _attachment(result, reporting())


@page("download/<slug:format>/report/", get=Role.VIEWER)
def download_report(request: PageRequest, language: Language, format: str) -> HttpResponse:
    """What the user's last download left out, which is known only once its last byte is sent."""
    omissions = caches["jobs"].get(_report_key(request, format))
    return render(request, "lexicon/download_report.html", {"omissions": omissions})


@page("releases/<int:pk>/<slug:format>/", get=Role.VIEWER)
def download_release(request: PageRequest, language: Language, pk: int, format: str) -> StreamingHttpResponse:
    result = export(language, request.user, format, release=get_object_or_404(language.releases, pk=pk))
    return _attachment(result, result.stream())


def _report_key(request: PageRequest, format: str) -> str:
    return f"download-{request.user.pk}-{request.language.pk}-{format[:40]}"


def _attachment(result: Export, blocks: Iterator[bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": str(content_disposition_header(True, result.filename))}
    return StreamingHttpResponse(blocks, content_type=result.content_type, headers=headers)
