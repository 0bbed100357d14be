"""Small lexicons, made through the product's own operations."""

from itertools import product

from lexicon import batches
from lexicon.changes import last_change, models_of, record
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Batch, Change, Origin, Tracked
from paradigms.cells import Cells, cell_key
from paradigms.forms import store_forms
from paradigms.models import FormSuggestion
from paradigms.proposals import insert_proposals
from paradigms.settling import table_basis
from paradigms.suggesting import SUGGESTION_FIELDS

ENDINGS = {"V;PRS;1;SG": "o", "V;PRS;3;SG": "a", "V;PRS;1;PL": "amos", "V;PRS;3;PL": "an"}
STEMS = ["".join(parts) for parts in product(["b", "c", "m", "pl", "t"], "aeiou", ["l", "nd", "rt"])]


def add_verbs(language, tables, user=None):
    """`tables` is {lemma: {cell: form}}. An empty form only makes the cell known."""
    with record(language, user, Change.Action.IMPORT, "Imported verbs") as change:
        ids, cells = lexeme_ids(change, (LexemeKey(lemma, "V") for lemma in tables)), Cells(change)
        rows = [
            (ids[LexemeKey(lemma, "V")], cells.get("V", label).pk, form)
            for lemma, table in tables.items()
            for label, form in table.items()
        ]
        store_forms(change, [row for row in rows if row[2]], Origin.IMPORTED)
    return change


def regular(stems, cells=ENDINGS):
    return {f"{stem}ar": {cell: stem + ENDINGS[cell] for cell in cells} for stem in stems}


def cell(language, label):
    return language.cells.get(key=cell_key(label))


def write_batch(language, suggestions):
    """`suggestions` is [(lemma, cell, form, confidence)]. The batch is not yet active."""
    batch = Batch.objects.create(language=language, kind="forms", model="test 1", as_of=last_change(language))
    for lemma, label, text, confidence in suggestions:
        lexeme = language.lexemes.get(lemma=lemma)
        FormSuggestion.objects.create(
            batch=batch,
            lexeme=lexeme,
            basis=table_basis(lemma, lexeme.pos, None, lexeme.forms.values_list("cell", "text")),
            cell=cell(language, label),
            text=text,
            confidence=confidence,
            candidates=[[text, confidence, 0, []]],
            telling=False,
            table_confidence=min(row[3] for row in suggestions if row[0] == lemma),
            frequency=0,
        )
    return batch


def fill_batch(batch, count):
    """One suggestion for each of so many new verbs, ever surer."""
    add_verbs(batch.language, {f"v{number}": {"V;1;SG": ""} for number in range(count)})
    only = cell(batch.language, "V;1;SG").pk
    lexemes = batch.language.lexemes.order_by("pk").values_list("pk", "lemma")
    rows = (
        (pk, only, "o", n / count, "[]", False, n / count, n, table_basis(lemma, "V", None, []))
        for n, (pk, lemma) in enumerate(lexemes)
    )
    insert_proposals(batch, FormSuggestion, SUGGESTION_FIELDS, rows)


def suggest(language, suggestions):
    batch = write_batch(language, suggestions)
    batches.activate(batch)
    return batch


def forms(language):
    return sorted(language.forms.values_list("text", flat=True))


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in models_of(Tracked)}
