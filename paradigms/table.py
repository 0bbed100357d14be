"""A lexeme's table as people see it: what each cell holds, how it got there, and what speaks for it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from lexicon.models import PENDING, Lexeme, Origin
from paradigms.attestation import attested_cells, sightings
from paradigms.formats.rows import DEFECTIVE
from paradigms.layout import cell_names, lay_out
from paradigms.models import Cell, Form, FormSuggestion
from paradigms.settling import outdated_suggestions
from paradigms.suggesting import Ranked

# Below this a suggestion is flagged for a closer look.
SURE = 0.9


class State(StrEnum):
    ATTESTED = "attested"  # Imported or typed.
    ACCEPTED = "accepted"
    SUGGESTED = "suggested"
    DEFECTIVE = "defective"
    EMPTY = "unfilled"


@dataclass
class Slot:
    """One cell of one lexeme."""

    cell: Cell
    name: str
    forms: list[Form] = field(default_factory=list)
    suggestion: FormSuggestion | None = None
    corpus: Counter[str] = field(default_factory=Counter)
    doubted: bool = False
    # What was suggested before the table changed, shown until it has been worked out again.
    outdated: str = ""

    @property
    def state(self) -> State:
        if not self.forms:
            return State.SUGGESTED if self.suggestion else State.EMPTY
        if self.forms[0].text == DEFECTIVE:
            return State.DEFECTIVE
        by_model = all(form.origin in (Origin.ACCEPTED, Origin.BULK) for form in self.forms)
        return State.ACCEPTED if by_model else State.ATTESTED

    @property
    def texts(self) -> list[str]:
        return [self.suggestion.text] if self.suggestion else [form.text for form in self.forms]

    @property
    def unsure(self) -> bool:
        return self.suggestion is not None and self.suggestion.confidence < SURE

    @property
    def tokens(self) -> int:
        """How often the corpora have what the cell shows."""
        return sum(self.corpus[text] for text in {text.lower() for text in self.texts})

    @property
    def candidates(self) -> list[Ranked]:
        return [Ranked(*candidate) for candidate in self.suggestion.candidates] if self.suggestion else []


class SlotRow(NamedTuple):
    heading: str
    slots: list[Slot | None]


class SlotGrid(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[SlotRow]

    @property
    def slots(self) -> list[Slot]:
        return [slot for row in self.rows for slot in row.slots if slot]


@dataclass(frozen=True)
class Table:
    lexeme: Lexeme
    grids: list[SlotGrid]

    @property
    def slots(self) -> list[Slot]:
        return [slot for grid in self.grids for slot in grid.slots]

    @property
    def suggestions(self) -> list[FormSuggestion]:
        return [slot.suggestion for slot in self.slots if slot.suggestion]

    def without_empty_grids(self) -> "Table":
        used = [
            grid
            for grid in self.grids
            if any(slot.state != State.EMPTY or slot.outdated for slot in grid.slots)
        ]
        return Table(self.lexeme, used)


def table_of(lexeme: Lexeme) -> Table:
    """Every cell of the lexeme's part of speech, in a fixed number of queries."""
    cells = list(Cell.objects.filter(language=lexeme.language_id, pos=lexeme.pos).order_by("pk"))
    labels = tuple(cell.label for cell in cells)
    names = cell_names(labels)
    slots = {cell.pk: Slot(cell, names[cell.label]) for cell in cells}
    # A cell may have been added since the cells were read.
    for form in lexeme.forms.select_related("batch", "created_in__user").order_by("pk"):
        if slot := slots.get(form.cell_id):
            slot.forms.append(form)
    for suggestion in lexeme.form_suggestions.filter(PENDING, batch__active=True):
        if (slot := slots.get(suggestion.cell_id)) and not slot.forms:
            slot.suggestion = suggestion
    if not any(slot.suggestion for slot in slots.values()):
        for cell_id, text in outdated_suggestions(lexeme).items():
            if slot := slots.get(cell_id):
                slot.outdated = text
    for cell_id in lexeme.doubts.filter(PENDING, batch__active=True).values_list("cell", flat=True):
        if slot := slots.get(cell_id):
            slot.doubted = True

    by_features = {slot.cell.features: slot for slot in slots.values()}
    found = sightings(lexeme.language, [lexeme.lemma], {lexeme.pos: by_features})
    shown = {features: slot.texts for features, slot in by_features.items()}
    for features, counts in attested_cells(found.get((lexeme.lemma, lexeme.pos), []), shown).items():
        by_features[features].corpus = counts

    by_label: dict[str | None, Slot] = {slot.cell.label: slot for slot in slots.values()}
    grids = [
        SlotGrid(title, columns, [SlotRow(heading, list(map(by_label.get, row))) for heading, row in rows])
        for title, columns, rows in lay_out(labels)
    ]
    return Table(lexeme, grids)
