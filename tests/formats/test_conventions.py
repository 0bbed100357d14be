import pytest

from lexicon.changes import record
from lexicon.conventions import set_conventions
from lexicon.errors import Refusal
from lexicon.models import Change
from lexicon.undo import undo


def replace(language, conventions):
    with record(language, None, Change.Action.PROFILE) as change:
        set_conventions(change, conventions)
    return change


def test_conventions_are_replaced_as_a_whole_and_that_can_be_undone(srg):
    before, new = srg.conventions, {"irregs": {"PLUR": "N;PL"}, "parts_of_speech": {"noun*": "N"}}
    change = replace(srg, new)
    assert srg.conventions == new
    assert replace(srg, new).pk is None
    undo(change, None)
    assert srg.conventions == before


@pytest.mark.parametrize(
    "conventions",
    [
        {"iregs": {}},
        {"irregs": ["PLUR"]},
        {"irregs": {"TWO WORDS": "N;PL"}},
        {"parts_of_speech": {"n_*": "noun"}},
        {"freeling": {"N": "NC"}},
        {"freeling": {"N": ["N C"]}},
    ],
)
def test_a_wrong_name_or_shape_is_refused(spanish, conventions):
    with pytest.raises(Refusal, match="convention"):
        replace(spanish, conventions)
