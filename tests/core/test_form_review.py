import pytest

from lexicon import batches
from lexicon.errors import Stale
from lexicon.models import Origin, Verdict
from lexicon.undo import undo
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import set_cell
from paradigms.models import FormSuggestion
from paradigms.review import Answer, decide_forms, pending_forms
from tests.core.builders import add_verbs, cell, forms, suggest, write_batch


def answer(lexeme, label, proposed, *texts):
    return Answer(cell(lexeme.language, label).pk, proposed, texts)


def waiting(language):
    return sorted(pending_forms(language).values_list("text", flat=True))


def test_an_accepted_form_knows_its_model_and_its_reviewer(contar, spanish, lexicographer):
    decide_forms(contar, lexicographer, [answer(contar, "V;3;SG", "cuenta", "cuenta")])
    form = spanish.forms.get(text="cuenta")
    assert (form.origin, form.batch.model, form.created_in.user) == (Origin.ACCEPTED, "test 1", lexicographer)
    assert waiting(spanish) == ["contas"]


@pytest.mark.parametrize(
    ("texts", "verdict", "stored"),
    [
        ((), Verdict.REJECTED, ["cuento"]),
        (("cuentas", "contás"), Verdict.CORRECTED, ["contás", "cuentas", "cuento"]),
        ((DEFECTIVE,), Verdict.CORRECTED, [DEFECTIVE, "cuento"]),
    ],
)
def test_each_verdict_settles_the_suggestion_until_it_is_undone(contar, spanish, texts, verdict, stored):
    change = decide_forms(contar, None, [answer(contar, "V;2;SG", "contas", *texts)])
    assert (contar.decisions.get().verdict, forms(spanish)) == (verdict, stored)
    assert waiting(spanish) == ["cuenta"] * (verdict == Verdict.REJECTED), "a correction outdates the others"
    undo(change, None)
    assert (forms(spanish), waiting(spanish)) == (["cuento"], ["contas", "cuenta"])


def test_the_first_reviewer_wins_and_the_second_is_told(contar, spanish, lexicographer, colleague):
    decide_forms(contar, lexicographer, [answer(contar, "V;2;SG", "contas")])
    both = [answer(contar, "V;3;SG", "cuenta", "cuenta"), answer(contar, "V;2;SG", "contas", "contas")]
    with pytest.raises(Stale, match="already decided by lexicographer"):
        decide_forms(contar, colleague, both)
    assert forms(spanish) == ["cuento"]


def test_an_imported_form_settles_its_cells_suggestion(contar, spanish):
    add_verbs(spanish, {"contar": {"V;2;SG": "contas"}})
    assert waiting(spanish) == ["cuenta"]


def test_undoing_a_rejection_does_not_reopen_a_cell_filled_since(contar, spanish):
    rejection = decide_forms(contar, None, [answer(contar, "V;2;SG", "contas")])
    add_verbs(spanish, {"contar": {"V;2;SG": "contas"}})
    undo(rejection, None)
    assert waiting(spanish) == ["cuenta"]


def test_decisions_made_while_a_batch_is_written_are_respected(contar, spanish):
    batch = write_batch(spanish, [])
    decide_forms(
        contar, None, [answer(contar, "V;2;SG", "contas"), answer(contar, "V;3;SG", "cuenta", "cuenta")]
    )
    late = write_batch(spanish, [("contar", "V;2;SG", "contas", 0.7), ("contar", "V;3;SG", "conta", 0.7)])
    FormSuggestion.objects.filter(batch=late).update(batch=batch)
    batches.activate(batch)
    batches.sweep(batch)
    assert waiting(spanish) == []
    assert contar.decisions.count() == 2


def test_an_answer_outlives_a_retraining_only_if_the_form_is_the_same(contar, spanish):
    suggest(spanish, [("contar", "V;2;SG", "cuentas", 0.9), ("contar", "V;3;SG", "cuenta", 0.9)])
    decide_forms(contar, None, [answer(contar, "V;3;SG", "cuenta", "cuenta")])
    with pytest.raises(Stale, match="no longer"):
        decide_forms(contar, None, [answer(contar, "V;2;SG", "contas", "contas")])
    assert forms(spanish) == ["cuenta", "cuento"]


def test_a_form_that_an_undo_brings_back_settles_what_was_suggested_in_its_place(contar, spanish):
    emptied = set_cell(contar, cell(spanish, "V;1;SG"), None, [], ["cuento"])
    suggest(spanish, [("contar", "V;1;SG", "conto", 0.9)])
    undo(emptied, None)
    assert (forms(spanish), waiting(spanish)) == (["cuento"], ["contas", "cuenta"])
