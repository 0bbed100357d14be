"""A language's stored forms, in the shape that the filler reads."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from django.db.models import Exists
from django.dispatch import Signal

from lexicon.bulk import CHUNK
from lexicon.models import Language, Lexeme, Origin
from paradigms.filler.data import Cell as Features
from paradigms.filler.data import Paradigm, Settings
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import same_cell
from paradigms.models import Cell, CellClass, ClassMember, Form, WantedCell

if TYPE_CHECKING:
    from paradigms.filler.api import Filler

# A lexeme's id and a cell's.
Slot = tuple[int, int]

# Sent with `language` and `lexemes` (None for all). A receiver returns, by lexeme id, the features
# that the lexeme does not inflect for, such as PL for a mass noun.
find_lacking = Signal()


def lacking_features(language: Language, lexemes: list[int] | None) -> dict[int, frozenset[str]]:
    lacking: dict[int, frozenset[str]] = {}
    for _, found in find_lacking.send(Dataset, language=language, lexemes=lexemes):
        lacking |= cast("dict[int, frozenset[str]]", found)
    return lacking


class Dataset:
    """Every lexeme that has cells, or one. Pending suggestions are never part of it.

    A paradigm begins by wanting the cells that were marked so. `paradigms.gaps` adds others.
    """

    def __init__(self, language: Language, lexeme: Lexeme | None = None) -> None:
        self.language = language
        self._cell_by_id = {cell.pk: cell for cell in language.cells.order_by("key")}
        self.cells: dict[str, dict[Features, Cell]] = defaultdict(dict)
        for cell in self._cell_by_id.values():
            self.cells[cell.pos][cell.features] = cell
        lexemes = Lexeme.objects.filter(pk=lexeme.pk) if lexeme else language.lexemes.all()
        features = {pk: cell.features for pk, cell in self._cell_by_id.items()}

        forms: dict[int, dict[Features, tuple[str, ...]]] = defaultdict(dict)
        unscored: dict[int, set[Features]] = defaultdict(set)
        bulk = Origin.BULK.value
        rows = Form.objects.filter(lexeme__in=lexemes).values_list("lexeme", "cell", "text", "origin")
        for owner, cell_id, text, origin in rows.order_by("lexeme", "cell", "text").iterator(CHUNK):
            # A cell may have been added since the cells were read.
            if (key := features.get(cell_id)) is not None:
                forms[owner][key] = () if text == DEFECTIVE else (*forms[owner].get(key, ()), text)
                if origin == bulk:
                    unscored[owner].add(key)

        marked: dict[int, list[Features]] = defaultdict(list)
        marks = WantedCell.objects.filter(lexeme__in=lexemes).order_by("lexeme", "cell")
        for owner, cell_id in marks.values_list("lexeme", "cell").iterator(CHUNK):
            if cell_id in features:
                marked[owner].append(features[cell_id])

        self.lacking = lacking_features(language, [lexeme.pk] if lexeme else None)
        self._class_ids = dict(
            ClassMember.objects.filter(lexeme__in=lexemes).values_list("lexeme", "cell_class")
        )
        self._classes = {
            it.pk: [frozenset(features[pk] for pk in ids if pk in features) for ids in (it.has, it.lacks)]
            for it in CellClass.objects.filter(pk__in=set(self._class_ids.values()))
        }
        # By lexeme, the chance that it has each wanted cell, where that is in doubt.
        self.chances: dict[int, dict[Features, float]] = {}

        self.paradigms: list[Paradigm] = []
        for pk, lemma, pos in lexemes.order_by("pk").values_list("pk", "lemma", "pos"):
            if cells := self.cells.get(pos):
                known = {key: texts for key, texts in forms.pop(pk, {}).items() if key in cells}
                absent = self.lacking.get(pk, frozenset())
                wanted = tuple(
                    k for k in marked.pop(pk, ()) if k in cells and k not in known and absent.isdisjoint(k)
                )
                self.paradigms.append(
                    Paradigm(lemma, pos, known, wanted, frozenset(unscored.get(pk, ())), pk)
                )

    def declared(self, lexeme: int) -> list[frozenset[Features]]:
        """The cells that somebody has said a lexeme to have, and to lack."""
        return self._classes.get(self._class_ids.get(lexeme, 0), [frozenset(), frozenset()])

    def basis_of(self, paradigm: Paradigm) -> tuple[str, str, int | None, list[tuple[int, str]]]:
        """What a table's suggestions are made from."""
        cells = self.cells[paradigm.pos]
        forms = [
            (cells[key].pk, text) for key, texts in paradigm.forms.items() for text in texts or [DEFECTIVE]
        ]
        return paradigm.name, paradigm.pos, self._class_ids.get(paradigm.key), forms

    def settings(self, method: str, seed: int) -> Settings:
        return Settings(method, seed, self.language.spaced_segments, self.language.opaque_lemmas)

    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for paradigm in self.paradigms:
            if paradigm.forms:
                cells = self.cells[paradigm.pos]
                forms = [(cells[features].key, texts) for features, texts in paradigm.forms.items()]
                digest.update(repr((paradigm.name, paradigm.pos, forms)).encode())
        return digest.hexdigest()

    def want_only(self, cell_ids: Collection[int]) -> None:
        self.paradigms = [
            replace(p, wanted=tuple(key for key in p.wanted if self.cells[p.pos][key].pk in cell_ids))
            for p in self.paradigms
        ]

    def slots_since(self, change_id: int, also: Iterable[Slot]) -> list[Slot]:
        """Cells that may score a model, among those filled after a change and those in `also`."""
        later = self.language.changes.filter(pk__gt=change_id)
        older_variant = same_cell().filter(created_in__lte=change_id)
        fresh = Form.objects.filter(~Exists(older_variant), changed_in__in=later).exclude(origin=Origin.BULK)
        by_key = {paradigm.key: paradigm for paradigm in self.paradigms}

        def scores(lexeme: int, cell_id: int) -> bool:
            paradigm, cell = by_key.get(lexeme), self._cell_by_id.get(cell_id)
            return bool(
                paradigm
                and cell
                and paradigm.forms.get(cell.features)
                and cell.features not in paradigm.unscored
            )

        return sorted(slot for slot in {*fresh.values_list("lexeme", "cell"), *also} if scores(*slot))

    def without(self, slots: Iterable[Slot]) -> list[Paradigm]:
        hidden = self._by_lexeme(slots)
        return [_hide(p, hidden[p.key]) if p.key in hidden else p for p in self.paradigms]

    def score(self, filler: "Filler", slots: Iterable[Slot]) -> int:
        """How many of these cells the filler gets right when they are hidden from it."""
        hidden = self._by_lexeme(slots)
        whole = [paradigm for paradigm in self.paradigms if paradigm.key in hidden]
        guesses = filler.fill([replace(_hide(p, hidden[p.key]), wanted=tuple(hidden[p.key])) for p in whole])
        return sum(
            candidates[0].form in paradigm.forms[features]
            for paradigm, table in zip(whole, guesses, strict=True)
            for features, candidates in table.items()
            if candidates
        )

    def _by_lexeme(self, slots: Iterable[Slot]) -> dict[int, list[Features]]:
        grouped: dict[int, list[Features]] = {}
        for lexeme, cell_id in slots:
            grouped.setdefault(lexeme, []).append(self._cell_by_id[cell_id].features)
        return grouped


def _hide(paradigm: Paradigm, cells: list[Features]) -> Paradigm:
    return replace(paradigm, forms={key: texts for key, texts in paradigm.forms.items() if key not in cells})
