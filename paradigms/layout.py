"""Laying cells out as a grammar book would, from their features alone.

>>> [grid] = lay_out(("N;NOM;SG", "N;NOM;PL", "N;GEN;SG", "N;GEN;PL"))
>>> grid.columns, grid.rows[1]
(('singular', 'plural'), Row(heading='genitive', labels=('N;GEN;SG', 'N;GEN;PL')))
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from paradigms.glosses import ORDER, Gloss, read_labels

MAX_COLUMNS = 6
MAX_ROWS = 18
# A grid with more gaps than this reads better as a list.
MIN_DENSITY = 0.4

Glosses = frozenset[Gloss]
Cells = dict[str, Glosses]

# What runs down the side, most wanted first: the dimensions that put a cell in such a grid, then
# those that join them in the row's heading.
_SIDES: tuple[tuple[set[str], set[str]], ...] = (
    ({"person"}, {"number", "gender", "clusivity", "politeness", "animacy"}),
    ({"case", "politeness"}, {"animacy"}),
    ({"possessor"}, set()),
    ({"number", "gender"}, {"animacy"}),
    ({"polarity"}, {"aspect"}),
)
# English says "past participle" and "1 singular", whatever the order of the tables.
_SPOKEN_LAST = [
    "mood",
    "voice",
    "finiteness",
    "person",
    "case",
    "number",
    "gender",
    "clusivity",
    "animacy",
    "object",
]
_ABBREVIATED = {
    "singular": "sg",
    "dual": "du",
    "plural": "pl",
    "masculine": "m",
    "feminine": "f",
    "neuter": "n",
    "common": "m/f",
    "inclusive": "incl",
    "exclusive": "excl",
}


class Row(NamedTuple):
    heading: str
    labels: tuple[str | None, ...]


class Grid(NamedTuple):
    """One table of a paradigm. A list has a single column with an empty heading."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@lru_cache(64)
def lay_out(labels: tuple[str, ...]) -> tuple[Grid, ...]:
    """Grids that hold each label once. The labels come in the order in which they were first written."""
    cells = _with_cases_as_written(read_labels(labels))
    if len(cells) > 1:
        shared = frozenset.intersection(*cells.values())
        cells = {label: glosses - shared for label, glosses in cells.items()}
    # Two labels may mean the same, such as N;PL and N;PLURAL. Neither may hide the other.
    distinct = {glosses: label for label, glosses in sorted(cells.items())}
    rest = {label: glosses for glosses, label in distinct.items()}
    twins = [Row(label, (label,)) for label in sorted(cells) if label not in rest]
    grids: list[Grid] = []
    for anchors, companions in (*_SIDES, *_other_sides(rest)):
        taken = {label: glosses for label, glosses in rest.items() if _within(glosses, anchors)}
        made = list(_sections(taken, anchors | companions, frozenset())) if len(taken) > 1 else []
        if made and _density(made) >= MIN_DENSITY:
            grids += made
            rest = {label: glosses for label, glosses in rest.items() if label not in taken}
    order = _in_order(rest.values())
    if (
        listed := [Row(_spoken(glosses) or distinct[glosses], (distinct[glosses],)) for glosses in order]
        + twins
    ):
        grids.append(Grid("other forms" if any(grid.title for grid in grids) else "", ("",), tuple(listed)))
    return tuple(
        grid._replace(rows=grid.rows[start : start + MAX_ROWS])
        for grid in grids
        for start in range(0, len(grid.rows), MAX_ROWS)
    )


@lru_cache(64)
def cell_names(labels: tuple[str, ...]) -> dict[str, str]:
    """Each label in plain words: `V;IND;PRS;1;SG` is "present indicative 1 singular"."""
    return {label: _spoken(glosses) or label for label, glosses in read_labels(labels).items()}


def _with_cases_as_written(cells: Cells) -> Cells:
    """Traditions order cases differently. Follow one if all columns do, with the nominative first."""
    columns = defaultdict(list)
    for glosses in cells.values():
        if cases := _within(glosses, {"case"}):
            columns[glosses - cases].append(min(cases))
    order = max(columns.values(), key=len, default=[])
    ranked = {case: case._replace(rank=rank) for rank, case in enumerate(order)}
    alike = all(column == [case for case in order if case in column] for column in columns.values())
    if not (order and order[0].name == "nominative" and alike):
        return cells
    return {
        label: frozenset(ranked.get(gloss, gloss) for gloss in glosses) for label, glosses in cells.items()
    }


