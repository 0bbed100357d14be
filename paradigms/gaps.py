"""Choosing the empty cells to fill: those that a lexeme is likely to have, the most useful first."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Sum
from numpy.typing import NDArray

from lexicon.bulk import CHUNK, chunks
from lexicon.models import Language, WordCount
from lexicon.parts_of_speech import NAMES
from paradigms.dataset import Dataset
from paradigms.filler.cell_mixture import Floats, Masks
from paradigms.filler.data import Cell as Features
from paradigms.filler.data import Paradigm
from paradigms.filler.own_cells import Known, OwnCells, learn

MOST_SUGGESTIONS = 200_000
CELLS_AT_ONCE = 500_000
# A group is asked about if it may well have cells that it is not offered.
WORTH_ASKING = 0.05
MOST_GROUPS = 20

Learned = Mapping[str, OwnCells]


@dataclass
class LeftOut:
    """How many empty cells get no suggestion, and why."""

    unlikely: int = 0
    beyond_limit: int = 0
    # The parts of speech in which no lexeme has a form to learn from.
    untaught: list[str] = field(default_factory=list)
    # By part of speech and the cells that they have, lexemes whose tables may or may not be finished.
    groups: dict[tuple[str, frozenset[Features]], list[int]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def __str__(self) -> str:
        asked = sum(map(len, self.groups.values()))
        parts = [
            self.unlikely and f"Empty cells that their lexemes seem not to have: {self.unlikely:,}.",
            asked and f"The page Cells asks whether {asked:,} of the tables are finished.",
            self.beyond_limit and f"Left for a later run, as one has a limit: {self.beyond_limit:,} cells.",
            *(f"No {NAMES.get(pos, 'lexeme')} has a form to learn from." for pos in self.untaught),
        ]
        return " ".join(str(part) for part in parts if part)


def known_cells(dataset: Dataset, paradigm: Paradigm) -> Known:
    has, lacks = dataset.declared(paradigm.key)
    filled = [cell for cell, texts in paradigm.forms.items() if texts]
    defective = [cell for cell, texts in paradigm.forms.items() if not texts]
    lemma = "" if dataset.language.opaque_lemmas else paradigm.name.lower()
    return Known(lemma, has.union(filled) if has else filled, lacks.union(defective) if lacks else defective)


def learn_cells(dataset: Dataset) -> Learned:
    taught = {paradigm.pos for paradigm in dataset.paradigms if any(paradigm.forms.values())}
    models = {
        pos: learn([known_cells(dataset, it) for it in dataset.paradigms if it.pos == pos]) for pos in taught
    }
    return {pos: model for pos, model in models.items() if model}


def store_learned(language: Language, learned: Learned, left_out: LeftOut) -> None:
    language.learned_cells.all().delete()
    largest = sorted(left_out.groups.items(), key=lambda group: -len(group[1]))[:MOST_GROUPS]
    for pos, model in learned.items():
        groups = [lexemes[0] for (own, _), lexemes in largest if own == pos]
        language.learned_cells.create(pos=pos, content=model.dump(), open_groups=groups)


def stored_learned(language: Language, pos: str) -> Learned:
    return {row.pos: OwnCells.load(row.content) for row in language.learned_cells.filter(pos=pos)}


class _Gaps(NamedTuple):
    """Empty cells, each by its row among the paradigms and its column among the cells of its class."""

    rows: NDArray[Any]
    columns: NDArray[Any]
    chances: NDArray[Any]
    uses: NDArray[Any]

    def best(self, more: "_Gaps", limit: int) -> "_Gaps":
        joined = _Gaps(*map(np.concatenate, zip(self, more, strict=True)))
        if len(joined.uses) <= limit:
            return joined
        kept = np.sort(np.argsort(-joined.uses, kind="stable")[:limit])
        return _Gaps(*(values[kept] for values in joined))


def want_gaps(dataset: Dataset, learned: Learned, limit: int = MOST_SUGGESTIONS) -> LeftOut:
    """Have each paradigm want the empty cells that it is likely to have, up to `limit` in all.

    Cells marked as wanted come first, then those that most lexemes fill, of the commonest words.
    """
    left, paradigms = LeftOut(), dataset.paradigms
    chosen, offered = _Gaps(*(np.zeros(0, kind) for kind in (np.intp, np.intp, float, float))), 0
    frequencies = _frequencies(dataset)
    for pos, by_features in dataset.cells.items():
        cells, rows = list(by_features), [row for row, it in enumerate(paradigms) if it.pos == pos]
        if pos not in learned:
            left.untaught += [pos] * bool(rows)
            continue
        fillers = Counter(cell for row in rows for cell in paradigms[row].forms)
        usual = np.array([1 + fillers[cell] for cell in cells]) / (1 + len(rows))
        for chunk in chunks(rows, max(1, CELLS_AT_ONCE // len(cells))):
            tables = [paradigms[row] for row in chunk]
            chances, marked, offers = _weigh(dataset, learned[pos], tables, cells, left)
            common = np.log2([2 + frequencies.get((it.name, pos), 0) for it in tables])
            uses = np.where(marked, np.inf, chances * usual * common[:, None])
            across, down = np.nonzero(offers)
            chosen = chosen.best(_Gaps(np.array(chunk)[across], down, chances[offers], uses[offers]), limit)
            offered += len(across)
    left.beyond_limit = offered - len(chosen.rows)
    columns = {pos: list(cells) for pos, cells in dataset.cells.items()}
    dataset.chances = {paradigm.key: {} for paradigm in paradigms}
    for row, column, chance in zip(*(values.tolist() for values in chosen[:3]), strict=True):
        dataset.chances[paradigms[row].key][columns[paradigms[row].pos][column]] = chance
    dataset.paradigms = [replace(it, wanted=tuple(dataset.chances[it.key])) for it in paradigms]
    return left


def _weigh(
    dataset: Dataset, model: OwnCells, tables: list[Paradigm], cells: list[Features], left: LeftOut
) -> tuple[Floats, Masks, Masks]:
    """Give for each table and cell its chance, whether it is marked as wanted, and whether to fill it."""
    known = [known_cells(dataset, table) for table in tables]
    found = model.chances(
        [it._replace(has={*it.has, *table.wanted}) for it, table in zip(known, tables, strict=True)], cells
    )
    chances, offers, column = found.cells, found.offered, {cell: number for number, cell in enumerate(cells)}
    marked, empty = np.zeros_like(offers), np.ones_like(offers)
    for row, table in enumerate(tables):
        has, lacks = dataset.declared(table.key)
        absent = dataset.lacking.get(table.key)
        closed = (
            [*table.forms, *lacks, *(cell for cell in cells if absent & cell)]
            if absent
            else [*table.forms, *lacks]
        )
        empty[row, [column[cell] for cell in closed]] = False
        certain = [column[cell] for cell in (*has, *table.wanted)]
        chances[row, certain], offers[row, certain] = 1, True
        marked[row, [column[cell] for cell in table.wanted]] = True
    passed_over = empty & ~offers
    left.unlikely += int(passed_over.sum())
    for row in np.flatnonzero(
        found.finished & (passed_over & (chances >= WORTH_ASKING)).any(axis=1)
    ).tolist():
        left.groups[tables[row].pos, frozenset(known[row].has)].append(tables[row].key)
    return chances, marked, offers & empty


def _frequencies(dataset: Dataset) -> dict[tuple[str, str], int]:
    if len(dataset.paradigms) < 2:
        return {}
    counts = WordCount.objects.filter(language=dataset.language).values_list("lemma", "pos")
    return {(lemma, pos): tokens for lemma, pos, tokens in counts.annotate(Sum("count")).iterator(CHUNK)}
