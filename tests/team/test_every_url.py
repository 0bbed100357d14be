"""Every URL is tried with every method by people who may not use it."""

import re

import pytest
from django.apps import apps
from django.test import Client
from django.urls import get_resolver, reverse

from lexicon.backup.restore import restore
from lexicon.languages import language_or_new
from lexicon.models import Language, Role
from lexicon.tokens import create_token
from tests.team.installation import STORED_BACKUPS

# What the stored lexicon holds, and no page's own text does.
SECRETS = re.compile(r"Spanish sample|es-sample|trabaj|empez|_native_le|first-release")
VIEWERS_MAY_POST = {
    "admin:compare_releases",
    "admin:check_entries",
    "admin:prepare_download",
    "api-reports-compare",
    "api-reports-check",
    "api-reports-export",
}
ENDS_OWN_ACCESS = {"logout", "revoke_api_token"}
BOOKKEEPING = {"sessions.Session", "axes.AccessAttempt", "axes.AccessAttemptExpiration"}
# Enough for most forms to be valid, were the role not checked.
FIELDS = {"lemma": "intruso", "pos": "N", "text": "x", "kind": "fill", "min_confidence": 0, "role": 3}


def routes(resolver=None, namespace="", parameters=()):
    for entry in (resolver or get_resolver()).url_patterns:
        named = (*parameters, *entry.pattern.regex.groupindex)
        if hasattr(entry, "url_patterns"):
            yield from routes(entry, f"{entry.namespace}:" if entry.namespace else namespace, named)
        elif entry.name and entry.name not in ENDS_OWN_ACCESS:
            yield namespace + entry.name, named


def addresses(code):
    """Each route with each id that some table starts with, so that one of them names a real row."""
    firsts = (model._base_manager.order_by("pk").values_list("pk").first() for model in apps.get_models())
    ids = sorted({first[0] for first in firsts if first and isinstance(first[0], int)})
    for name, parameters in routes():
        values = {"code": code, "language": code, "format": "tdl", "rows": "types"}
        values["name"] = "first-release" if "release" in name else "tdl"
        for pk in ids if "pk" in parameters else [None]:
            yield name, reverse(name, kwargs={key: values.get(key, pk) for key in parameters})


def stored():
    """All that is stored, less the notes of when somebody was last here."""
    return {
        model._meta.label: [
            {name: value for name, value in row.items() if not name.startswith("last_")}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in apps.get_models()
        if model._meta.label not in BOOKKEEPING
    }


def walk(user, code, skipped=()):
    """Yields each reply, and at the end asserts that nothing was changed."""
    client = Client()
    if user:
        client.force_login(user)
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {create_token(user, 'walk')}"
    before = stored()
    for name, address in list(addresses(code)):
        for method in ("get", "post", "put", "patch", "delete"):
            if method == "get" or name not in skipped:
                json = {"content_type": "application/json"} if "/api/" in address and method != "get" else {}
                response = getattr(client, method)(address, {} if method == "get" else FIELDS, **json)
                assert response.status_code < 500, address
                yield name, method, response.status_code, response.getvalue().decode(errors="ignore")
    after = stored()
    assert [label for label in before if before[label] != after[label]] == []


def routes_with(*parameters):
    return {name for name, named in routes() if set(named) & set(parameters)}


@pytest.fixture
def sample(transactional_db):
    restore(STORED_BACKUPS[-1], replace=False)
    return Language.objects.get()


def test_an_anonymous_user_reaches_only_the_sign_in_page(sample):
    for name, method, status, text in walk(None, sample.code):
        assert name == "admin:login" or status in (302, 401, 403), (name, method)
        assert not SECRETS.search(text), (name, method)


def test_a_viewer_reads_the_language_and_changes_nothing(sample, member):
    guarded, read = routes_with("code", "language"), set()
    for name, method, status, _ in walk(member("reader", sample, Role.VIEWER), sample.code, VIEWERS_MAY_POST):
        if status == 200:
            read.add(name)
        if method != "get" and name in guarded:
            assert status in (403, 405), (name, method)
    assert {"admin:lexeme", "admin:job", "admin:download_release", "api-paradigms-detail"} <= read
    assert "admin:profile_row" in read
    assert not {"admin:users", "admin:members"} & read


def test_a_lexicographer_of_another_language_neither_reads_nor_changes_it(sample, member):
    guarded = routes_with("code", "language")
    for name, method, status, text in walk(
        member("other", language_or_new("de"), Role.LEXICOGRAPHER), sample.code
    ):
        assert name not in guarded or status in (404, 405), (name, method)
        assert not SECRETS.search(re.sub("[/“]es-sample|/first-release", "", text)), (
            name,
            method,
        )


def test_the_ids_of_one_language_are_no_use_under_the_address_of_another(sample, member):
    german = language_or_new("de")
    german.schedules.all().delete()
    # Where no id is named, a manager is within their rights.
    own = {name for name, _ in routes()} - routes_with("pk")
    for name, method, _, text in walk(member("other", german, Role.MANAGER), "de", own):
        assert not SECRETS.search(text.replace("first-release", "")), (name, method)
