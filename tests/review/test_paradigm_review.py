import json

import pytest

from lexicon.lexemes import delete_lexeme
from lexicon.models import Decision
from lexicon.templatetags.review import sureness
from paradigms.formats.typed import as_typed, read_typed
from paradigms.models import FormSuggestion
from tests.admin.visiting import Visitor
from tests.core.builders import add_verbs, everything, forms, suggest
from tests.review.lexicons import FIRST, SECOND, THIRD, cell_id
from tests.review.reviewing import Reviewer

STORED = ["cuento", "hablo", "salto"]


@pytest.fixture
def desk(lexicographer, verbs):
    return Reviewer(lexicographer, "forms")


def added(language):
    return [text for text in forms(language) if text not in STORED]


def test_accepting_a_table_brings_the_next_and_undo_brings_it_back(spanish, desk):
    place, before = desk.fields["place"], everything()
    reply = desk.step("accept")
    assert (added(spanish), desk.headword, reply["settled"]) == (["contas", "cuenta"], "hablar", 2)
    assert desk.step("undo", place=place, change=reply["change"])["settled"] == -2
    assert (everything(), desk.headword) == (before, "contar")


def test_a_correction_stays_on_the_table_and_asks_for_a_refill(spanish, desk):
    desk.step("answer", cell=cell_id(spanish, SECOND), text=" cuentas, contás ")
    assert (added(spanish), desk.headword, "data-outdated" in desk.page) == (
        ["contás", "cuentas"],
        "contar",
        True,
    )
    assert Decision.objects.get().verdict == "corrected"


def test_deciding_the_last_cell_moves_on(spanish, desk):
    desk.step("reject", cell=cell_id(spanish, SECOND))
    reply = desk.step("defective", cell=cell_id(spanish, THIRD))
    assert (added(spanish), desk.headword, reply["refill"]) == ([""], "hablar", False)


def test_a_stored_form_is_edited_only_if_it_is_still_what_was_seen(spanish, desk):
    edit = {"cell": cell_id(spanish, FIRST), "seen": '["cuento"]'}
    desk.step("answer", text="conto", **edit)
    assert "has changed since" in desk.step("answer", text="canto", **edit)["notice"]
    assert forms(spanish) == ["conto", "hablo", "salto"]


def test_forms_that_changed_behind_the_page_are_not_accepted(spanish, desk):
    FormSuggestion.objects.filter(text="contas").update(text="unseen")
    assert "no longer the suggestion" in desk.step("accept")["notice"]
    assert (added(spanish), "unseen" in desk.page) == ([], True)


def test_a_suggestion_that_came_after_the_page_is_left_pending(spanish, desk):
    desk.step("accept", shown=json.dumps({cell_id(spanish, THIRD): "cuenta"}))
    assert (added(spanish), desk.headword) == (["cuenta"], "contar")


def test_a_typed_form_stands_though_the_suggestion_changed_meanwhile(spanish, desk):
    FormSuggestion.objects.filter(text="contas").update(text="unseen")
    desk.step("answer", cell=cell_id(spanish, SECOND), text="cuentas")
    assert added(spanish) == ["cuentas"]


@pytest.mark.parametrize("action", ["accept", "reject-all", "reject", "answer", "defective"])
def test_the_second_reviewer_is_told_who_was_first(spanish, desk, colleague, action):
    desk.joined_by(colleague).step("accept")
    before = everything()
    reply = desk.step(action, cell=cell_id(spanish, SECOND), text="cuentas")
    assert (reply["level"], "by colleague" in reply["notice"]) == ("error", True)
    assert everything() == before


def test_two_reviewers_of_one_queue_are_given_different_tables(desk, colleague):
    other = Reviewer(colleague, "forms")
    assert (desk.headword, other.headword) == ("contar", "hablar")
    desk.step("skip")
    assert (desk.headword, Reviewer(colleague, "forms").headword) == ("saltar", "contar")


