import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_viewer_signs_in_lands_in_their_language_and_signs_out(page_of, viewer, accessible):
    page = page_of(None, color_scheme="dark")
    page.goto("/")
    accessible(page)
    page.get_by_label("Username").fill("viewer")
    page.get_by_label("Password").fill("viewer-password")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Spanish")
    accessible(page)
    page.locator("summary", has_text="viewer").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("You are signed out")
