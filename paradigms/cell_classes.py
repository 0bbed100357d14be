"""Saying which cells a group of lexemes has, where the model cannot tell."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from lexicon.bulk import chunks
from lexicon.changes import create_rows, delete_rows, record, save_row
from lexicon.errors import Refusal, Stale
from lexicon.models import Change, Language, Lexeme
from lexicon.parts_of_speech import NAMES
from paradigms.formats.rows import DEFECTIVE
from paradigms.glosses import feature_name
from paradigms.models import Cell, CellClass, ClassMember, Form

NAMED_FEATURES = 3


def set_own_cells(
    language: Language, user: User | None, pos: str, lexemes: QuerySet[Lexeme], cells: Collection[int] | None
) -> Change:
    """Give the lexemes of a part of speech just these cells, or with None leave that to the model."""
    with record(language, user, Change.Action.EDIT) as change:
        ids = list(lexemes.filter(pos=pos).values_list("pk", flat=True))
        if not ids:
            raise Refusal(f"No {NAMES.get(pos, 'lexeme')} is selected.")
        chosen = None if cells is None else _cell_class(change, pos, set(cells))
        for chunk in chunks(ids):
            members = ClassMember.objects.filter(lexeme__in=chunk)
            delete_rows(change, members.exclude(cell_class=chosen) if chosen else members)
            if chosen:
                for form in Form.objects.filter(lexeme__in=chunk, cell__in=chosen.lacks).exclude(
                    text=DEFECTIVE
                )[:1]:
                    raise Refusal(f"{form.lexeme} has the form {form} in {form.cell}, so it has that cell.")
                create_rows(change, ClassMember, ["lexeme"], zip(chunk), cell_class=chosen.pk)
        change.lexeme_id = ids[0] if len(ids) == 1 else None
        who = Lexeme.objects.get(pk=ids[0]) if len(ids) == 1 else f"{len(ids):,} lexemes"
        change.summary = (
            f"Set the cells of {who}: {chosen}" if chosen else f"Left the cells of {who} to the model"
        )
    return change


def filled_alike(lexeme: Lexeme) -> QuerySet[Lexeme]:
    """The lexemes that have forms in just the cells where this one has, and whose cells nobody has set."""
    forms = Form.objects.exclude(text=DEFECTIVE)
    own = list(forms.filter(lexeme=lexeme).values_list("cell", flat=True).distinct())
    theirs = forms.filter(lexeme=OuterRef("pk"))
    counts = theirs.values("lexeme").annotate(cells=Count("cell", distinct=True)).values("cells")
    rows = lexeme.language.lexemes.filter(
        ~Exists(ClassMember.objects.filter(lexeme=OuterRef("pk"))), pos=lexeme.pos
    )
    rows = rows.filter(~Exists(theirs.exclude(cell__in=own)))
    return rows.alias(cells=Subquery(counts)).filter(cells=len(own)) if own else rows


def class_name(own: Collection[Cell], every: Collection[Cell]) -> str:
    """Name a set of cells by what sets it apart: “masculine”, “no plural”, “11 of 12 cells”."""
    others = [cell for cell in every if cell not in own]
    if not others:
        return f"all {len(every)} cells"
    inside, outside = (frozenset[str]().union(*(cell.features for cell in cells)) for cells in (own, others))
    if marks := sorted(name for name in inside - outside if all(name in cell.features for cell in own)):
        return " ".join(map(feature_name, marks[:NAMED_FEATURES]))
    size, absent = (
        f"{len(own)} of {len(every)} cells",
        Counter(name for cell in others for name in cell.features - inside),
    )
    lacking = [feature_name(name) for name in sorted(absent, key=lambda name: (-absent[name], name))]
    names = lacking or [cell.label for cell in others if len(others) <= NAMED_FEATURES]
    return f"no {', '.join(names[:NAMED_FEATURES])} ({size})" if names else size


class Option(NamedTuple):
    """A set of cells that a lexeme may have."""

    name: str
    cells: list[int]


def options_for(lexeme: Lexeme, cells: Collection[Cell], filled: Collection[Cell]) -> list[Option]:
    """What a reviewer may choose between, the likeliest first. There is nothing where the class is clear."""
    # Here, because they load NumPy.
    from paradigms.filler.own_cells import Known
    from paradigms.gaps import stored_learned

    model = stored_learned(lexeme.language, lexeme.pos).get(lexeme.pos)
    lemma = "" if lexeme.language.opaque_lemmas else lexeme.lemma.lower()
    classes = model.options(Known(lemma, {cell.features for cell in filled})) if model else []
    owned = ([cell for cell in cells if cell.features in own or cell in filled] for own in classes)
    options = [Option(class_name(own, cells), [cell.pk for cell in own]) for own in owned]
    return options if len(options) > 1 else []


def _cell_class(change: Change, pos: str, ids: set[int]) -> CellClass:
    every = list(change.language.cells.filter(pos=pos).order_by("pk"))
    own = [cell for cell in every if cell.pk in ids]
    if len(own) < len(ids):
        raise Stale("One of these cells has been removed, or is of another part of speech.")
    values = {"has": sorted(ids), "lacks": [cell.pk for cell in every if cell.pk not in ids]}
    if known := change.language.cell_classes.filter(**values).first():
        return known
    new = CellClass(language=change.language, name=class_name(own, every) if own else "no cells", **values)
    save_row(change, new)
    return new
