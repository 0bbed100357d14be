"""Working out which suggested forms and doubts still await review.

A table's suggestions are made together, from its lemma, its class and its forms. They hold while those are
as they were, but for forms that agree with them.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from lexicon.batches import Standing, basis, leave_newest_pending, leave_pending, shown_batches, standing_of
from lexicon.bulk import chunks, id_list
from lexicon.models import Batch, Language, Lexeme
from paradigms.dataset import lacking_features
from paradigms.models import ClassMember, Doubt, Form, FormSuggestion
from paradigms.proposals import rejected_forms

LEXEMES_AT_ONCE = 1000
StoredForms = set[tuple[int, str]]


def table_basis(lemma: str, pos: str, cell_class: int | None, forms: Iterable[tuple[int, str]]) -> int:
    """Sum up a table. Forms come with the ids of their cells."""
    return basis(lemma, pos, cell_class, sorted(forms))


class _Suggested(NamedTuple):
    standing: Standing
    basis: int
    cell: int
    text: str
    confidence: float
    table_confidence: float


class _Tables:
    """Some lexemes as they stand now."""

    def __init__(self, lexemes: Iterable[int]) -> None:
        ids = id_list(lexemes)
        named = Lexeme.objects.filter(pk__in=ids).values_list("pk", "lemma", "pos")
        self.names = {pk: (lemma, pos) for pk, lemma, pos in named}
        self.classes = dict(ClassMember.objects.filter(lexeme__in=ids).values_list("lexeme", "cell_class"))
        self.forms: dict[int, StoredForms] = defaultdict(set)
        for lexeme, cell, text in Form.objects.filter(lexeme__in=ids).values_list("lexeme", "cell", "text"):
            self.forms[lexeme].add((cell, text))

    def newest_holding(self, lexeme: int, rows: list[_Suggested]) -> list[_Suggested]:
        """Of the times that a table was worked out, the last that still holds."""
        rounds = defaultdict(list)
        for row in sorted(rows, key=lambda row: -row.standing.pk):
            rounds[row.standing.source, row.basis].append(row)
        for (_, made_from), made in rounds.items() if lexeme in self.names else ():
            given = self.forms[lexeme] - {(row.cell, row.text) for row in made}
            if made_from == table_basis(*self.names[lexeme], self.classes.get(lexeme), given):
                return made
        return []


def _suggested(lexemes: Iterable[int], shown: Container[int]) -> dict[int, list[_Suggested]]:
    found, width = defaultdict(list), len(Standing._fields)
    rows = FormSuggestion.objects.filter(lexeme__in=id_list(lexemes))
    for lexeme, *values in rows.values_list("lexeme", *Standing._fields, *_Suggested._fields[1:]):
        if (standing := Standing(*values[:width])).batch in shown:
            found[lexeme].append(_Suggested(standing, *values[width:]))
    return found


def settle_suggestions(language: Language, lexemes: Iterable[int], cause: int) -> None:
    active, shown = shown_batches(language, Batch.Kind.FORMS)
    if active is None:
        return
    cells = {cell.pk: cell for cell in language.cells.all()}
    for chunk in chunks(sorted(lexemes), LEXEMES_AT_ONCE):
        if not (suggested := _suggested(chunk, shown)):
            continue
        tables, lacking = _Tables(suggested), lacking_features(language, list(suggested))
        rejected, holding = rejected_forms(Batch.Kind.FORMS, list(suggested)), set[int]()
        for lexeme, rows in suggested.items():
            filled = {cell for cell, _ in tables.forms[lexeme]}
            still_open = [
                row
                for row in tables.newest_holding(lexeme, rows)
                if (cell := cells.get(row.cell))
                and row.cell not in filled
                and row.text not in rejected.get((lexeme, cell.key), ())
                and cell.features.isdisjoint(lacking.get(lexeme, ()))
            ]
            ids, lowest = (
                [row.standing.pk for row in still_open],
                min((row.confidence for row in still_open), default=0),
            )
            holding.update(ids)
            if any(row.table_confidence != lowest for row in still_open):
                FormSuggestion.objects.filter(pk__in=ids).update(table_confidence=lowest)
        standings = (row.standing for rows in suggested.values() for row in rows)
        leave_pending(FormSuggestion, active, standings, holding, cause)


def outdated_suggestions(lexeme: Lexeme) -> dict[int, str]:
    """By cell, what was last suggested for a table that must be worked out again. Empty for any other."""
    rows = _suggested([lexeme.pk], shown_batches(lexeme.language, Batch.Kind.FORMS)[1])[lexeme.pk]
    if not rows or (tables := _Tables([lexeme.pk])).newest_holding(lexeme.pk, rows):
        return {}
    last, filled = max(rows, key=lambda row: row.standing.pk), {cell for cell, _ in tables.forms[lexeme.pk]}
    keys = dict(lexeme.language.cells.filter(pos=lexeme.pos).values_list("pk", "key"))
    rejected = rejected_forms(Batch.Kind.FORMS, [lexeme.pk])
    return {
        row.cell: row.text
        for row in rows
        if row.basis == last.basis
        and row.cell not in filled
        and row.text not in rejected[lexeme.pk, keys.get(row.cell, "")]
    }


def settle_doubts(language: Language, lexemes: Iterable[int], cause: int) -> None:
    """A doubt holds while its form is stored under the same lemma, and nobody has vouched for it."""
    active, shown = shown_batches(language, Batch.Kind.DOUBTS)
    for chunk in chunks(sorted(lexemes), LEXEMES_AT_ONCE) if active else ():
        doubts = [
            doubt for doubt in Doubt.objects.filter(lexeme__in=id_list(chunk)) if doubt.batch_id in shown
        ]
        if not (active and doubts):
            continue
        doubted = list({doubt.lexeme_id for doubt in doubts})
        tables, kept = _Tables(doubted), rejected_forms(Batch.Kind.DOUBTS, doubted)
        keys, rows = dict(language.cells.values_list("pk", "key")), []
        for doubt in doubts:
            lexeme, form = doubt.lexeme_id, (doubt.cell_id, doubt.text)
            holds = (
                form in tables.forms[lexeme]
                and doubt.basis == basis(*tables.names[lexeme])
                and doubt.text not in kept.get((lexeme, keys[doubt.cell_id]), ())
            )
            rows.append((standing_of(doubt), (lexeme, form), holds))
        leave_newest_pending(Doubt, active, rows, cause)
