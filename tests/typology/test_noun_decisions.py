import pytest

from lexicon.batches import activate
from lexicon.entries import add_entry
from lexicon.errors import Forbidden, Refusal, Stale
from lexicon.lexemes import add_lexeme
from lexicon.models import Batch, Decision, Origin
from lexicon.undo import undo
from tests.core.builders import everything
from tests.typology.texts import BOTH, BOUND, COUNT, MASS, classify, give_entries
from training.bulk import Threshold, accept_above, preview
from typology.profile_edits import delete_profile_row
from typology.review import (
    accept_type,
    keep_entry,
    mend_entry,
    pending_contradictions,
    pending_types,
    reject_type,
)


def suggestion(language, lemma):
    return pending_types(language).get(lemma=lemma)


def waits(language, lemma):
    return pending_types(language).filter(lemma=lemma).exists()


def test_an_accepted_type_becomes_an_entry_that_knows_its_model_and_reviewer(classified, lexicographer):
    accept_type(suggestion(classified, "temor"), lexicographer)
    entry = classified.entries.get(lexeme__lemma="temor")
    assert entry.tdl.startswith(f"temor_n-pp-pp_a := {BOUND} &") and "--OCOMPKEY _a_p_sel_rel" in entry.tdl
    assert (entry.origin, entry.batch.model, entry.created_in.user) == (
        Origin.ACCEPTED,
        "bayes 1",
        lexicographer,
    )
    assert not waits(classified, "temor")


def test_a_correction_is_the_reviewers_own_entry(classified, lexicographer):
    change = accept_type(suggestion(classified, "temor"), lexicographer, BOTH)
    assert change.summary == f"Corrected temor to {BOTH}"
    entry = classified.entries.get(lexeme__lemma="temor")
    assert (entry.type, entry.preposition, entry.origin) == (BOTH, "", Origin.TYPED)
    assert Decision.objects.values_list("proposed", "verdict").get() == (BOUND, "corrected")


def test_a_choice_outside_the_type_table_changes_nothing(classified, lexicographer, viewer):
    before, libro = everything(), suggestion(classified, "libro")
    for choice, message in {
        ("v_le",): "not in the table",
        (BOUND,): "needs a",
        (COUNT, "a"): "takes no",
    }.items():
        with pytest.raises(Refusal, match=message):
            accept_type(libro, lexicographer, *choice)
    with pytest.raises(Forbidden):
        accept_type(libro, viewer)
    assert everything() == before


def test_the_second_reviewer_is_told_who_was_first(classified, lexicographer, colleague):
    seen = suggestion(classified, "libro")
    reject_type(seen, lexicographer)
    with pytest.raises(Stale, match="already decided by lexicographer"):
        accept_type(seen, colleague)


def test_a_rejected_noun_makes_no_lexeme_and_is_not_proposed_again(classified, lexicographer):
    reject_type(suggestion(classified, "libro"), lexicographer)
    classify(classified)
    assert not waits(classified, "libro") and not classified.lexemes.filter(lemma="libro").exists()


@pytest.mark.parametrize("decide", [accept_type, reject_type])
def test_undo_brings_the_suggestion_back(classified, lexicographer, decide):
    before = everything()
    undo(decide(suggestion(classified, "libro"), lexicographer), lexicographer)
    assert everything() == before and waits(classified, "libro")


def test_a_decision_survives_a_retraining_that_proposes_the_same(classified, lexicographer):
    seen = suggestion(classified, "libro")
    classify(classified)
    assert accept_type(seen, lexicographer).summary == f"Accepted libro as {COUNT}"


def test_what_is_decided_during_a_run_is_settled_when_it_lands(classified, lexicographer):
    batch = classified.batches.get(kind=Batch.Kind.TYPES)
    reject_type(suggestion(classified, "libro"), lexicographer)
    give_entries(classified, {"agua": MASS})
    pending_types(classified).model.objects.update(settled_in=None)
    activate(batch)
    assert not waits(classified, "libro") and not waits(classified, "agua")


def test_only_an_entry_for_the_noun_settles_its_suggestion(classified, lexicographer):
    add_entry(add_lexeme(classified, lexicographer, "vino", "V"), lexicographer, "v_-_native_le")
    noun = add_lexeme(classified, lexicographer, "vino", "N")
    assert waits(classified, "vino")
    add_entry(noun, lexicographer, "n_-_col_native_le")
    assert not waits(classified, "vino")


def test_a_suggestion_never_names_a_type_that_has_left_the_table(classified):
    row = classified.noun_types.get(name=MASS)
    change = delete_profile_row(row, None, row.changed_in_id)
    assert not pending_types(classified).filter(type=MASS).exists()
    undo(change, None)
    assert waits(classified, "harina")


def test_nothing_stays_proposed_once_the_last_corpus_is_gone(classified):
    undo(classified.corpora.get().created_in, None)
    assert not pending_types(classified).exists() and not pending_contradictions(classified).exists()


def test_bulk_accept_takes_what_it_previewed_and_leaves_a_missing_preposition_to_a_person(classified):
    pending_types(classified).filter(lemma="temor").update(preposition="")
    before, threshold = everything(), Threshold(0, ["types"])
    count = preview(classified, threshold).count
    change = accept_above(classified, None, threshold)
    assert classified.entries.filter(origin=Origin.BULK).count() == count
    assert [row.lemma for row in pending_types(classified)] == ["temor"]
    undo(change, None)
    assert everything() == before


def test_mending_a_contradicted_entry_keeps_its_identifier(classified, lexicographer):
    change = mend_entry(pending_contradictions(classified).get(), lexicographer)
    assert classified.entries.get(lexeme__lemma="cerveza").tdl.startswith(f"cerveza_n := {BOTH} &")
    assert not pending_contradictions(classified).exists()
    undo(change, lexicographer)
    assert pending_contradictions(classified).get().entry.type == MASS


def test_a_kept_entry_is_not_listed_again(classified, lexicographer):
    keep_entry(pending_contradictions(classified).get(), lexicographer)
    assert not pending_contradictions(classified).exists()
    classify(classified)
    assert not pending_contradictions(classified).exists()


def test_a_second_entry_can_answer_a_contradiction(classified):
    give_entries(classified, {"cerveza": COUNT})
    assert not pending_contradictions(classified).exists()
    classify(classified)
    assert not pending_contradictions(classified).exists()
