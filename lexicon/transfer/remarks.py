"""A sheet's glosses and notes, kept as comments on its lexemes."""

from collections import defaultdict
from collections.abc import Mapping

from lexicon.bulk import chunks
from lexicon.changes import create_rows
from lexicon.errors import Refusal
from lexicon.formats.sheet import Sheet
from lexicon.formats.spool import Spool
from lexicon.lexemes import MAX_COMMENT_LENGTH, LexemeKey
from lexicon.models import Comment
from lexicon.transfer.importing import ImportRun

_NAMES = ("gloss", "meaning", "translation", "definition", "note", "comment", "remark")
REMARK_COLUMNS = {"glosses", *_NAMES, *(f"{name}s" for name in _NAMES[1:])}


class Remarks:
    def __init__(self, run: ImportRun, sheet: Sheet) -> None:
        self._run = run
        self.columns = [column for column in sheet.columns if column in REMARK_COLUMNS]
        self._waiting = Spool[tuple[LexemeKey, str]]()

    def add(self, lexeme: LexemeKey, record: Mapping[str, str]) -> None:
        """A lexeme without a part of speech stands for the only one with that lemma."""
        for column in self.columns:
            if record[column]:
                text = f"{column.capitalize()}: {record[column]}"
                if len(text) > MAX_COMMENT_LENGTH:
                    raise Refusal(f"a gloss or a note may have at most {MAX_COMMENT_LENGTH:,} characters.")
                self._waiting.append((lexeme, text))

    def store(self) -> None:
        """Call once the lexemes are stored. A comment that a lexeme has already is not repeated."""
        for chunk in chunks(self._waiting):
            lexemes = self._run.language.lexemes.filter(lemma__in={key.lemma for key, _ in chunk})
            fitting = defaultdict(list)
            for pk, lemma, pos, homograph in lexemes.values_list("pk", *LexemeKey._fields):
                for named in {pos, ""}:
                    fitting[LexemeKey(lemma, named, homograph)].append(pk)
            comments = []
            for key, text in chunk:
                if len(fitting[key]) == 1:
                    comments.append((fitting[key][0], text))
                else:
                    self._run.tally.add("Glosses and notes not kept, as their rows need a “pos”", key.lemma)
            held = set(Comment.objects.filter(lexeme__in=lexemes).values_list("lexeme", "text"))
            new = (comment for comment in dict.fromkeys(comments) if comment not in held)
            create_rows(self._run.change, Comment, ["lexeme", "text"], new)
