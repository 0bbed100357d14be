"""Comments in an export: as further columns of a sheet, or reported as left out."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from django.db.models import Exists, Min, OuterRef, QuerySet

from lexicon.bulk import chunks
from lexicon.lexemes import LexemeKey, latest_remarks
from lexicon.models import Comment
from lexicon.transfer.exporting import ExportRun
from lexicon.transfer.stamps import RemarkSums

Row = TypeVar("Row")

_ROWS_AT_A_TIME = 300
# Typed comments have no heading, and these would make an import take the sheet for another kind.
_NO_HEADINGS = ("", "form", "features", "type", "confidence")


class RemarkColumns:
    """A column for each heading that an import would again read as comments, which `readable` says."""

    def __init__(self, run: ExportRun, readable: Callable[[str], bool]) -> None:
        comments, self._sums = _comments(run), RemarkSums(run.language)
        headings = comments.values_list("heading", flat=True).annotate(first=Min("pk")).order_by("first")
        self.headings = [heading for heading in headings if heading not in _NO_HEADINGS and readable(heading)]
        _report(run, "comments that have no column", comments.exclude(heading__in=self.headings))
        later = Comment.objects.filter(
            lexeme=OuterRef("lexeme"), heading=OuterRef("heading"), pk__gt=OuterRef("pk")
        )
        outdone = comments.filter(Exists(later), heading__in=self.headings)
        _report(run, "comments that have a later one under their heading", outdone)

    def beside(
        self, rows: Iterable[Row], lexeme_of: Callable[[Row], tuple[int, LexemeKey]]
    ) -> Iterator[tuple[Row, list[str], str]]:
        """Each row, its fields in these columns, and the ending of its stamp."""
        for chunk in chunks(rows, _ROWS_AT_A_TIME):
            lexemes = list(map(lexeme_of, chunk))
            latest = latest_remarks([pk for pk, _ in lexemes]) if self.headings else {}
            for row, (pk, key) in zip(chunk, lexemes, strict=True):
                own = {
                    heading: text for heading, text in latest.get(pk, {}).items() if heading in self.headings
                }
                yield row, [own.get(heading, "") for heading in self.headings], self._sums.as_ending(key, own)


def leave_out_comments(run: ExportRun) -> None:
    _report(run, "glosses and comments", _comments(run))


def _comments(run: ExportRun) -> QuerySet[Comment]:
    return Comment.objects.filter(lexeme__language=run.language)


def _report(run: ExportRun, what: str, comments: QuerySet[Comment]) -> None:
    if count := comments.count():
        run.leave_out(what, f"on {comments.earliest('pk').lexeme}", count)
