import pytest
from django.db import connection

from lexicon.changes import record
from lexicon.lexemes import add_lexeme
from lexicon.models import Change, Lexeme
from lexicon.queues import Place, Selection
from paradigms.cells import Cells
from paradigms.models import FormSuggestion
from paradigms.queues import TableQueue
from tests.admin.visiting import Visitor
from tests.core.builders import STEMS, add_verbs, fill_batch, suggest
from tests.review.lexicons import FIRST


@pytest.fixture
def with_a_noun(spanish, verbs):
    with record(spanish, None, Change.Action.EDIT) as change:
        plural = Cells(change).get("N", "N;PL")
    row = FormSuggestion.objects.get(text="salta")
    row.pk, row.lexeme, row.cell, row.frequency = None, add_lexeme(spanish, None, "casa", "N"), plural, 10
    row.save()


def walk(language, **selection):
    queue, lemmas = TableQueue(language).narrowed(Selection(**selection)), []
    place = queue.following(None)
    while place:
        lemmas.append(Lexeme.objects.get(pk=place.item).lemma)
        place = queue.following(place)
    assert [Lexeme.objects.get(pk=place.item).lemma for place in queue.places(None, 10)] == lemmas
    return " ".join(lemmas)


@pytest.mark.parametrize(
    ("selection", "lemmas"),
    [
        ({}, "contar hablar casa saltar"),
        ({"order": "rarest"}, "saltar casa hablar contar"),
        ({"order": "least-sure"}, "contar saltar casa hablar"),
        ({"order": "surest"}, "hablar casa saltar contar"),
        ({"order": "pos"}, "casa contar hablar saltar"),
        ({"pos": "N"}, "casa"),
        ({"min_confidence": 0.8, "max_confidence": 0.9}, "casa saltar"),
        ({"min_frequency": 20}, "contar hablar"),
        ({"model": "test 1", "pos": "V"}, "contar hablar saltar"),
        ({"model": "test 0"}, ""),
    ],
)
def test_a_queue_gives_each_selected_table_once_in_order(spanish, with_a_noun, selection, lemmas):
    assert walk(spanish, **selection) == lemmas


@pytest.mark.parametrize(
    ("order", "value", "lemmas"),
    [
        ("surest", 1, ["casa", "saltar"]),
        ("surest", 0.6, []),
        ("least-sure", 0.5, ["saltar", "casa"]),
        ("least-sure", 0.999, []),
    ],
)
def test_a_place_outside_the_selection_does_not_widen_it(spanish, with_a_noun, order, value, lemmas):
    queue = TableQueue(spanish).narrowed(Selection(order, min_confidence=0.8, max_confidence=0.9))
    after = Place("", value, 10**9 if queue.order.descending else 0)
    assert [Lexeme.objects.get(pk=place.item).lemma for place in queue.places(after, 10)] == lemmas


@pytest.mark.parametrize("order", ["surest", "least-sure", "commonest", "rarest"])
def test_a_step_costs_little_however_far_it_is_from_a_filters_bounds(spanish, order):
    if connection.vendor != "sqlite":
        pytest.skip("counts SQLite's instructions")
    fill_batch(suggest(spanish, []), 2000)
    queue = TableQueue(spanish).narrowed(
        Selection(order, min_confidence=0, max_confidence=1, min_frequency=0)
    )
    *_, middle, following = queue.places(None, 1000)
    instructions = []
    connection.connection.set_progress_handler(lambda: instructions.append(1), 1)
    try:
        assert queue.following(middle) == following
    finally:
        connection.connection.set_progress_handler(None, 1)
    assert len(instructions) < 500


def test_a_language_with_no_run_has_an_empty_queue(spanish):
    assert walk(spanish) == ""


def test_the_list_pages_through_equal_items_without_losing_one(spanish, viewer):
    add_verbs(spanish, {stem: {FIRST: ""} for stem in STEMS})
    suggest(spanish, [(stem, FIRST, f"{stem}o", 0.5) for stem in STEMS])
    visitor = Visitor(viewer)
    first = visitor.get("/admin/es/review/forms/list/").context
    second = visitor.get("/admin/es/review/forms/list/", {"at": first["further"]}).context
    assert [row["lexeme"].lemma for page in (first, second) for _, row in page["rows"]] == STEMS[::-1]
    assert (len(first["rows"]), second["further"]) == (50, "")


@pytest.mark.parametrize(
    "query", ["order=best", "min_confidence=101", "min_frequency=x", "at=1", "at=:nan:1", f"at=:1:{'9' * 30}"]
)
def test_a_bad_filter_is_refused_with_a_message(viewer, verbs, query):
    response = Visitor(viewer).get(f"/admin/es/review/forms/?{query}")
    assert (response.status_code, "That did not work" in response.text) == (400, True)
