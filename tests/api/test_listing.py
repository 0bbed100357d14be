from django.db import connection
from django.test.utils import CaptureQueriesContext

from lexicon.releases import freeze
from tests.core.builders import fill_batch, suggest
from training.jobs import queue_job

LISTS = [
    *("lexemes", "comments", "entries", "cells", "forms", "changes", "releases", "jobs"),
    *("form-suggestions", "type-suggestions", "types", "features"),
]


def test_a_longer_page_takes_no_more_queries(api, contar, nouns, spanish, manager):
    for number, kind in enumerate(["fill", "audit"]):
        api.post("comments", {"lexeme": contar.pk, "text": kind})
        queue_job(spanish, kind, manager)
        freeze(spanish, manager, kind)
        api.put(
            f"paradigms/{contar.pk}/cell",
            {"cell": "V;1;SG", "forms": ["cuento", kind], "seen": ["cuento", "fill"][: number + 1]},
        )
    suggest(spanish, [("contar", "V;2;SG", "contas", 0.7), ("contar", "V;3;SG", "cuenta", 0.9)])

    def queries(resource, limit):
        with CaptureQueriesContext(connection) as captured:
            assert len(api.read(resource, limit=limit)["results"]) == limit, resource
        return len(captured)

    for resource in LISTS:
        assert queries(resource, 2) == queries(resource, 1) <= 8, resource
    for pk in api.column("type-suggestions", "id"):
        api.post(f"type-suggestions/{pk}/accept")
    assert queries("decisions", 2) == queries("decisions", 1)


def test_the_longest_page_may_have_another_lexeme_in_each_row(api, spanish):
    fill_batch(suggest(spanish, []), 1001)
    rows = api.read("form-suggestions", limit=1000)["results"]
    assert [row["lemma"] for row in rows] == [f"v{number}" for number in range(1000, 0, -1)]


def test_a_cursor_belongs_to_its_order(api, temor):
    following = api.read("entries", limit=1)["next"]
    assert api.get(f"{following}&order=identifier").status_code == 400