def test_a_deleted_lexeme_gives_way_to_the_next(spanish, desk):
    contar = spanish.lexemes.get(lemma="contar")
    delete_lexeme(contar, None, contar.changed_in_id)
    assert ("deleted" in desk.step("accept")["notice"], desk.headword) == (True, "hablar")


def test_skipping_keeps_the_filters_and_the_end_offers_what_was_skipped(lexicographer, verbs):
    desk = Reviewer(lexicographer, "forms", "order=surest&max_confidence=90")
    assert desk.headword == "saltar"
    desk.step("skip")
    assert desk.headword == "contar"
    desk.step("skip")
    assert "What you skipped is still waiting" in desk.page


def test_nobody_undoes_a_colleagues_decision_from_the_desk(spanish, desk, manager):
    change = desk.step("accept")["change"]
    assert Reviewer(manager, "forms").step("undo", change=change)["level"] == "error"
    assert added(spanish) == ["contas", "cuenta"]


def test_a_viewer_looks_and_skips_but_decides_nothing(spanish, viewer, verbs):
    desk = Reviewer(viewer, "forms")
    desk.step("skip")
    assert (desk.headword, 'data-action="accept"' in desk.page) == ("hablar", False)
    assert desk.post(desk.address, desk.fields | {"action": "accept"}).status_code == 403
    assert desk.post(f"/admin/es/table/{spanish.lexemes.first().pk}/refill/").status_code == 403


def test_another_languages_lexeme_is_out_of_reach(spanish, desk, outsider):
    german = Visitor(outsider)
    reply = german.post("/admin/de/review/forms/step/", desk.fields | {"action": "accept"}).json()
    assert (reply["level"], "contar" in reply["html"], added(spanish)) == ("error", False, [])
    assert german.get("/admin/es/review/forms/").status_code == 404


@pytest.mark.parametrize(
    "values",
    [
        {"shown": "[1]"},
        {"shown": '{"x": "y"}'},
        {"seen": "[1]"},
        {"cell": "9" * 30},
        {"cell": ""},
        {"text": "x" * 4000},
    ],
)
def test_a_malformed_answer_is_refused_and_changes_nothing(spanish, desk, values):
    reply = desk.step("answer", **{"cell": cell_id(spanish, SECOND), "text": "cuentas"} | values)
    assert (reply["level"], added(spanish)) == ("error", [])


def test_users_text_stays_text(spanish, viewer, lexicographer):
    hostile = '</script><b id="x">'
    add_verbs(spanish, {hostile: {FIRST: hostile, hostile: ""}})
    suggest(spanish, [(hostile, hostile, hostile, 0.5)])
    for path in ("review/forms/", "review/forms/list/"):
        page = Visitor(viewer).read(path)
        assert ("<b id" in page, "&lt;b id" in page) == (False, True)
    assert "<" not in Reviewer(lexicographer, "forms").step("accept")["notice"]


def test_a_refill_without_a_model_says_so(spanish, desk):
    reply = desk.send(f"table/{spanish.lexemes.first().pk}/refill/", cells="empty").json()
    assert "No model has been trained" in reply["refusal"]


@pytest.mark.parametrize(
    ("typed", "variants"),
    [
        ("a,b / c", ("a", "b", "c")),
        ("كتب، كتاب", ("كتب", "كتاب")),
        ("no sé,", ("no sé",)),
        ("C\\D\\", ("C\\D\\",)),
        (" ", ()),
    ],
)
def test_read_typed_are_parted(typed, variants):
    assert read_typed(typed) == variants


def test_forms_that_hold_separators_survive_being_edited():
    stored = ("and/or", "a, b", "C\\,D\\")
    assert read_typed(as_typed(*stored)) == stored


def test_a_confidence_is_never_rounded_up():
    assert [sureness(p) for p in (0, 0.29, 0.8999, 0.99, 0.9959, 1)] == [
        "<1%",
        "29%",
        "89%",
        "99%",
        "99.5%",
        "99.9%",
    ]
