"""A sheet's further columns, such as glosses and notes, kept as comments on its lexemes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from lexicon.bulk import chunks
from lexicon.changes import create_rows
from lexicon.errors import Refusal
from lexicon.formats.problems import quoted
from lexicon.formats.sheet import Sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import MAX_COMMENT_LENGTH, LexemeKey
from lexicon.models import Comment
from lexicon.text import fold_words
from lexicon.transfer.importing import ImportRun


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
        self._waiting = Spool[tuple[LexemeKey, str, str]]()
        self._latest: dict[str, tuple[LexemeKey, str]] = {}
        if kept := ", ".join(others.pop(column) for column in self.columns):
            run.notes.append(f"{sheet.name}: these columns are kept as comments on the lexemes: {kept}.")
        if others:
            advice = "One that is headed “gloss” or “note” is kept."
            run.notes.append(
                f"{sheet.name}: these columns were not read: {', '.join(others.values())}. {advice}"
            )

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        return self._sheet.records(self._used, self._run.problems, as_they_are=self.columns)

    def add(self, lexeme: LexemeKey, record: Mapping[str, str]) -> None:
        """A lexeme without a part of speech stands for the only one with that lemma."""
        for column in self.columns:
            if len(column) + len(record[column]) > MAX_COMMENT_LENGTH:
                raise Refusal(f"the {quoted(column)} is longer than {MAX_COMMENT_LENGTH:,} characters.")
            if record[column] and self._latest.get(column) != (lexeme, record[column]):
                self._latest[column] = lexeme, record[column]
                self._waiting.append((lexeme, column, str(record[column])))

    def store(self) -> None:
        """Call once the lexemes are stored. A comment that a lexeme has already is not repeated."""
        for chunk in chunks(self._waiting):
            lexemes = self._run.language.lexemes.filter(lemma__in={key.lemma for key, _, _ in chunk})
            fitting = defaultdict(list)
            for pk, lemma, pos, homograph in lexemes.values_list("pk", *LexemeKey._fields):
                for named in {pos, ""}:
                    fitting[LexemeKey(lemma, named, homograph)].append(pk)
            comments = []
            for key, heading, text in chunk:
                if len(fitting[key]) == 1:
                    comments.append((fitting[key][0], heading, text))
                else:
                    self._run.tally.add("Comments not kept, as their rows need a “pos”", key.lemma)
            fields = ["lexeme", "heading", "text"]
            held = set(Comment.objects.filter(lexeme__in=lexemes).values_list(*fields))
            new = ((*it, fold_words(it[2])) for it in dict.fromkeys(comments) if it not in held)
            create_rows(self._run.change, Comment, [*fields, "folded"], new)