def _other_sides(cells: Cells) -> list[tuple[set[str], set[str]]]:
    """With no side that grammar books know, the unfamiliar dimension with most values will do."""
    values = defaultdict(set)
    for glosses in cells.values():
        for gloss in glosses:
            if gloss.dimension not in ORDER and len(glosses) > 1:
                values[gloss.dimension].add(gloss)
    longest = max(sorted(values), key=lambda dimension: len(values[dimension]), default=None)
    return [({longest}, set())] if longest and len(values[longest]) > 1 else []


def _within(glosses: Glosses, dimensions: set[str]) -> Glosses:
    return frozenset(gloss for gloss in glosses if gloss.dimension in dimensions)


def _density(grids: list[Grid]) -> float:
    places = [label for grid in grids for row in grid.rows for label in row.labels]
    return 1 - places.count(None) / len(places)


def _sections(cells: Cells, side: set[str], title: Glosses) -> Iterator[Grid]:
    """One grid, or where that would be too wide, grids for each value of the first dimension on top."""
    tops = {glosses - _within(glosses, side) for glosses in cells.values()}
    if len(tops) == 1 and "person" not in side and _is_square(cells):
        side, tops = {"gender"}, {glosses - _within(glosses, {"gender"}) for glosses in cells.values()}
    shared = frozenset.intersection(*tops)
    first = next(iter(_dimensions(top - shared for top in tops)), "")
    if len(tops) <= MAX_COLUMNS or first == "object":
        yield _grid(cells, side, title | shared)
        return
    parts: dict[Glosses, Cells] = defaultdict(dict)
    for label, glosses in cells.items():
        parts[_within(glosses - shared, {first})][label] = glosses
    for value in _in_order(parts):
        yield from _sections(parts[value], side, title | value)


def _is_square(cells: Cells) -> bool:
    """Every gender has every number, so one can run down and the other across."""
    genders, numbers = (
        {_within(glosses, {name}) for glosses in cells.values()} for name in ("gender", "number")
    )
    return min(len(genders), len(numbers)) > 1 and len(genders) * len(numbers) == len(cells)


def _grid(cells: Cells, side: set[str], title: Glosses) -> Grid:
    places = {
        (_within(glosses, side), glosses - _within(glosses, side) - title): label
        for label, glosses in cells.items()
    }
    rows, columns = (_in_order(set(headings)) for headings in zip(*places, strict=True))
    return Grid(
        _spoken(title),
        tuple(map(_spoken, columns)),
        tuple(
            Row(_spoken(row, short=True), tuple(places.get((row, top)) for top in columns)) for row in rows
        ),
    )


def _dimensions(headings: Iterable[Glosses]) -> list[str]:
    """Those in use: the familiar ones in a grammar's order, then the unknown, then the object's."""
    used = {gloss.dimension for glosses in headings for gloss in glosses}
    return sorted(used, key=lambda name: (name == "object", ORDER.index(name) if name in ORDER else 99, name))


def _in_order(headings: Iterable[Glosses]) -> list[Glosses]:
    headings = list(headings)
    # Cases keep together, each with its animate and inanimate rows.
    dimensions = sorted(_dimensions(headings), key=lambda name: name in ("animacy", "politeness"))

    def place(glosses: Glosses) -> tuple[bool, list[list[Gloss]]]:
        # The unmarked comes before the marked, but a heading of minor features alone comes last.
        minor = bool(glosses) and all(
            g.dimension not in ORDER or g.dimension == "politeness" for g in glosses
        )
        return minor, [sorted(_within(glosses, {dimension})) for dimension in dimensions]

    return sorted(headings, key=place)


def _spoken(glosses: Glosses, short: bool = False) -> str:
    def place(gloss: Gloss) -> tuple[int, int, Gloss]:
        name = gloss.dimension
        late = _SPOKEN_LAST.index(name) if name in _SPOKEN_LAST else -1
        return late, ORDER.index(name) if name in ORDER else 99, gloss

    text = " ".join(gloss.name for gloss in sorted(glosses, key=place))
    if short and any(gloss.dimension == "person" for gloss in glosses):
        return re.sub(r"\w+", lambda word: _ABBREVIATED.get(word[0], word[0]), text)
    return text
