"""Deciding suggested noun types and contradicted entries."""

from collections.abc import Sequence
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from lexicon.batches import active_batch, by_source, pending
from lexicon.bulk import chunks, counted
from lexicon.changes import record, save_row
from lexicon.entries import NewEntry, add_entries, retype_entry
from lexicon.errors import Refusal, Stale
from lexicon.formats.problems import quoted
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import PENDING, Batch, Change, Decision, Language, Origin, Verdict
from lexicon.progress import Progress, silent
from lexicon.text import clean_preposition
from typology.models import Contradiction, NounProposal, TypeSuggestion
from typology.nouns import NOUN_POS
from typology.profile import Profile
from typology.profiling import type_table

P = TypeVar("P", bound=NounProposal)


def pending_types(language: Language) -> QuerySet[TypeSuggestion]:
    return pending(TypeSuggestion, language, Batch.Kind.TYPES)


def pending_contradictions(language: Language) -> QuerySet[Contradiction]:
    return pending(Contradiction, language, Batch.Kind.CONTRADICTIONS)


def acceptable_types(language: Language) -> QuerySet[TypeSuggestion]:
    """The pending suggestions that a threshold may take: whole ones, whose confidence is a chance."""
    table = type_table(language)
    needing = [row.name for row in table.types if table.takes_preposition(row)]
    rough = list(
        language.batches.filter(kind=Batch.Kind.TYPES, calibrated=False).values_list("pk", flat=True)
    )
    rows = pending_types(language).alias(maker=Coalesce("carried_from", "batch")).exclude(maker__in=rough)
    return rows.exclude(type__in=needing, preposition="")


def checked_choice(table: Profile, lexical_type: str, preposition: str) -> tuple[str, str]:
    """A reviewer's type and preposition as they are stored, if the type table allows them."""
    row = table.type_named(lexical_type.strip())
    if row is None:
        raise Refusal(f"{quoted(lexical_type)} is not in the table of noun types.")
    preposition = clean_preposition(preposition)
    if table.takes_preposition(row) != bool(preposition):
        need = "takes no bound preposition" if preposition else "needs a bound preposition. Choose one"
        raise Refusal(f"The type {row.name} {need}.")
    return row.name, preposition


def accept_type(
    suggestion: TypeSuggestion,
    user: User | None,
    lexical_type: str | None = None,
    preposition: str | None = None,
) -> Change:
    """Make the noun's entry: as suggested, or corrected by giving another type or preposition."""
    language = suggestion.batch.language
    with record(language, user, Change.Action.REVIEW) as change:
        current = _still_open(suggestion)
        choice = _choice(language, suggestion, lexical_type, preposition)
        verdict = _verdict(current, choice)
        [lexeme_id] = _noun_lexemes(change, [current.lemma])
        entry = NewEntry(lexeme_id, current.lemma, *choice)
        if verdict == Verdict.ACCEPTED:
            add_entries(change, [entry], Origin.ACCEPTED, current.source)
        else:
            add_entries(change, [entry], Origin.TYPED)
        correction = _describe(*choice) if verdict == Verdict.CORRECTED else ""
        _note(change, current, verdict, current.lemma, current.type, lexeme_id, correction)
        change.summary = f"{verdict.label} {current} {'to' if correction else 'as'} {_describe(*choice)}"
    return change


def reject_type(suggestion: TypeSuggestion, user: User | None) -> Change:
    """The noun gets no entry and is not suggested again. For a wrong type, correct the suggestion instead."""
    with record(
        suggestion.batch.language, user, Change.Action.REVIEW, f"Rejected the noun {suggestion}"
    ) as change:
        current = _still_open(suggestion)
        _note(change, current, Verdict.REJECTED, current.lemma, current.type)
    return change


