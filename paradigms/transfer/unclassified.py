"""Tables that came in with no part of speech, and the later sheet that gives them one."""

from collections.abc import Iterable

from lexicon.changes import delete_rows
from lexicon.lexemes import LexemeKey, name_lexeme
from lexicon.transfer.runs import ImportRun
from paradigms.cells import cell_key
from paradigms.models import Form, WantedCell


class Unclassified:
    def __init__(self, run: ImportRun) -> None:
        self._run = run
        self._lexemes = run.language.lexemes.filter(pos="", entries=None)
        self._cells = run.language.cells.filter(pos="")
        self._waiting = set(self._lexemes.values_list("lemma", "homograph")) if self._in_use() else set()
        self._was_in_use = bool(self._waiting)

    def _in_use(self) -> bool:
        cells = list(self._cells.all())
        return any(model.objects.filter(cell__in=cells).exists() for model in (Form, WantedCell))

    def give_pos(self, key: LexemeKey, labels: Iterable[str]) -> None:
        """So that the row makes no second lexeme. One with forms in other cells only is another word."""
        if key.pos and (key.lemma, key.homograph) in self._waiting:
            lexeme = self._lexemes.get(lemma=key.lemma, homograph=key.homograph)
            filled = set(lexeme.forms.values_list("cell__key", flat=True))
            fits = not filled or not filled.isdisjoint(map(cell_key, labels))
            if fits and not self._run.language.lexemes.filter(**key._asdict()).exists():
                self._waiting.remove((key.lemma, key.homograph))
                name_lexeme(self._run.change, lexeme, key.lemma, key.pos, homograph=True)

    def finish(self) -> None:
        if not self._in_use():
            if self._was_in_use:
                delete_rows(self._run.change, self._cells)
        elif count := self._lexemes.filter(created_in=self._run.change).count():
            self._run.unclassified += count
            self._run.note(
                f"lexemes with no part of speech: {count:,}. To give them one, import the sheet with "
                "the option “Part of speech”, or add a column “pos”."
            )
