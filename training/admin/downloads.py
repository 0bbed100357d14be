"""Downloading the lexicon, as it stands or as it stood in a release."""

from collections.abc import Iterator

from django.core.cache import caches
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.module_loading import import_string

from lexicon.admin.pages import Nav, PageRequest, Section, page
from lexicon.admin.replies import go
from lexicon.models import Language, Role
from lexicon.releases import released_formats
from lexicon.transfer.exporting import export
from lexicon.transfer.registry import exporters
from paradigms.review import pending_forms
from training.attachments import attachment, made_by
from training.reports import queue_export

REPORT_SECONDS = 3600
# An export of more rows may take over two seconds, so a worker prepares it.
MOST_ENTRIES, MOST_LEXEMES, MOST_FORMS = 100_000, 5000, 30_000


@page("download/", get=Role.VIEWER, nav=Nav(Section.FILES, "Download", 20))
def downloads(request: PageRequest, language: Language) -> HttpResponse:
    released = released_formats(language)
    in_use = (it for it in exporters().values() if not it.released or it.name in released)
    offered = (it for it in in_use if import_string(it.has_content)(language))
    formats = sorted(offered, key=lambda it: (it.name.endswith("-suggestions"), it.name != "tdl", it.label))
    return render(
        request,
        "training/downloads.html",
        {"title": "Download", "formats": formats, "slow": _slow_formats(language)},
    )


@page("download/<slug:format>/", get=Role.VIEWER)
def download(request: PageRequest, language: Language, format: str) -> StreamingHttpResponse:
    result = export(language, request.user, format, kind=request.GET.get("kind", ""))
    key = _report_key(request, format)
    caches["jobs"].delete(key)
    blocks = result.stream()

    def reporting() -> Iterator[bytes]:
        yield from blocks
        caches["jobs"].set(key, result.omissions(), REPORT_SECONDS)

    return attachment(result.filename, reporting())


@page("download/<slug:format>/prepare/", post=Role.VIEWER)
def prepare_download(request: PageRequest, language: Language, format: str) -> HttpResponse:
    job = queue_export(language, request.user, format, request.POST.get("kind", ""))
    return go("job", language, job.pk)


@page("jobs/<int:pk>/file/", get=Role.VIEWER)
def prepared_download(request: PageRequest, language: Language, pk: int) -> StreamingHttpResponse:
    return made_by(get_object_or_404(language.jobs, pk=pk))


@page("download/<slug:format>/report/", get=Role.VIEWER)
def download_report(request: PageRequest, language: Language, format: str) -> HttpResponse:
    """What the user's last download left out, which is known only once its last byte is sent."""
    omissions = caches["jobs"].get(_report_key(request, format))
    return render(request, "training/download_report.html", {"omissions": omissions})


@page("releases/<int:pk>/<slug:format>/", get=Role.VIEWER)
def download_release(request: PageRequest, language: Language, pk: int, format: str) -> StreamingHttpResponse:
    result = export(language, request.user, format, release=get_object_or_404(language.releases, pk=pk))
    return attachment(result.filename, result.stream())


def _slow_formats(language: Language) -> set[str]:
    slow = set()
    if language.entries.all()[MOST_ENTRIES:].exists():
        slow.add("tdl")
    beyond = (language.lexemes.all()[MOST_LEXEMES:], language.forms.all()[MOST_FORMS:])
    if any(rows.exists() for rows in (*beyond, pending_forms(language)[MOST_FORMS:])):
        slow.update(exporters().keys() - {"tdl"})
    return slow


def _report_key(request: PageRequest, format: str) -> str:
    return f"download-{request.user.pk}-{request.language.pk}-{format[:40]}"
