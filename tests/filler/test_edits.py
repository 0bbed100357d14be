import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradigms.filler.edits import rule_between, shared_spans

forms = st.text("abc ", min_size=1, max_size=12)


@pytest.mark.parametrize(
    ("source", "target", "other", "expected"),
    [
        ("contar", "cuenta", "soltar", "suelta"),
        ("machen", "gemacht", "verklagen", "geverklagt"),
        ("kataba", "yaktubu", "darasa", "yadrusu"),
        ("aufmachen", "macht auf", "ausrauchen", "raucht aus"),
        ("macht auf", "aufmachen", "raucht aus", "ausrauchen"),
        ("hablar", "hablo", "comer", None),
    ],
)
def test_a_rule_carries_over_to_another_stem_that_it_fits(source, target, other, expected):
    assert rule_between(source, target).apply(other) == expected


@given(forms, forms)
def test_a_rule_remakes_the_form_that_it_came_from(source, target):
    assert rule_between(source, target).apply(source) == target


@given(forms, forms)
def test_shared_spans_match_and_run_through_the_target_in_order(source, target):
    written = 0
    for start, at, length in shared_spans(source, target):
        assert at >= written
        assert source[start : start + length] == target[at : at + length] != ""
        written = at + length
