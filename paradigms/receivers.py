"""Keeping forms and suggestions right when the lexicon changes around them."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.dispatch import receiver

from lexicon.bulk import chunks
from lexicon.changes import Writes, delete_rows, settle, update_rows
from lexicon.errors import Refusal, Stale
from lexicon.lexemes import merging, reclassed
from lexicon.models import Batch, Change, Decision, Entry, Language, Lexeme, Tracked
from lexicon.transfer.alphabet import SAMPLED_WORDS, list_words
from lexicon.undo import restored
from paradigms.cells import Cells
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import contradictory_cells
from paradigms.models import Cell, ClassMember, Form, FormSuggestion, WantedCell
from paradigms.settling import settle_doubts, settle_suggestions


@receiver(settle)
def settle_tables(writes: Writes, catching_up: bool = False, **signal: Any) -> None:
    language, step = writes.language, writes.steps[0]
    if not language.batches.filter(kind__in=[Batch.Kind.FORMS, Batch.Kind.DOUBTS], active=True).exists():
        return
    # A bulk accept settles the forms that it takes, and they agree with the rest.
    taken = step.action == Change.Action.BULK_ACCEPT and step.pk == writes.cause and not catching_up
    parts: list[type[Tracked]] = [Entry] if taken else [Form, Entry, Decision, ClassMember]
    lexemes = writes.values(Lexeme, "id").union(*(writes.values(model, "lexeme_id") for model in parts))
    if Cell in writes.models and (step.undone_in_id or step.revisions.exists() or step.pk != writes.cause):
        suggested = FormSuggestion.objects.filter(cell__in=writes.values(Cell, "id"))
        lexemes.update(suggested.values_list("lexeme", flat=True).distinct())
    if lexemes:
        settle_suggestions(language, lexemes, writes.cause)
        settle_doubts(language, lexemes, writes.cause)


@receiver(merging)
def drop_doubles(change: Change, duplicate: Lexeme, target: Lexeme, **signal: Any) -> None:
    theirs = target.forms.filter(cell=OuterRef("cell"))
    delete_rows(change, duplicate.forms.filter(Exists(theirs.filter(text=OuterRef("text")))))
    delete_rows(change, duplicate.wanted_cells.filter(cell__in=target.wanted_cells.values("cell")))
    if ClassMember.objects.filter(lexeme=target).exists():
        delete_rows(change, ClassMember.objects.filter(lexeme=duplicate))
    for one, other in ((duplicate, target), (target, duplicate)):
        if mark := one.forms.filter(text=DEFECTIVE, cell__in=other.forms.values("cell")).first():
            raise Refusal(f"{mark.cell} is defective in {one} but has a form in {other}. Settle that first.")


@receiver(reclassed)
def move_to_new_cells(change: Change, lexeme: Lexeme, **signal: Any) -> None:
    """A form keeps its features, with the new part of speech in place of the old. A cell left unused goes."""
    cells, left = Cells(change), set()
    held: list[tuple[Any, list[str]]] = [(Form, ["text"]), (WantedCell, [])]
    for model, distinct in held:
        rows = model.objects.filter(lexeme=lexeme)
        for cell in Cell.objects.filter(pk__in=list(rows.values_list("cell", flat=True))):
            new = cells.counterpart(cell, lexeme.pos)
            doubles = rows.filter(cell=new, **{name: OuterRef(name) for name in distinct})
            delete_rows(change, rows.filter(Exists(doubles), cell=cell))
            update_rows(change, rows.filter(cell=cell), cell=new)
            left.add(cell.pk)
    if mark := contradictory_cells(change.language).filter(lexeme=lexeme).first():
        raise Refusal(f"{mark.cell} would both hold a form and be marked as having none. Settle that first.")
    in_use = (Exists(model.objects.filter(cell=OuterRef("pk"))) for model in (Form, WantedCell))
    delete_rows(change, Cell.objects.filter(*(~used for used in in_use), pk__in=left))
    delete_rows(change, ClassMember.objects.filter(lexeme=lexeme))


@receiver(restored)
def refuse_contradiction(step: Change, **signal: Any) -> None:
    """Refuse an undo whose forms do not go with those that were written since."""
    writes = Writes(step.language, [step], step.pk)
    if Form in writes.models and (mark := contradictory_cells(step.language).first()):
        raise Stale(f"{mark.lexeme}, {mark.cell} has been edited since. Undo that first.")
    # Rows that an undo only deletes can clash with nothing.
    if step.undone_in_id and not step.revisions.exists():
        return
    for chunk in chunks(writes.values(Lexeme, "id") | writes.values(Form, "lexeme_id")):
        for form in Form.objects.filter(lexeme__in=chunk).exclude(cell__pos=F("lexeme__pos"))[:1]:
            raise Stale(
                f"The part of speech of {form.lexeme} no longer fits its forms. Undo the later edit first."
            )


@receiver(list_words)
def some_forms(language: Language, **signal: Any) -> list[str]:
    return list(language.forms.values_list("text", flat=True)[:SAMPLED_WORDS])
