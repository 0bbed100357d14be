"""Keeping forms and suggestions right when the lexicon changes around them."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.dispatch import receiver

from lexicon.changes import Writes, delete_rows, settle, update_rows
from lexicon.errors import Refusal, Stale
from lexicon.lexemes import merging, reclassed
from lexicon.models import PENDING, Batch, Change, Decision, Lexeme, Revision, Verdict
from lexicon.parts_of_speech import among
from lexicon.undo import restored
from paradigms.cells import Cells
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import contradictory_cells, same_cell
from paradigms.models import Cell, Doubt, Form, FormSuggestion, WantedCell


def _rejections(kind: Batch.Kind) -> QuerySet[Decision]:
    subject = Cell.objects.filter(pk=OuterRef(OuterRef("cell"))).values("key")
    return Decision.objects.filter(
        lexeme=OuterRef("lexeme"),
        proposed=OuterRef("text"),
        subject=Subquery(subject),
        verdict=Verdict.REJECTED,
        batch__kind=kind,
    )


def _settle_by(proposals: QuerySet[Any], causes: QuerySet[Any]) -> None:
    proposals.filter(PENDING, Exists(causes)).update(settled_in=Subquery(causes.values("changed_in")[:1]))


@receiver(settle)
def settle_overtaken(writes: Writes, **signal: Any) -> None:
    if Form in writes.models:
        filled = writes.rows(Form).values("lexeme")
        _settle_by(FormSuggestion.objects.filter(lexeme__in=filled), same_cell())
    rejected = writes.rows(Decision).filter(verdict=Verdict.REJECTED).values("lexeme")
    if rejected.exists():
        _settle_by(FormSuggestion.objects.filter(lexeme__in=rejected), _rejections(Batch.Kind.FORMS))
        _settle_by(Doubt.objects.filter(lexeme__in=rejected), _rejections(Batch.Kind.DOUBTS))
    removals = writes.rows(Revision).filter(model=Form._meta.label)
    if removals.exists():
        gone = ~Exists(same_cell().filter(text=OuterRef("text")))
        last = Revision.objects.filter(lexeme_id=OuterRef("lexeme")).order_by("-pk").values("change")[:1]
        doubts = Doubt.objects.filter(PENDING, gone, lexeme__in=removals.values("lexeme_id"))
        doubts.update(settled_in=Subquery(last))


@receiver(merging)
def drop_doubles(change: Change, duplicate: Lexeme, target: Lexeme, **signal: Any) -> None:
    theirs = target.forms.filter(cell=OuterRef("cell"))
    delete_rows(change, duplicate.forms.filter(Exists(theirs.filter(text=OuterRef("text")))))
    delete_rows(change, duplicate.wanted_cells.filter(cell__in=target.wanted_cells.values("cell")))
    for one, other in ((duplicate, target), (target, duplicate)):
        if mark := one.forms.filter(text=DEFECTIVE, cell__in=other.forms.values("cell")).first():
            raise Refusal(f"{mark.cell} is defective in {one} but has a form in {other}. Settle that first.")


@receiver(reclassed)
def move_to_new_cells(change: Change, lexeme: Lexeme, **signal: Any) -> None:
    """A form keeps its features, with the new part of speech in place of the old."""
    cells = Cells(change)
    for model in (Form, WantedCell):
        rows = model._default_manager.filter(lexeme=lexeme)
        for cell in Cell.objects.filter(pk__in=list(rows.values_list("cell", flat=True))):
            kept = [name for name in cell.label.split(";") if name.strip().upper() != among(cell.features)]
            new = cells.get(lexeme.pos, ";".join([lexeme.pos, *kept]).strip(";") or cell.label)
            update_rows(change, rows.filter(cell=cell), cell=new)
    lexeme.form_suggestions.all().delete()
    lexeme.doubts.all().delete()


@receiver(restored, sender=Form)
def refuse_contradiction(rows: list[Form], **signal: Any) -> None:
    if mark := contradictory_cells(rows[0].language).first():
        raise Stale(f"{mark.lexeme}, {mark.cell} has been edited since. Undo that first.")
