"""Cells to which an import adds a form while it lacks the one that is stored, as after mending a typo."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists

from lexicon.bulk import CHUNK, chunks
from lexicon.changes import delete_rows
from lexicon.transfer.runs import ImportRun
from paradigms.forms import describe, same_cell
from paradigms.models import Form


def settle_rivals(run: ImportRun, repeated: Iterable[tuple[int, int, str]]) -> None:
    """Report them or, if asked to replace, delete the stored forms. The file has those `repeated`."""
    change = run.change
    older = same_cell().exclude(changed_in=change)
    gained = Form.objects.filter(Exists(older), changed_in=change, created_in=change)
    new = defaultdict(list)
    for lexeme, cell, text in gained.values_list("lexeme", "cell", "text").iterator(CHUNK):
        new[lexeme, cell].append(text)
    given = {form for form in repeated if form[:2] in new} if new else set()
    for lexemes in chunks(sorted({lexeme for lexeme, _ in new}), 200):
        stored = (
            Form.objects.filter(lexeme__in=lexemes)
            .exclude(changed_in=change)
            .select_related("lexeme", "cell")
        )
        lacking = [
            form
            for form in stored.order_by("lexeme", "cell")
            if (slot := (form.lexeme_id, form.cell_id)) in new and (*slot, form.text) not in given
        ]
        if run.options.replace:
            for chunk in chunks(lacking):
                delete_rows(change, Form.objects.filter(pk__in=[form.pk for form in chunk]))
        else:
            run.rivals += (
                f"{form.lexeme}, {form.cell}: {describe(new[form.lexeme_id, form.cell_id])} beside {form}"
                for form in lacking
            )
