"""The queue of tables with suggested forms, and that of unlikely forms."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from lexicon.models import Batch
from lexicon.parts_of_speech import NAMES
from lexicon.queues import Order, Queue
from paradigms.models import Doubt, FormSuggestion


class CellQueue(Queue):
    @cached_property
    def _cells(self) -> list[tuple[int, str]]:
        return list(self.language.cells.values_list("pk", "pos"))

    @cached_property
    def parts_of_speech(self) -> list[str]:
        used = {pos for _, pos in self._cells}
        return [pos for pos in (*NAMES, "") if pos in used]

    def of_pos(self, rows: QuerySet[Any], pos: str) -> QuerySet[Any]:
        return rows.filter(cell__in=[pk for pk, own in self._cells if own == pos])


class TableQueue(CellQueue):
    """An item is a lexeme, and is as sure as the least sure form in its table."""

    model = FormSuggestion
    kind = Batch.Kind.FORMS
    item_field = "lexeme_id"
    confidence_field = "table_confidence"
    orders = {
        "commonest": Order("Commonest first", "frequency", descending=True),
        "rarest": Order("Rarest first", "frequency"),
        "surest": Order("Surest first", "table_confidence", descending=True),
        "least-sure": Order("Least sure first", "table_confidence"),
        "pos": Order("By part of speech", "frequency", descending=True, by_pos=True),
    }


class DoubtQueue(CellQueue):
    model = Doubt
    kind = Batch.Kind.DOUBTS
    confidence_field = "score"
    orders = {
        "surest": Order("Most doubtful first", "score", descending=True),
        "least-sure": Order("Least doubtful first", "score"),
        "commonest": Order("Commonest first", "frequency", descending=True),
        "pos": Order("By part of speech", "score", descending=True, by_pos=True),
    }
