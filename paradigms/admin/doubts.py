"""Reviewing the stored forms that the model finds unlikely."""

from typing import Any

import regex
from django.http import QueryDict

from lexicon.admin.review import Desk, Outcome, serve
from lexicon.errors import Refusal
from lexicon.models import Proposal
from paradigms.admin.tables import table_context
from paradigms.formats.typed import as_typed, read_typed
from paradigms.models import Doubt
from paradigms.queues import DoubtQueue
from paradigms.review import current_doubt, decide_doubt
from paradigms.table import table_of


class DoubtDesk(Desk[Doubt]):
    name = "doubts"
    title = "Unlikely forms"
    nouns = ("unlikely form", "unlikely forms")
    queue_class = DoubtQueue
    decisions = ("accept", "reject", "answer")
    keys = {
        "a": "Accept the model’s form in place of the stored one",
        "r": "Reject the doubt: keep the stored form, and do not ask again",
        "e": "Type the right form",
    }

    def load(self, item: int) -> Doubt | None:
        doubts = Doubt.objects.filter(pk=item, batch__language=self.language)
        return doubts.select_related("lexeme__language", "cell", "settled_in__user").first()

    def successor(self, item: Doubt) -> Proposal:
        return current_doubt(item)

    def describe(self, item: Doubt, data: QueryDict) -> dict[str, Any]:
        table = table_of(item.lexeme).without_empty_grids()
        name = next((slot.name for slot in table.slots if slot.cell == item.cell), item.cell.label)
        return table_context(table) | {
            "doubt": item,
            "cell_name": name,
            "typed": as_typed(item.text),
            "stored": _difference(item.text, item.expected),
            "expected": _difference(item.expected, item.text),
        }

    def decide(self, item: Doubt, action: str, data: QueryDict) -> Outcome:
        replacement: tuple[str, ...] | None
        if action == "reject":
            replacement = None
        elif action == "accept" and item.expected:
            replacement = (item.expected,)
        elif action == "answer":
            replacement = read_typed(data.get("text", ""))
        else:
            raise Refusal("The model has no form to offer here. Type one, or keep the stored form.")
        return self.decided(decide_doubt(item, self.request.user, replacement))

    def rows(self, items: list[int]) -> dict[int, Any]:
        return self.queue.pending.select_related("lexeme", "cell").in_bulk(items)


def _difference(text: str, other: str) -> tuple[str, str, str]:
    """The text's start, what differs from the other, and its end. A letter keeps its marks."""
    own, theirs = (regex.findall(r"\X", word) for word in (text, other))
    start = _shared_length(own, theirs)
    end = len(own) - _shared_length(own[start:][::-1], theirs[start:][::-1])
    return "".join(own[:start]), "".join(own[start:end]), "".join(own[end:])


def _shared_length(one: list[str], other: list[str]) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )


serve(DoubtDesk, "Unlikely forms", 30)
