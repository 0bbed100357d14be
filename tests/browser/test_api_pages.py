import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_token_is_created_used_and_revoked(page, accessible):
    page.goto("/admin/~/tokens/")
    page.get_by_label("Name").fill("Makefile")
    page.get_by_role("button", name="Create a token").click()
    headers = {"Authorization": f"Bearer {page.get_by_label('Token', exact=True).input_value()}"}
    accessible(page)
    assert page.request.get("/api/v1/languages", headers=headers).status == 200
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("Revoked “Makefile”.")).to_be_visible()
    assert page.request.get("/api/v1/languages", headers=headers).status == 401


def test_the_documentation_needs_no_other_host_and_acts_as_its_reader(page, live_server, spanish):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_text("Add a lexeme.").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("language").fill("es")
    page.locator("textarea").fill('{"lemma": "cantar", "pos": "V"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("201")
    assert spanish.lexemes.get().lemma == "cantar"
    assert [address for address in addresses if not address.startswith((live_server.url, "data:"))] == []
