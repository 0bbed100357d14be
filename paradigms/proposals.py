"""What the writers of suggested forms and of doubts share."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lexicon.bulk import ROWS_A_TURN, chunks, insert_rows
from lexicon.locks import locked
from lexicon.models import Batch, Decision, Verdict
from paradigms.models import Doubt, FormSuggestion


def rejected_forms(kind: Batch.Kind, lexemes: list[int]) -> dict[tuple[int, str], set[str]]:
    rejected = defaultdict(set)
    for chunk in chunks(lexemes):
        decisions = Decision.objects.filter(lexeme__in=chunk, verdict=Verdict.REJECTED, batch__kind=kind)
        for lexeme, cell_key, form in decisions.values_list("lexeme", "subject", "proposed"):
            rejected[lexeme, cell_key].add(form)
    return rejected


def insert_proposals(
    batch: Batch, model: type[FormSuggestion | Doubt], fields: list[str], rows: Iterable[Any]
) -> int:
    """Write a few at a time. Activating the batch settles those whose lexeme has changed meanwhile."""
    written = 0
    for chunk in chunks(rows, ROWS_A_TURN):
        with locked(batch.language):
            written += insert_rows(model, fields, chunk, batch=batch.pk)
    return written
