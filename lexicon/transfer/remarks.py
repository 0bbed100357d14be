"""A sheet's further columns, such as glosses and notes, kept as comments on its lexemes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from lexicon.bulk import chunks
from lexicon.changes import create_rows, delete_rows, save_row
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.formats.sheet import Sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import MAX_COMMENT_LENGTH, LexemeKey
from lexicon.models import Comment
from lexicon.text import fold_words
from lexicon.transfer.runs import ImportRun
from lexicon.transfer.stamps import RemarkSums
from lexicon.transfer.superseded import PASSED_OVER, superseded


class _Row(NamedTuple):
    """The texts that a row brings, by heading, and the sums of those that were edited out of it."""

    lexeme: LexemeKey
    new: dict[str, str]
    gone: set[str]


class Remarks:
    """Those of the columns not `used` or, where `only` is given, just the ones that it names."""

    def __init__(self, run: ImportRun, sheet: Sheet, used: Iterable[str], only: Collection[str] = ()) -> None:
        self._run, self._sheet, self._used = run, sheet, list(used)
        others = {
            column: quoted(heading)
            for column, heading in zip(sheet.columns, sheet.headings, strict=True)
            if column not in ("", *self._used)
        }
        self.columns = [column for column in others if column in only or not only]
        self._sums = RemarkSums(run.language)
        self._waiting = Spool[_Row]()
        self._latest: object = None
        if kept := ", ".join(others.pop(column) for column in self.columns):
            run.notes.append(f"{sheet.name}: these columns are kept as comments on the lexemes: {kept}.")
        if others:
            advice = "One that is headed “gloss” or “note” is kept."
            run.notes.append(
                f"{sheet.name}: these columns were not read: {', '.join(others.values())}. {advice}"
            )

    def records(self, alike: Collection[str] = ()) -> Iterator[tuple[int, dict[str, str]]]:
        return self._sheet.records(self._used, self._run.problems, self.columns, alike)

    def add(self, lexeme: LexemeKey, record: Mapping[str, str]) -> None:
        """A lexeme without a part of speech stands for the only one with that lemma."""
        # The rows of one lexeme mostly follow each other, and say the same.
        ending = self._sums.ending_of(record.get("id", ""))
        said = [lexeme, ending, *map(record.__getitem__, self.columns)]
        if said == self._latest or not self.columns:
            return
        texts = {column: str(record[column]) for column in self.columns if record[column]}
        for column, text in texts.items():
            if len(column) + len(text) > MAX_COMMENT_LENGTH:
                raise Refusal(f"the {quoted(column)} is longer than {MAX_COMMENT_LENGTH:,} characters.")
        self._latest, exported = said, self._sums.within(ending)
        sums = {column: self._sums.of(lexeme, column, text) for column, text in texts.items()}
        new = {column: text for column, text in texts.items() if sums[column] not in exported}
        if (gone := exported - set(sums.values())) or new:
            self._waiting.append(_Row(lexeme, new, gone))

    def store(self) -> None:
        """Call once the lexemes are stored. A comment that a lexeme has already is not repeated."""
        fields = ["lexeme", "heading", "text"]
        deleted = superseded(self._run.language, Comment, "lexeme_id", *fields[1:]) if self._waiting else ()
        for chunk in chunks(self._waiting):
            rows = list(self._with_ids(chunk))
            stored = Comment.objects.filter(lexeme__in={pk for pk, _ in rows}, heading__in=self.columns)
            self._edit([(pk, row) for pk, row in rows if row.gone], stored)
            held, new = set(stored.values_list(*fields)), []
            for comment in dict.fromkeys((pk, *remark) for pk, row in rows for remark in row.new.items()):
                if comment not in held and comment in deleted:
                    self._run.tally.add(PASSED_OVER, quoted(comment[2]))
                elif comment not in held:
                    new.append((*comment, fold_words(comment[2])))
            self._run.repeats(stored.filter(text__in={text for _, row in rows for text in row.new.values()}))
            create_rows(self._run.change, Comment, [*fields, "folded"], new)

    def _with_ids(self, rows: list[_Row]) -> Iterator[tuple[int, _Row]]:
        lexemes = self._run.language.lexemes.filter(lemma__in={row.lexeme.lemma for row in rows})
        fitting = defaultdict(list)
        for pk, lemma, pos, homograph in lexemes.values_list("pk", *LexemeKey._fields):
            for named in {pos, ""}:
                fitting[LexemeKey(lemma, named, homograph)].append(pk)
        for row in rows:
            if len(fitting[row.lexeme]) == 1:
                yield fitting[row.lexeme][0], row
            elif fitting[row.lexeme]:
                self._run.tally.add("Comments not kept, as their rows need a “pos”", row.lexeme.lemma)

    def _edit(self, rows: list[tuple[int, _Row]], stored: QuerySet[Comment]) -> None:
        """Rewrite or delete the comments that were exported, if they still read as they did."""
        by_lexeme = defaultdict(list)
        for comment in stored.order_by("pk") if rows else ():
            by_lexeme[comment.lexeme_id].append(comment)
        for pk, row in rows:
            for comment in list(by_lexeme[pk]):
                if self._sums.of(row.lexeme, comment.heading, comment.text) in row.gone:
                    by_lexeme[pk].remove(comment)
                    if text := row.new.get(comment.heading):
                        comment.text, comment.folded = text, fold_words(text)
                        save_row(self._run.change, comment)
                    else:
                        delete_rows(self._run.change, Comment.objects.filter(pk=comment.pk))
