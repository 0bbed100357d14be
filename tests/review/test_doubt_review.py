import pytest

from tests.admin.visiting import Visitor
from tests.core.builders import forms
from tests.review.lexicons import doubt_forms
from tests.review.reviewing import Reviewer


@pytest.fixture
def desk(spanish, lexicographer, verbs):
    doubt_forms(spanish, {"cuento": "conto", "hablo": ""})
    return Reviewer(lexicographer, "doubts")


def test_the_letters_in_question_are_marked(desk, viewer):
    assert "c<u>ue</u>nto" in desk.page
    assert "conto" in Visitor(viewer).read("review/doubts/list/")


@pytest.mark.parametrize(
    ("action", "form"), [("accept", "conto"), ("reject", "cuento"), ("answer", "cuentó")]
)
def test_a_doubted_form_is_replaced_kept_or_corrected(spanish, desk, action, form):
    desk.step(action, text="cuentó")
    assert (forms(spanish)[0], desk.headword) == (form, "hablar")


@pytest.mark.parametrize("action", ["accept", "answer"])
def test_an_empty_replacement_never_wipes_a_form(spanish, desk, action):
    desk.step("skip")
    assert desk.step(action, text=" ")["level"] == "error"
    assert "hablo" in forms(spanish)


def test_the_second_reviewer_sees_what_the_first_decided(spanish, desk, colleague):
    desk.joined_by(colleague).step("reject")
    assert "already decided by colleague" in desk.step("accept")["notice"]
    assert ("Kept cuento" in desk.page, forms(spanish)[0]) == (True, "cuento")
