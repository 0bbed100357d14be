"""Deciding suggested forms and doubts."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.batches import by_source, pending
from lexicon.bulk import counted
from lexicon.changes import create_rows, delete_rows, record
from lexicon.errors import Refusal, Stale
from lexicon.models import PENDING, Batch, Change, Decision, Language, Lexeme, Origin, Verdict
from lexicon.progress import Progress, silent
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import clean_variants, describe, store_forms
from paradigms.models import Doubt, Form, FormSuggestion

DECISION_FIELDS = ["subject", "proposed", "confidence", "verdict", "correction"]


@dataclass(frozen=True)
class Answer:
    """What a reviewer says of the form that they saw proposed for a cell.

    `forms` is (proposed,) to accept, () to reject, (DEFECTIVE,) if no form exists, or the right variants.
    """

    cell_id: int
    proposed: str
    forms: tuple[str, ...]


def pending_forms(language: Language) -> QuerySet[FormSuggestion]:
    return pending(FormSuggestion, language, Batch.Kind.FORMS)


def pending_doubts(language: Language) -> QuerySet[Doubt]:
    return pending(Doubt, language, Batch.Kind.DOUBTS)


def decide_forms(lexeme: Lexeme, user: User | None, answers: Sequence[Answer]) -> Change:
    """Apply a reviewer's answers for one lexeme, all or none.

    An answer names the form and not the suggestion's row, so it stands if a retraining has proposed
    the same form again.
    """
    if not answers or len({answer.cell_id for answer in answers}) < len(answers):
        raise Refusal("Give one answer for each cell that you decide.")
    with record(lexeme.language, user, Change.Action.REVIEW, lexeme=lexeme) as change:
        rows = lexeme.form_suggestions.filter(PENDING, batch__active=True).select_related("cell", "batch")
        suggestions = {row.cell_id: row for row in rows.defer("candidates")}
        accepted: list[tuple[int, int, str]] = []
        typed: list[tuple[int, int, str]] = []
        decisions = []
        for answer in answers:
            suggestion = _still_open(lexeme, suggestions.get(answer.cell_id), answer)
            forms = clean_variants(answer.forms)
            verdict = _verdict(answer.proposed, forms)
            for text in forms:
                (accepted if text == answer.proposed else typed).append((lexeme.pk, answer.cell_id, text))
            correction = describe(forms) if verdict == Verdict.CORRECTED else ""
            decisions.append(
                (suggestion.cell.key, answer.proposed, suggestion.confidence, verdict.value, correction)
            )
        store_forms(change, accepted, Origin.ACCEPTED, suggestion.source)
        store_forms(change, typed, Origin.TYPED)
        create_rows(
            change, Decision, DECISION_FIELDS, decisions, lexeme=lexeme.pk, batch=suggestion.source.pk
        )
        if len(answers) == 1:
            outcome = f"{answer.proposed} to {correction}" if correction else answer.proposed
            change.summary = f"{verdict.label} {outcome} ({lexeme}, {suggestion.cell})"
        else:
            verb = verdict.label if len({decision[3] for decision in decisions}) == 1 else "Decided"
            change.summary = f"{verb} {len(answers)} forms of {lexeme}"
    return change


def _verdict(proposed: str, forms: list[str]) -> Verdict:
    if not forms:
        return Verdict.REJECTED
    return Verdict.ACCEPTED if proposed in forms else Verdict.CORRECTED


def _still_open(lexeme: Lexeme, suggestion: FormSuggestion | None, answer: Answer) -> FormSuggestion:
    if suggestion and suggestion.text == answer.proposed:
        return suggestion
    decided = lexeme.decisions.filter(proposed=answer.proposed, verdict=Verdict.REJECTED).last()
    if first := lexeme.forms.filter(cell=answer.cell_id).first() or decided:
        raise Stale(
            f"This was already decided by {first.changed_in.author} ({first.changed_in}). "
            "Nothing was changed."
        )
    raise Stale(f"“{answer.proposed}” is no longer the suggestion for its cell. Nothing was changed.")


def accept_forms(change: Change, suggestions: QuerySet[FormSuggestion], progress: Progress = silent) -> int:
    """Accept in bulk. Select the suggestions from `pending_forms` within the change."""
    # In the order of the index on forms, so that it is not written all over.
    in_table_order = suggestions.order_by("lexeme")
    stored = 0
    for source, own in by_source(in_table_order, change.language, Batch.Kind.FORMS):
        rows = counted(own.values_list("lexeme", "cell", "text"), "Accepting forms", progress)
        stored += store_forms(change, rows, Origin.BULK, source)
    # Much faster than working every table out again, which the change's end therefore leaves out.
    suggestions.update(settled_in=change)
    return stored


def current_doubt(seen: Doubt) -> Doubt:
    """The doubt as it stands now, which may be a later audit's doubt of the same form."""
    same = Doubt.objects.filter(lexeme=seen.lexeme_id, cell=seen.cell_id, text=seen.text, batch__active=True)
    return same.filter(PENDING).first() or same.last() or seen


def decide_doubt(doubt: Doubt, user: User | None, replacements: Sequence[str] | None) -> Change:
    """Put these variants in place of the doubted form, or with None keep it and never hear of it again."""
    with record(doubt.batch.language, user, Change.Action.REVIEW) as change:
        current_doubt(doubt).refuse_if_settled()
        form = Form.objects.filter(lexeme=doubt.lexeme_id, cell=doubt.cell_id, text=doubt.text).first()
        if form is None:
            raise Stale(f"“{doubt.text}” is no longer in question. Nothing was changed.")
        lexeme, cell, change.lexeme_id = form.lexeme, form.cell, form.lexeme_id
        texts = [doubt.text] if replacements is None else clean_variants(replacements)
        if not texts:
            raise Refusal("Type the right form, or a dash if there is none.")
        if doubt.text in texts:
            verdict = Verdict.REJECTED
        else:
            verdict = Verdict.ACCEPTED if texts == [doubt.expected] else Verdict.CORRECTED
            delete_rows(change, lexeme.forms.filter(pk=form.pk))
        if texts != [DEFECTIVE] or not lexeme.forms.filter(cell=cell).exists():
            store_forms(change, [(lexeme.pk, cell.pk, text) for text in texts], Origin.TYPED)
        kept = texts == [doubt.text]
        change.summary = (
            f"Kept {doubt.text} ({lexeme}, {cell})"
            if kept
            else f"{lexeme}, {cell}: {doubt.text} → {describe(texts)}"
        )
        decision = (cell.key, doubt.text, doubt.score, verdict.value, "" if kept else ", ".join(texts))
        create_rows(change, Decision, DECISION_FIELDS, [decision], lexeme=lexeme.pk, batch=doubt.source.pk)
    return change
