import pytest

from lexicon.errors import Refusal, Stale
from lexicon.models import Origin
from lexicon.undo import undo
from paradigms.dataset import Dataset
from paradigms.review import pending_forms
from tests.core.builders import forms, suggest
from training.bulk import Threshold, accept_above, preview


def test_the_preview_counts_the_suggestions_and_the_errors_to_expect(contar, spanish):
    shown = preview(spanish, Threshold(0.5))
    assert (shown.count, shown.expected_errors) == (2, pytest.approx(0.405))


def test_a_bulk_accept_takes_what_is_above_the_threshold_and_is_undone_as_one_step(contar, spanish):
    change = accept_above(spanish, None, Threshold(0.99))
    assert spanish.forms.get(origin=Origin.BULK).text == "cuenta"
    undo(change, None)
    assert (forms(spanish), pending_forms(spanish).count()) == (["cuento"], 2)


def test_forms_accepted_in_bulk_never_score_a_model(contar, spanish):
    accept_above(spanish, None, Threshold(0))
    dataset = Dataset(spanish)
    assert len(dataset.paradigms[0].unscored) == 2
    assert dataset.slots_since(0, []) == [(contar.pk, spanish.forms.get(text="cuento").cell_id)]


def test_nothing_is_accepted_if_a_retraining_landed_after_the_preview(contar, spanish):
    seen = preview(spanish, Threshold(0.99)).seen
    suggest(spanish, [("contar", "V;3;SG", "conta", 0.999)])
    with pytest.raises(Stale):
        accept_above(spanish, None, Threshold(0.99), seen)


@pytest.mark.parametrize("confidence", [99, -1, float("nan")])
def test_a_threshold_that_is_no_probability_is_refused(confidence):
    with pytest.raises(Refusal, match=r"0\.99"):
        Threshold(confidence)
