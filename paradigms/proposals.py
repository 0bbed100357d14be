"""What the writers of suggested forms and of doubts share."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lexicon.bulk import ROWS_A_TURN, chunks, insert_rows
from lexicon.languages import locked
from lexicon.models import Batch, Decision, Lexeme, Verdict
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
    """Rows start with a lexeme's id and a cell's. Either may be gone since the model read it."""
    written = 0
    for chunk in chunks(rows, ROWS_A_TURN):
        owners = Lexeme.objects.filter(pk__in={row[0] for row in chunk}).values_list("pk", "pos")
        with locked(batch.language):
            lexemes, cells = dict(owners), dict(batch.language.cells.values_list("pk", "pos"))
            standing = [row for row in chunk if row[0] in lexemes and lexemes[row[0]] == cells.get(row[1])]
            written += insert_rows(model, fields, standing, batch=batch.pk)
    return written
