"""Storing and editing the forms in cells."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from lexicon.changes import check_version, create_rows, delete_rows, record
from lexicon.errors import Refusal, Stale
from lexicon.models import Batch, Change, Language, Lexeme, Origin
from lexicon.parts_of_speech import clean_pos
from lexicon.text import clean_word, fold
from paradigms.cells import Cells
from paradigms.formats.rows import DEFECTIVE
from paradigms.models import Cell, Form, WantedCell

MAX_VARIANTS = 20


def store_forms(
    change: Change, rows: Iterable[tuple[int, int, str]], origin: Origin, batch: Batch | None = None
) -> int:
    """Add (lexeme id, cell id, clean text) rows, and count those that were new."""
    return create_rows(
        change,
        Form,
        ["lexeme", "cell", "text", "folded"],
        ((lexeme, cell, text, fold(text)) for lexeme, cell, text in rows),
        language=change.language_id,
        origin=origin.value,
        batch=batch and batch.pk,
    )


def want_cells(change: Change, rows: Iterable[tuple[int, int]]) -> int:
    return create_rows(change, WantedCell, ["lexeme", "cell"], rows)


def same_cell() -> QuerySet[Form]:
    """For a subquery: the forms in the outer row's lexeme and cell."""
    return Form.objects.filter(lexeme=OuterRef("lexeme"), cell=OuterRef("cell"))


def contradictory_cells(language: Language) -> QuerySet[Form]:
    """Defective marks in cells that also hold a form. No change may leave any."""
    return language.forms.filter(Exists(same_cell().exclude(text=DEFECTIVE)), folded="", text=DEFECTIVE)


def clean_variants(texts: Sequence[str]) -> list[str]:
    if list(texts) == [DEFECTIVE]:
        return [DEFECTIVE]
    if len(texts) > MAX_VARIANTS:
        raise Refusal(f"At most {MAX_VARIANTS} variants can be typed into one cell.")
    return list(dict.fromkeys(clean_word(text) for text in texts))


def describe(texts: Iterable[str]) -> str:
    return ", ".join(text or "no form" for text in texts) or "empty"


def set_cell(
    lexeme: Lexeme, cell: Cell, user: User | None, texts: Sequence[str], seen: Sequence[str]
) -> Change:
    """Make `texts` the cell's variants, if it still holds those `seen`. [DEFECTIVE] marks it defective."""
    texts = clean_variants(texts)
    with record(lexeme.language, user, Change.Action.EDIT, lexeme=lexeme) as change:
        check_version(lexeme, lexeme.changed_in_id)
        if (cell.language_id, cell.pos) != (lexeme.language_id, lexeme.pos):
            raise Refusal(f"{lexeme} has no cell {cell}.")
        stored = lexeme.forms.filter(cell=cell)
        current = list(stored.values_list("text", flat=True))
        if set(current) != set(seen):
            author = "".join(f", by {form.changed_in.author}" for form in stored[:1])
            raise Stale(
                f"{cell} has changed since you opened the page. It is now: {describe(current)}{author}."
            )
        delete_rows(change, stored.exclude(text__in=texts))
        store_forms(change, ((lexeme.pk, cell.pk, text) for text in texts), Origin.TYPED)
        change.summary = f"{lexeme}, {cell}: {describe(current)} → {describe(texts)}"
    return change


def add_cell(language: Language, user: User | None, pos: str, label: str) -> Cell:
    """Give a part of speech one more cell, or find the one that it has. `PL` for nouns is `N;PL`."""
    pos, label = clean_pos(pos), clean_word(label)
    with record(language, user, Change.Action.EDIT) as change:
        cells = Cells(change)
        cell = cells.get(pos, cells.qualified(pos, label))
        change.summary = f"Added the cell {cell}"
    return cell


def remove_cell(cell: Cell, user: User | None, forms: int) -> Change:
    """Delete a cell from every table, with as many forms as the user knows it to hold."""
    with record(cell.language, user, Change.Action.EDIT, f"Removed the cell {cell}") as change:
        if (held := cell.forms.count()) != forms:
            raise Stale(f"{cell} holds {held:,} forms, not {forms:,}. Nothing was removed.")
        delete_rows(change, Cell.objects.filter(pk=cell.pk))
    return change