def accept_types(change: Change, suggestions: QuerySet[TypeSuggestion], progress: Progress = silent) -> int:
    """Accept in bulk. Select the suggestions from `acceptable_types` within the change."""
    added = 0
    for source, own in by_source(suggestions.order_by("lemma"), change.language, Batch.Kind.TYPES):
        rows = counted(own.values_list("lemma", "type", "preposition"), "Accepting nouns", progress)
        entries = (
            NewEntry(lexeme_id, *row)
            for chunk in chunks(rows)
            for lexeme_id, row in zip(_noun_lexemes(change, [row[0] for row in chunk]), chunk, strict=True)
        )
        added += add_entries(change, entries, Origin.BULK, source)
    return added


def mend_entry(
    contradiction: Contradiction,
    user: User | None,
    lexical_type: str | None = None,
    preposition: str | None = None,
) -> Change:
    """Give the contradicted entry the proposed type, or another. To give it its own type is to keep it."""
    language = contradiction.batch.language
    with record(language, user, Change.Action.REVIEW) as change:
        current = _still_open(contradiction)
        entry, choice = current.entry, _choice(language, contradiction, lexical_type, preposition)
        if (choice[0].lower(), choice[1]) == (entry.type, entry.preposition):
            _keep(change, current)
        else:
            change.summary = f"{entry}: {entry.type} → {_describe(*choice)}"
            verdict = _verdict(current, choice)
            _note(change, current, verdict, entry.identifier, entry.type, entry.lexeme_id, _describe(*choice))
            retype_entry(change, entry, *choice)
    return change


def keep_entry(contradiction: Contradiction, user: User | None) -> Change:
    """The entry is right. It is not listed again while it has this type."""
    with record(contradiction.batch.language, user, Change.Action.REVIEW) as change:
        _keep(change, _still_open(contradiction))
    return change


def _keep(change: Change, contradiction: Contradiction) -> None:
    entry = contradiction.entry
    change.summary = f"Kept {entry} as {entry.type}"
    _note(change, contradiction, Verdict.REJECTED, entry.identifier, entry.type, entry.lexeme_id)


def current_proposal(seen: P) -> P:
    """The proposal for the same noun as it stands now, which may be a later run's."""
    active = active_batch(seen.batch.language, Batch.Kind(seen.batch.kind))
    same = type(seen)._default_manager.filter(batch=active, lemma=seen.lemma)
    return same.filter(PENDING).first() or same.last() or seen


def _still_open(seen: P) -> P:
    """The reviewer has judged the noun, so their decision counts whatever a later run proposes for it."""
    found = current_proposal(seen)
    found.refuse_if_settled()
    if not found.batch.active:
        raise Stale(f"{seen.type} is no longer proposed for “{seen}”. Nothing was changed.")
    return found


def _choice(
    language: Language, proposal: NounProposal, lexical_type: str | None, preposition: str | None
) -> tuple[str, str]:
    name = proposal.type if lexical_type is None else lexical_type
    if preposition is None:
        preposition = proposal.preposition if name.lower() == proposal.type.lower() else ""
    return checked_choice(type_table(language), name, preposition)


def _verdict(proposal: NounProposal, choice: tuple[str, str]) -> Verdict:
    agrees = choice[0] == proposal.type and proposal.preposition in ("", choice[1])
    return Verdict.ACCEPTED if agrees else Verdict.CORRECTED


def _describe(lexical_type: str, preposition: str) -> str:
    return f"{lexical_type} with “{preposition}”" if preposition else lexical_type


def _noun_lexemes(change: Change, lemmas: Sequence[str]) -> list[int]:
    keys = [LexemeKey(lemma, NOUN_POS) for lemma in lemmas]
    return list(map(lexeme_ids(change, keys).__getitem__, keys))


def _note(
    change: Change,
    proposal: NounProposal,
    verdict: Verdict,
    subject: str,
    proposed: str,
    lexeme_id: int | None = None,
    correction: str = "",
) -> None:
    change.lexeme_id = lexeme_id
    decision = Decision(batch=proposal.source, lexeme_id=lexeme_id, subject=subject, proposed=proposed)
    decision.confidence, decision.verdict, decision.correction = proposal.confidence, verdict, correction
    save_row(change, decision)
