"""Deciding suggested forms and doubts."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.batches import active_batch, pending
from lexicon.bulk import counted
from lexicon.changes import create_rows, delete_rows, record
from lexicon.errors import Refusal, Stale
from lexicon.models import Batch, Change, Decision, Language, Lexeme, Origin, Verdict
from lexicon.progress import Progress, silent
from paradigms.forms import clean_variants, describe, store_forms
from paradigms.models import Doubt, FormSuggestion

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
        rows = FormSuggestion.objects.filter(lexeme=lexeme, batch__active=True).select_related(
            "cell", "batch"
        )
        suggestions = {row.cell_id: row for row in rows.defer("candidates")}
        accepted: list[tuple[int, int, str]] = []
        typed: list[tuple[int, int, str]] = []
        decisions = []
        for answer in answers:
            suggestion = _still_open(suggestions.get(answer.cell_id), answer)
            forms = clean_variants(answer.forms)
            verdict = _verdict(answer.proposed, forms)
            for text in forms:
                (accepted if text == answer.proposed else typed).append((lexeme.pk, answer.cell_id, text))
            correction = describe(forms) if verdict == Verdict.CORRECTED else ""
            decisions.append(
                (suggestion.cell.key, answer.proposed, suggestion.confidence, verdict.value, correction)
            )
        store_forms(change, accepted, Origin.ACCEPTED, suggestion.batch)
        store_forms(change, typed, Origin.TYPED)
        create_rows(change, Decision, DECISION_FIELDS, decisions, lexeme=lexeme.pk, batch=suggestion.batch_id)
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


def _still_open(suggestion: FormSuggestion | None, answer: Answer) -> FormSuggestion:
    if suggestion:
        suggestion.refuse_if_settled()
    if suggestion is None or suggestion.text != answer.proposed:
        raise Stale(f"“{answer.proposed}” is no longer the suggestion for its cell. Nothing was changed.")
    return suggestion


def accept_forms(change: Change, suggestions: QuerySet[FormSuggestion], progress: Progress = silent) -> int:
    """Accept in bulk. Select the suggestions from `pending_forms` within the change."""
    # In the order of the index on forms, so that it is not written all over.
    in_table_order = suggestions.order_by("lexeme")
    rows = counted(in_table_order.values_list("lexeme", "cell", "text"), "Accepting forms", progress)
    stored = store_forms(change, rows, Origin.BULK, active_batch(change.language, Batch.Kind.FORMS))
    # The change's end would settle them too, but by looking each one up from its form.
    suggestions.update(settled_in=change)
    return stored


def decide_doubt(doubt: Doubt, user: User | None, replacement: str | None) -> Change:
    """Replace the doubted form, or with None keep it and never hear of it again."""
    lexeme = doubt.lexeme
    with record(lexeme.language, user, Change.Action.REVIEW, lexeme=lexeme) as change:
        stored = lexeme.forms.filter(cell=doubt.cell, text=doubt.text)
        current = Doubt.objects.filter(pk=doubt.pk).first()
        if current:
            current.refuse_if_settled()
        if not (current and stored.exists()):
            raise Stale(f"“{doubt.text}” is no longer in question. Nothing was changed.")
        text = doubt.text if replacement is None else clean_variants([replacement])[0]
        if text == doubt.text:
            verdict, change.summary = Verdict.REJECTED, f"Kept {text} ({lexeme}, {doubt.cell})"
        else:
            verdict = Verdict.ACCEPTED if text == doubt.expected else Verdict.CORRECTED
            change.summary = f"{lexeme}, {doubt.cell}: {doubt.text} → {describe([text])}"
            delete_rows(change, stored)
            if text or not lexeme.forms.filter(cell=doubt.cell).exists():
                store_forms(change, [(lexeme.pk, doubt.cell_id, text)], Origin.TYPED)
        decision = (
            doubt.cell.key,
            doubt.text,
            doubt.score,
            verdict.value,
            "" if text == doubt.text else text,
        )
        create_rows(change, Decision, DECISION_FIELDS, [decision], lexeme=lexeme.pk, batch=doubt.batch_id)
    return change
