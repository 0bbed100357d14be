"""Storing rows of forms, whatever format they came in."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from lexicon.bulk import CHUNK, chunks
from lexicon.errors import Refusal
from lexicon.formats.limits import MAX_WORD_LENGTH, word_fault
from lexicon.formats.problems import MAX_PROBLEMS
from lexicon.formats.spool import Spool
from lexicon.lexemes import LexemeKey
from lexicon.models import Origin
from lexicon.parts_of_speech import among
from lexicon.transfer.runs import ImportRun
from lexicon.transfer.superseded import PASSED_OVER, superseded
from lexicon.transfer.tables import imported_word
from paradigms.cells import Cells, cell_key
from paradigms.formats.feature_sets import feature_set
from paradigms.formats.rows import DEFECTIVE, FormRow
from paradigms.forms import contradictory_cells, store_forms, want_cells
from paradigms.models import Form
from paradigms.transfer.rivals import settle_rivals


@lru_cache(maxsize=4096)
def named_pos(features: str) -> str:
    return among(feature_set(features))


class FormLoader:
    """Adds forms to what is stored. It holds one chunk in memory at a time."""

    def __init__(self, run: ImportRun, file: str) -> None:
        self.run, self.file = run, file
        self.cells = Cells(run.change)
        self._cell_ids: dict[tuple[str, str], int] = {}
        self._known_cells = set(run.language.cells.values_list("pos", "key"))
        marks = run.language.forms.filter(folded="", text=DEFECTIVE).values_list("lexeme", "cell")
        self._lines_of_marked: dict[tuple[int, int], int | None] = dict.fromkeys(marks)
        self._superseded = superseded(run.language, Form, "lexeme_id", "cell_id", "text")
        self._editing = False
        self._had_forms = run.language.forms.exists()
        # The file's forms from each chunk in which some were stored already.
        self._repeated = Spool[tuple[int, int, str]]()

    def load(self, rows: Iterable[FormRow]) -> None:
        """A row that names no part of speech waits until the other rows have shown which it must be."""
        unplaced = self._store_or_spool(
            rows, lambda chunk: [row.pos or named_pos(row.features) for row in chunk]
        )
        unplaced = self._store_or_spool(unplaced, self._pos_by_lemma)
        for chunk in chunks(self._store_or_spool(unplaced, self._pos_by_cell)):
            self._store([(row, "") for row in chunk])

    def load_edits(self, rows: Iterable[FormRow]) -> None:
        """Rows that were edited after an export are newer than any correction made before it."""
        self._superseded.clear()
        self._editing = True
        self.load(rows)

    def qualified(self, row: FormRow) -> FormRow:
        """`PL` beside the part of speech N is the cell `N;PL`, unless nouns have a cell `PL` already."""
        if not row.pos or named_pos(row.features) or (row.pos, cell_key(row.features)) in self._known_cells:
            return row
        return row._replace(features=f"{row.pos};{row.features}") if cell_key(row.features) else row

    def check(self, rivals: bool = True) -> None:
        """Call after the last change to the forms. An exported sheet shows cells whole: no `rivals`."""
        if rivals and self._had_forms:
            settle_rivals(self.run, self._repeated)
        clashes = contradictory_cells(self.run.language).select_related("lexeme", "cell")
        for mark in clashes[:MAX_PROBLEMS]:
            line = self._lines_of_marked.get((mark.lexeme_id, mark.cell_id))
            message = f"{mark.lexeme}, {mark.cell} would both hold a form and be marked as having none."
            self.run.problems.add(self.file, line, message)

    def _store_or_spool(
        self, rows: Iterable[FormRow], pos_of: Callable[[list[FormRow]], list[str]]
    ) -> Spool[FormRow]:
        """Store every row that `pos_of` can place, and give back the others."""
        waiting = Spool[FormRow]()
        for chunk in chunks(rows):
            placed = list(zip(chunk, pos_of(chunk), strict=True))
            self._store([pair for pair in placed if pair[1]])
            waiting.extend(row for row, pos in placed if not pos)
            self.run.advance()
        return waiting

    def _pos_by_lemma(self, rows: list[FormRow]) -> list[str]:
        lexemes = self.run.language.lexemes.filter(lemma__in={" ".join(row.lemma.split()) for row in rows})
        return _sole_pos(lexemes.values_list("lemma", "pos"), (" ".join(row.lemma.split()) for row in rows))

    def _pos_by_cell(self, rows: list[FormRow]) -> list[str]:
        cells = self.run.language.cells.values_list("key", "pos").iterator(CHUNK)
        return _sole_pos(cells, (cell_key(row.features) for row in rows))

    def _store(self, placed: list[tuple[FormRow, str]]) -> None:
        clean, keys = [], dict[tuple[str, str, int], LexemeKey]()
        for (lemma, features, form, _, homograph, line), pos in placed:
            try:
                if (key := keys.get((lemma, pos, homograph))) is None:
                    key = keys[lemma, pos, homograph] = LexemeKey(
                        imported_word("lemma", lemma), pos, homograph
                    )
                if form and (len(form) > MAX_WORD_LENGTH or " " in form or not form.isprintable()):
                    form = imported_word("form", form)
                cell = self._cell_ids.get((pos, features)) or self._new_cell(pos, features)
                clean.append((key, cell, form, line))
            except Refusal as refusal:
                self.run.problems.add(self.file, line, str(refusal))
        lexemes = self.run.lexeme_ids(keys.values(), revive=self._editing)
        forms, wanted, marked = [], [], self._lines_of_marked
        for key, cell, form, line in clean:
            if key not in lexemes:
                continue
            slot = (lexemes[key], cell)
            if form is None:
                wanted.append(slot)
                continue
            if self._superseded and (*slot, form) in self._superseded:
                if not Form.objects.filter(lexeme=slot[0], cell=cell, text=form).exists():
                    self.run.tally.add(PASSED_OVER, f"{form or key.lemma} ({self.file}, line {line})")
                continue
            forms.append((*slot, form))
            if form == DEFECTIVE or slot in marked:
                marked[slot] = line
        if store_forms(self.run.change, forms, Origin.IMPORTED) < len(forms) and self._had_forms:
            self._repeated.extend(forms)
            self.run.repeats(
                Form.objects.filter(lexeme__in=lexemes.values(), text__in={form[2] for form in forms})
            )
        want_cells(self.run.change, wanted)

    def _new_cell(self, pos: str, features: str) -> int:
        if fault := word_fault("cell", features):
            raise Refusal(fault)
        label = ";".join(filter(None, (feature.strip() for feature in features.split(";"))))
        cell = self._cell_ids[pos, features] = self.cells.get(pos, label).pk
        return cell


def load_forms(run: ImportRun, file: str, rows: Iterable[FormRow]) -> None:
    loader = FormLoader(run, file)
    loader.load(rows)
    loader.check()


def _sole_pos(known: Iterable[tuple[str, str]], names: Iterable[str]) -> list[str]:
    """For each name, the part of speech that it is known under, if there is just one."""
    found = defaultdict(set)
    for name, pos in known:
        found[name].add(pos)
    return [next(iter(found[name])) if len(found[name]) == 1 else "" for name in names]
