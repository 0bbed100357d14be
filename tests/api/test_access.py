"""Every operation in the schema, tried by those who may not use it."""

import re
import subprocess
import sys

import pytest
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from lexicon.models import Membership
from tests.api.clients import SPANISH, Api
from tests.core.builders import everything


@pytest.fixture(scope="module")
def operations():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    return [
        (method.upper(), re.sub("{.*?}", "1", path.replace("{language}", "es").replace("s/{name}", "s/tdl")))
        for path, methods in paths.items()
        for method in methods
    ]


def statuses(client, operations):
    return {client.generic(method, path).status_code for method, path in operations}


def test_nothing_answers_an_anonymous_client(spanish, operations):
    others = [
        ("GET", "/api/v1/"),
        ("GET", "/api/v1/schema"),
        ("GET", "/api/v2/"),
        ("OPTIONS", SPANISH + "jobs"),
    ]
    assert statuses(APIClient(), operations + others) == {401}
    assert APIClient().get("/api/v1/docs").url.startswith("/admin/login/")


def test_a_language_without_a_role_looks_like_none_at_all(spanish, outsider, operations):
    api = Api(outsider)
    assert statuses(api, [(method, path) for method, path in operations if "/es" in path]) == {404}
    assert (
        api.get("lexemes").json()["detail"].replace("“es”", "“xx”")
        == (api.get("/api/v1/languages/xx/lexemes").json()["detail"])
    )
    assert api.column("/api/v1/languages", "code") == ["de"]


def test_a_viewer_writes_nothing(contar, viewer, operations):
    before = everything()
    writing = [(method, path) for method, path in operations if method != "GET" and "/reports/" not in path]
    assert statuses(Api(viewer), writing) == {403}
    assert everything() == before


def test_rows_cannot_be_reached_through_another_language(contar, temor, outsider):
    api, german = Api(outsider), "/api/v1/languages/de/"
    for path in (f"lexemes/{contar.pk}", f"paradigms/{contar.pk}", f"entries/{temor.pk}"):
        assert api.get(german + path).status_code == 404
    assert api.post(f"{german}changes/{contar.created_in_id}/undo").status_code == 404
    assert api.post(f"{german}comments", {"lexeme": contar.pk, "text": "Hallo"}).status_code == 404
    for path in ("form-suggestions", "entries", "changes", "comments", "decisions"):
        assert api.all(german + path, lexeme=contar.pk) == []


def test_a_token_dies_with_its_user_and_follows_their_role(api, lexicographer):
    assert api.read("/api/v1/languages/ES")["role"] == "lexicographer"
    Membership.objects.filter(user=lexicographer).delete()
    assert api.get("lexemes").status_code == 404
    lexicographer.is_active = False
    lexicographer.save()
    assert api.get("/api/v1/languages").status_code == 401


@pytest.mark.parametrize("header", ["Bearer", "Bearer lxw_0", "Bearer a b", "Bearer \xff", "Basic dTpw"])
def test_a_bad_token_is_refused(spanish, header):
    assert APIClient().get(SPANISH + "lexemes", HTTP_AUTHORIZATION=header).status_code == 401


def test_a_session_reads_but_needs_the_csrf_token_to_write(lexicographer):
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(lexicographer)
    assert browser.get(SPANISH + "lexemes").status_code == 200
    assert browser.post(SPANISH + "lexemes", {"lemma": "ir", "pos": "V"}, format="json").status_code == 403


def test_commands_do_not_load_the_api(tmp_path):
    code = (
        "import sys, lexwright, django; django.setup(); print(*{name.split('.')[0] for name in sys.modules})"
    )
    environment = {"LEXWRIGHT_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "lexwright.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()
    assert "django" in loaded
    assert not {"rest_framework", "django_filters"} & set(loaded)
