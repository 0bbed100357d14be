"""PostgreSQL plans by statistics, which know nothing of a language or a change that is newer than they."""

import pytest
from django.db import connection

from lexicon.changes import last_change, record
from lexicon.languages import language_or_new
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Change, Origin
from lexicon.progress import silent
from lexicon.undo import undo
from paradigms.cells import Cells
from paradigms.forms import store_forms
from paradigms.queues import TableQueue
from paradigms.review import Answer, decide_forms
from tests.core.builders import fill_batch, suggest
from training.bulk import Threshold, accept_above
from training.models import JobKind
from training.running import run_here

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def on_postgresql():
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL at TEST_DATABASE_URL")


def fill(code, lexemes, at_once):
    with record(language_or_new(code), None, Change.Action.IMPORT) as change:
        cell = Cells(change).get("N", "N;PL").pk
        for start in range(0, lexemes, at_once):
            ids = lexeme_ids(change, (LexemeKey(f"w{n}", "N") for n in range(start, start + at_once)))
            store_forms(change, ((pk, cell, key.lemma) for key, pk in ids.items()), Origin.IMPORTED)
    return change


def rows_read(work, table="%"):
    def so_far():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class "
                "LEFT JOIN pg_index ON indexrelid = oid WHERE relnamespace = 'public'::regnamespace "
                "AND coalesce(indrelid, oid)::regclass::text LIKE %s",
                [table],
            )
            return cursor.fetchone()[0]

    before = so_far()
    work()
    return so_far() - before


def analyse():
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def settled_lexicon(lexemes):
    fill("es", lexemes, lexemes)
    analyse()


def decide_first(language):
    queue = TableQueue(language)
    place = queue.following(None)
    row = queue.pending.get(lexeme=place.item)
    decide_forms(row.lexeme, None, [Answer(row.cell_id, row.text, (row.text,))])
    assert queue.following(place)


def test_a_language_that_is_new_to_a_large_lexicon_is_not_read_whole_for_each_chunk():
    settled_lexicon(65_000)
    assert rows_read(lambda: fill("de", 30_000, 250)) < 40 * 30_000


def test_an_undo_does_not_try_each_later_row_against_each_of_its_own():
    settled_lexicon(20_000)
    change = fill("de", 1000, 1000)
    fill("nl", 1000, 1000)
    assert rows_read(lambda: undo(change, None)) < 100 * 1000
    assert not change.language.lexemes.exists()


def test_a_decision_does_not_read_every_suggestion_that_an_undo_has_reopened(spanish):
    fill_batch(suggest(spanish, []), 6000)
    change = accept_above(spanish, None, Threshold(0))
    analyse()
    undo(change, None)
    assert rows_read(lambda: decide_first(spanish), "paradigms_formsuggestion") < 1000


def test_a_decision_does_not_read_every_suggestion_of_a_new_run(spanish, monkeypatch):
    def write_only(run):
        fill_batch(run.new_batch("forms", "test 2", last_change(german)), 6000)
        with run.landing():
            pass

    german = language_or_new("de")
    fill_batch(suggest(spanish, []), 20_000)
    accept_above(spanish, None, Threshold(0))
    analyse()
    monkeypatch.setattr("training.fill.fill", write_only)
    run_here(german, JobKind.FILL, silent)
    assert rows_read(lambda: decide_first(german), "paradigms_formsuggestion") < 1000


def test_the_planner_is_told_how_many_forms_a_lexeme_has_whatever_its_sample_shows():
    settled_lexicon(1000)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT n_distinct FROM pg_stats WHERE tablename = 'paradigms_form' AND attname = 'lexeme_id'"
        )
        assert cursor.fetchone()[0] == pytest.approx(-1 / 20)
