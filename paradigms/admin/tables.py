"""What the template and the script of a paradigm table need to know."""

import json
import unicodedata
from typing import Any

from lexicon.models import Origin
from lexicon.templatetags.review import sureness
from paradigms.cell_classes import options_for
from paradigms.formats.typed import as_typed
from paradigms.models import ClassMember, Form
from paradigms.table import Slot, State, Table

# A table this small fits the screen in larger type.
ROOMY_CELLS, ROOMY_ROWS = 40, 8
SHOWN_CLASSES = 4


def table_context(table: Table) -> dict[str, Any]:
    slots, suggestions = table.slots, table.suggestions
    letters = (letter for slot in slots for text in slot.texts for letter in text if letter.isalpha())
    return {
        "table": table,
        "lexeme": table.lexeme,
        "doubt": None,
        "roomy": len(slots) <= ROOMY_CELLS and all(len(grid.rows) <= ROOMY_ROWS for grid in table.grids),
        "suggestions": suggestions,
        "lowest": min((suggestion.confidence for suggestion in suggestions), default=None),
        "shown": json.dumps({row.cell_id: row.text for row in suggestions}, ensure_ascii=False),
        "outdated": any(slot.outdated for slot in slots),
        "has_empty": any(slot.state == State.EMPTY for slot in slots),
        "right_to_left": unicodedata.bidirectional(next(letters, " ")) in ("R", "AL"),
        "details": {slot.cell.pk: _details(slot) for slot in slots},
    }


def class_context(table: Table) -> dict[str, Any]:
    """The sets of cells that the lexeme may have, each with whether the table now shows it."""
    if member := ClassMember.objects.filter(lexeme=table.lexeme).select_related("cell_class").first():
        return {"cell_class": member.cell_class}
    filled = {slot.cell for slot in table.slots if slot.state in (State.ATTESTED, State.ACCEPTED)}
    options = options_for(table.lexeme, [slot.cell for slot in table.slots], filled)
    shown = {slot.cell.pk for slot in table.slots if slot.cell in filled or slot.suggestion}
    current = min(options, key=lambda option: len(shown ^ set(option.cells)), default=None)
    return {"class_options": sorted(options, key=lambda option: option != current)[:SHOWN_CLASSES]}


def _details(slot: Slot) -> dict[str, Any]:
    return {
        "name": slot.name,
        "label": slot.cell.label,
        "stored": [form.text for form in slot.forms],
        "typed": as_typed(*slot.texts),
        "sources": [
            *dict.fromkeys(map(_source, slot.forms)),
            *["The audit finds it unlikely"] * slot.doubted,
        ],
        "corpus": slot.corpus.most_common(3),
        "candidates": [
            {
                "form": form,
                "typed": as_typed(form),
                "sure": sureness(sure),
                "tokens": tokens,
                "like": like[:2],
            }
            for form, sure, tokens, like in slot.candidates
        ],
    }


def _source(form: Form) -> str:
    change = form.created_in
    if form.origin == Origin.IMPORTED:
        return f"{change.summary.partition(chr(10))[0][:120]} ({change.at:%-d %b %Y})"
    model = f", from {form.batch}" if form.batch else ""
    return f"{form.get_origin_display()} by {change.author}{model} ({change.at:%-d %b %Y})"
