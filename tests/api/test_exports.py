import json

import pytest

from lexicon.lexemes import add_comment
from lexicon.releases import freeze
from lexicon.transfer.registry import exporters
from tests.api.lexicons import TDL, load


def test_an_export_is_sent_only_when_it_has_changed(api, temor, spanish):
    first = api.get("exports/tdl", HTTP_ACCEPT="text/plain")
    assert first.streaming
    assert first.getvalue().decode().endswith(TDL)
    add_comment(temor.lexeme, None, "No part of the TDL.")
    again = api.get("exports/tdl", HTTP_IF_NONE_MATCH=first["ETag"])
    assert (again.status_code, again["ETag"]) == (304, first["ETag"])
    load(spanish, "more.tdl", 'sal_n := n_-_m_native_le & [ STEM < "sal" > ].')
    assert b"sal_n" in api.get("exports/tdl", HTTP_IF_NONE_MATCH=first["ETag"]).getvalue()


def test_every_format_is_listed_and_whole(api, temor, contar):
    assert [format["name"] for format in api.read("exports")] == list(exporters())
    for name in ("tdl", "unimorph", "table?kind=xlsx", "paralex", "form-suggestions"):
        response = api.get(f"exports/{name}")
        assert response.status_code == 200
        assert int(response["Content-Length"]) == len(response.getvalue()) > 0


def test_what_a_format_cannot_hold_is_reported(api, contar):
    api.put(f"paradigms/{contar.pk}/cell", {"cell": "V;2;SG", "forms": [""], "seen": []})
    response = api.get("exports/unimorph")
    assert b"cuento" in response.getvalue()
    assert "defective" in json.loads(response["Lexwright-Omissions"])[0]


def test_a_release_exports_the_same_bytes_after_an_edit(api, temor, spanish):
    before = api.get("exports/tdl").getvalue()
    freeze(spanish, None, "2027.1")
    api.delete(f"entries/{temor.pk}?version={temor.changed_in_id}")
    assert api.get("exports/tdl?release=2027.1").getvalue() == before != api.get("exports/tdl").getvalue()


@pytest.mark.parametrize(
    ("path", "status"), [("xml", 400), ("tdl?kind=csv", 400), ("tdl?relase=1", 400), ("tdl?release=1", 404)]
)
def test_a_wrong_request_gets_no_file(api, temor, path, status):
    assert api.get(f"exports/{path}").status_code == status
