"""What holds for every page: roles, methods, bad input, escaping and query counts."""

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.views.defaults import server_error

from lexicon.entries import add_entry
from lexicon.lexemes import add_comment
from lexicon.models import Membership
from tests.admin.visiting import Visitor
from tests.core.builders import STEMS, add_verbs, everything, regular, suggest

MARKUP = '<b>"x</b>'
FOR_VIEWERS = [
    "",
    "lexemes/",
    "lexemes/?q=*b*",
    "lexemes/?q=*b*&in=forms",
    "lexemes/{lexeme}/",
    "history/",
    "history/{change}/",
    "cells/",
    "download/",
    "releases/",
    "jobs/",
    "models/",
    "schedules/",
]
FOR_LEXICOGRAPHERS = [
    "lexemes/add/",
    "lexemes/{lexeme}/rename/",
    "lexemes/{lexeme}/merge/?q=*b*",
    "lexemes/{lexeme}/entries/add/",
    "lexemes/{lexeme}/entries/write/",
    "lexemes/{lexeme}/entries/preview/?type=n_-_c_native_le",
    "entries/{entry}/edit/",
    "replace/?find=b&replacement=<b>&place=anywhere&target=forms",
    "import/",
    "cells/set/?pos=V",
]
FOR_MANAGERS = ["settings/", "members/"]
EVERY_PAGE = FOR_VIEWERS + FOR_LEXICOGRAPHERS + FOR_MANAGERS


@pytest.fixture
def address(spanish, manager):
    call_command("profile", "srg", language="es")
    add_verbs(spanish, {MARKUP: {"V;1": MARKUP, f"V;{MARKUP}": ""}, f"{MARKUP}2": {"V;1": "b"}}, manager)
    suggest(spanish, [(MARKUP, f"V;{MARKUP}", MARKUP, 0.5)])
    lexeme = spanish.lexemes.get(lemma=MARKUP)
    add_comment(lexeme, manager, MARKUP)
    entry = add_entry(lexeme, manager, "n_-_c_native_le", confirm=True)
    spanish.name = manager.username = MARKUP
    spanish.save()
    manager.save()
    return lambda page: (
        "/admin/es/" + page.format(lexeme=lexeme.pk, entry=entry.pk, change=lexeme.created_in_id)
    )


def test_each_role_sees_its_pages_and_no_others(address, viewer, lexicographer, manager, outsider, client):
    allowed = {viewer: FOR_VIEWERS, lexicographer: FOR_VIEWERS + FOR_LEXICOGRAPHERS, manager: EVERY_PAGE}
    for user, pages in allowed.items():
        visitor = Visitor(user)
        assert {page: visitor.get(address(page)).status_code for page in EVERY_PAGE} == {
            page: 200 if page in pages else 403 for page in EVERY_PAGE
        }
    stranger = Visitor(outsider)
    assert {stranger.get(address(page)).status_code for page in EVERY_PAGE} == {404}
    assert all(client.get(address(page)).url.startswith("/admin/login/") for page in EVERY_PAGE)


def test_a_row_cannot_be_reached_through_another_language(address, outsider):
    stranger = Visitor(outsider)
    for page in EVERY_PAGE:
        if "{" in page:
            assert stranger.get(address(page).replace("/es/", "/de/"), follow=True).status_code == 404


def test_users_text_stays_text_and_reading_changes_nothing(address, manager):
    before, visitor = everything(), Visitor(manager)
    for page in EVERY_PAGE:
        html = visitor.get(address(page)).text
        assert '<b>"x' not in html and "&lt;b&gt;" in html, page
    assert everything() == before


@pytest.mark.parametrize("junk", ["\0", "9" * 30, "é*" * 400])
def test_junk_in_a_form_or_an_address_is_refused_without_a_fault(address, manager, junk):
    names = "q pos type after offset ids version target place find seen role kind at lemma label count as_of"
    data, visitor = dict.fromkeys(names.split(), junk), Visitor(manager)
    actions = ["lexemes/{lexeme}/delete/", "entries/{entry}/delete/", "jobs/start/", "releases/compare/"]
    for page in EVERY_PAGE + actions:
        assert visitor.get(address(page), data).status_code in (200, 400, 405), page
        assert visitor.post(address(page), data).status_code in (200, 302, 400, 405), page


def test_query_counts_do_not_grow_with_the_lexicon(address, spanish, manager, colleague):
    def counts():
        visitor, found = Visitor(manager), {}
        for page in EVERY_PAGE:
            with CaptureQueriesContext(connection) as queries:
                visitor.get(address(page))
            found[page] = len(queries)
        return found

    few = counts()
    add_verbs(spanish, regular(STEMS), colleague)
    for lexeme in spanish.lexemes.order_by("-pk")[:12]:
        add_entry(lexeme, colleague, "n_-_m_native_le", confirm=True)
        add_comment(spanish.lexemes.first(), colleague, "More")
    assert {page: count for page, count in counts().items() if count > few[page]} == {}


def test_the_sidebar_offers_only_what_the_role_may_open(address, viewer):
    visitor = Visitor(viewer)
    sidebar = visitor.read("").partition('id="sidebar"')[2].partition("</nav>")[0]
    links = re.findall(r'href="(.*?)"', sidebar)
    assert "/admin/es/lexemes/" in links
    assert {visitor.get(link, follow=True).status_code for link in links} == {200}


def test_somebody_with_no_role_cannot_sign_in(viewer, client):
    Membership.objects.all().delete()
    response = client.post("/admin/login/", {"username": "viewer", "password": "viewer-password"})
    assert "no role in any language" in response.text
    assert "_auth_user_id" not in client.session


def test_no_stock_model_page_is_served(admin_client):
    for path in ("auth/user/", "django_celery_beat/periodictask/", "lexicon/lexeme/"):
        assert admin_client.get(f"/admin/{path}").status_code == 404


def test_a_fragment_gets_a_refusal_as_a_message_and_an_ended_session_as_a_reload(viewer, client):
    htmx = {"HX-Request": "true"}
    response = Visitor(viewer).get("/admin/es/lexemes/?after=nowhere", headers=htmx)
    assert response["HX-Reswap"] == "none" and "no such page of results" in response.text
    assert client.get("/admin/es/lexemes/", headers=htmx)["HX-Refresh"] == "true"


def test_a_refusal_never_redirects_to_another_site(lexicographer):
    response = Visitor(lexicographer).post(
        "/admin/es/jobs/start/", headers={"Referer": "https://example.org/"}
    )
    assert response.url == "/admin/"


def test_a_fault_and_an_expired_form_are_explained(rf, db):
    assert b"Something went wrong" in server_error(rf.get("/")).content
    assert "This form has expired" in Client(enforce_csrf_checks=True).post("/admin/login/").text
