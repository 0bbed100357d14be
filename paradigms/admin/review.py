"""Reviewing suggested forms a table at a time, and editing a table on its lexeme's page."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict

from lexicon.admin.fields import IdsField
from lexicon.admin.pages import PageRequest, page
from lexicon.admin.replies import url, valid
from lexicon.admin.review import Desk, Outcome, serve
from lexicon.admin.review_filters import IdField
from lexicon.errors import Refusal, Stale
from lexicon.lexemes import latest_remarks
from lexicon.models import Change, Language, Lexeme, Role
from lexicon.queues import Place
from paradigms.admin.tables import class_context, table_context
from paradigms.cell_classes import set_own_cells
from paradigms.formats.rows import DEFECTIVE
from paradigms.formats.typed import read_typed
from paradigms.forms import set_cell
from paradigms.queues import TableQueue
from paradigms.review import Answer, decide_forms
from paradigms.settling import outdated_suggestions
from paradigms.table import table_of

LISTED_FORMS = 4


class AnswerForm(forms.Form):
    """`shown` has the suggestions that the reviewer saw, by cell, and `seen` the forms stored in `cell`."""

    shown = forms.JSONField(required=False)
    cell = IdField(required=False)
    seen = forms.JSONField(required=False)
    text = forms.CharField(required=False, max_length=5000)
    cells = IdsField()

    def clean_shown(self) -> dict[int, str]:
        pairs = self.cleaned_data["shown"] or {}
        if not isinstance(pairs, dict) or not all(isinstance(text, str) for text in pairs.values()):
            raise forms.ValidationError("Reload the page.")
        return {self.fields["cell"].clean(cell): text for cell, text in pairs.items()}

    def clean_seen(self) -> list[str]:
        texts = self.cleaned_data["seen"] or []
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise forms.ValidationError("Reload the page.")
        return texts


class TableDesk(Desk[Lexeme]):
    name = "forms"
    title = "Paradigm review"
    nouns = ("suggested form", "suggested forms")
    queue_class = TableQueue
    decisions = ("accept", "reject-all", "reject", "answer", "defective", "class")
    bulk = True
    script = "lexwright/paradigm.js"
    keys = {
        "a": "Accept every suggestion in the table",
        "← ↑ → ↓": "Move between cells",
        "n": "Go to the next unsure cell",
        "t": "Go to the cell most worth answering",
        "e Enter": "Type the cell’s form",
        "1 2 3": "Take one of the cell’s candidates",
        "r": "Reject the cell’s suggestion",
        "Shift+R": "Reject every suggestion in the table",
        "d": "Mark the cell defective: no form exists",
        "c": "Say that the lexeme has the other set of cells, where there is a choice",
        "f": "Suggest forms for the empty cells",
    }

    def load(self, item: int) -> Lexeme | None:
        return self.language.lexemes.filter(pk=item).first()

    def describe(self, item: Lexeme, data: QueryDict) -> dict[str, Any]:
        whole = table_of(item)
        used = whole.without_empty_grids()
        remarks = latest_remarks([item.pk]).get(item.pk)
        return table_context(used if used.grids else whole) | class_context(whole) | {"remarks": remarks}

    def decide(self, item: Lexeme, action: str, data: QueryDict) -> Outcome:
        values = valid(AnswerForm(data))
        if action == "class":
            own = Lexeme.objects.filter(pk=item.pk)
            change = set_own_cells(self.language, self.request.user, item.pos, own, values["cells"] or None)
            return replace(self.decided(change), stay=True, refill=True)
        if action in ("accept", "reject-all"):
            answers = [
                Answer(cell, text, (text,) if action == "accept" else ())
                for cell, text in values["shown"].items()
            ]
            return self.decided(decide_forms(item, self.request.user, answers))
        if action == "reject":
            if values["cell"] not in values["shown"]:
                raise Refusal("There is no suggestion to reject in this cell.")
            rejection = Answer(values["cell"], values["shown"][values["cell"]], ())
            return self.decided(decide_forms(item, self.request.user, [rejection]))
        texts = (DEFECTIVE,) if action == "defective" else read_typed(values["text"])
        outcome = self.decided(self._answer(item, texts, values))
        # The other suggestions are about to be worked out again.
        return replace(outcome, stay=bool(outdated_suggestions(item)))

    def _answer(self, lexeme: Lexeme, texts: tuple[str, ...], values: dict[str, Any]) -> Change:
        cell = self.language.cells.filter(pk=values["cell"]).first()
        if cell is None:
            raise Stale("This cell has been deleted since you opened the page.")
        proposed = values["shown"].get(cell.pk)
        if texts and not values["seen"]:
            # These forms are the reviewer's own, so they stand even if the suggestion has just changed.
            proposed = (
                self.queue.pending.filter(lexeme=lexeme, cell=cell).values_list("text", flat=True).first()
            )
        if proposed is None:
            return set_cell(lexeme, cell, self.request.user, texts, values["seen"])
        return decide_forms(lexeme, self.request.user, [Answer(cell.pk, proposed, texts)])

    def rows(self, items: list[int]) -> dict[int, Any]:
        suggested = defaultdict(list)
        pending = self.queue.pending.filter(lexeme__in=items)
        for lexeme, *suggestion in pending.values_list("lexeme", "confidence", "text", "frequency"):
            suggested[lexeme].append(suggestion)
        return {
            pk: {
                "lexeme": lexeme,
                "count": len(suggested[pk]),
                "least_sure": [text for _, text, _ in sorted(suggested[pk])[:LISTED_FORMS]],
                "confidence": min(suggested[pk])[0],
                "frequency": suggested[pk][0][2],
            }
            for pk, lexeme in Lexeme.objects.in_bulk(list(suggested)).items()
        }


class LexemeDesk(TableDesk):
    """The table on a lexeme's page, with all its cells."""

    embedded = True

    def describe(self, item: Lexeme, data: QueryDict) -> dict[str, Any]:
        table = table_of(item)
        return table_context(table) | class_context(table)

    def after(self, place: Place | None) -> Place | None:
        return place if place and self.load(place.item) else None

    @property
    def urls(self) -> dict[str, str]:
        return {"step": url("table_step", self.language)}


serve(TableDesk, "Paradigms", 10)


@page("table/step/", get=Role.VIEWER, post=Role.LEXICOGRAPHER)
def table_step(request: PageRequest, language: Language) -> HttpResponse:
    return LexemeDesk(request).step()
