"""PostgreSQL plans by statistics, which know nothing of a language or a change that is newer than they."""

import pytest
from django.db import connection

from lexicon.changes import record
from lexicon.languages import language_or_new
from lexicon.lexemes import LexemeKey, lexeme_ids
from lexicon.models import Change, Origin
from lexicon.undo import undo
from paradigms.cells import Cells
from paradigms.forms import store_forms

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


def rows_read(work):
    def so_far():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class "
                "WHERE relnamespace = 'public'::regnamespace"
            )
            return cursor.fetchone()[0]

    before = so_far()
    work()
    return so_far() - before


def settled_lexicon(lexemes):
    fill("es", lexemes, lexemes)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def test_a_language_that_is_new_to_a_large_lexicon_is_not_read_whole_for_each_chunk():
    settled_lexicon(65_000)
    assert rows_read(lambda: fill("de", 30_000, 250)) < 40 * 30_000


def test_an_undo_does_not_try_each_later_row_against_each_of_its_own():
    settled_lexicon(20_000)
    change = fill("de", 1000, 1000)
    fill("nl", 1000, 1000)
    assert rows_read(lambda: undo(change, None)) < 100 * 1000
    assert not change.language.lexemes.exists()


def test_the_planner_is_told_how_many_forms_a_lexeme_has_whatever_its_sample_shows():
    settled_lexicon(1000)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT n_distinct FROM pg_stats WHERE tablename = 'paradigms_form' AND attname = 'lexeme_id'"
        )
        assert cursor.fetchone()[0] == pytest.approx(-1 / 20)
