"""Comments in an export: as further columns of a sheet, or reported as left out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Exists, Min, OuterRef, QuerySet

from lexicon.bulk import chunks
from lexicon.lexemes import latest_remarks
from lexicon.models import Comment
from lexicon.transfer.exporting import ExportRun

Row = TypeVar("Row", bound=Sequence[Any])

_ROWS_AT_A_TIME = 300
# Typed comments have no heading, and these would make an import take the sheet for another kind.
_NO_HEADINGS = ("", "form", "features", "type", "confidence")


class RemarkColumns:
    """A column for each heading that an import would again read as comments, which `readable` says."""

    def __init__(self, run: ExportRun, readable: Callable[[str], bool]) -> None:
        comments = _comments(run)
        headings = comments.values_list("heading", flat=True).annotate(first=Min("pk")).order_by("first")
        self.headings = [heading for heading in headings if heading not in _NO_HEADINGS and readable(heading)]
        _report(run, "comments that have no column", comments.exclude(heading__in=self.headings))
        later = Comment.objects.filter(
            lexeme=OuterRef("lexeme"), heading=OuterRef("heading"), pk__gt=OuterRef("pk")
        )
        outdone = comments.filter(Exists(later), heading__in=self.headings)
        _report(run, "comments that have a later one under their heading", outdone)

    def beside(self, rows: Iterable[Row]) -> Iterator[tuple[Row, list[str]]]:
        """Each row, which begins with the id of its lexeme, and the fields of these columns."""
        for chunk in chunks(rows, _ROWS_AT_A_TIME):
            remarks = latest_remarks([row[0] for row in chunk]) if self.headings else {}
            for row in chunk:
                yield row, [remarks.get(row[0], {}).get(heading, "") for heading in self.headings]


def leave_out_comments(run: ExportRun) -> None:
    _report(run, "glosses and comments", _comments(run))


def _comments(run: ExportRun) -> QuerySet[Comment]:
    return Comment.objects.filter(lexeme__language=run.language)


def _report(run: ExportRun, what: str, comments: QuerySet[Comment]) -> None:
    if count := comments.count():
        run.leave_out(what, f"on {comments.earliest('pk').lexeme}", count)
