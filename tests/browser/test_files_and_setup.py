from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexicon.entries import edit_entry
from lexicon.lexemes import add_lexeme
from lexicon.models import Role
from tests.admin.visiting import work
from tests.browser.pressing import press

pytestmark = pytest.mark.browser

SHEET = b"lemma,N;SG,N;PL\nsol,sol,soles\n"
LEXICON = b'sol_n := n_-_c_le & [ STEM < "sol" >, PRED "_sol_n_rel" ].\n'


def finish_job(page):
    expect(page.get_by_role("progressbar")).to_be_visible()
    work()
    expect(page.get_by_role("progressbar")).to_have_count(0, timeout=20_000)


def test_from_an_empty_installation_to_a_release_and_its_download(page_of, admin_user, accessible):
    page = page_of(admin_user)
    page.goto("/")
    page.get_by_label("Language code").fill("es")
    press(page, "Add the language")
    accessible(page)
    press(page, "Import files")
    files = {"nouns.csv": SHEET, "lexicon.tdl": LEXICON}
    page.get_by_label("Files", exact=True).set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    accessible(page)
    press(page, "Preview the import")
    finish_job(page)
    expect(page.get_by_role("row", name="Forms 2 0 0 sol (sol, N;SG), soles (sol, N;PL)")).to_be_visible()
    accessible(page)
    press(page, "Import")
    finish_job(page)

    page.get_by_role("link", name="Releases").click()
    page.get_by_label("Name").fill("1.0")
    press(page, "Freeze")
    finish_job(page)
    press(page, "See the releases")
    accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="tdl").click()
    assert LEXICON in Path(download.value.path()).read_bytes()

    entry = admin_user.releases.get().language.entries.get()
    edit_entry(entry, None, entry.changed_in_id, entry.tdl.replace("_c_", "_m_"), confirm=True)
    press(page, "Compare")
    finish_job(page)
    expect(page.locator("ins")).to_contain_text("n_-_m_le")
    accessible(page)

    page.get_by_role("link", name="Download", exact=True).click()
    with page.expect_download() as download:
        press(page, "unimorph.tsv")
    assert "sol\tsoles\tN;PL" in Path(download.value.path()).read_text()
    expect(page.get_by_text("Downloaded, with nothing left out.")).to_be_visible()
    accessible(page)


def test_a_job_is_started_cancelled_and_run_again_and_says_why_it_failed(page, spanish, accessible):
    add_lexeme(spanish, None, "sol", "N")
    page.goto("/admin/es/")
    press(page, "Classify nouns")
    accessible(page)
    press(page, "Cancel")
    page.get_by_role("link", name="Jobs").click()
    accessible(page)
    page.get_by_role("link", name="Classify nouns").click()
    press(page, "Run again")
    finish_job(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Classify nouns Failed")
    expect(page.get_by_role("main")).to_contain_text("profile")


def test_an_administrator_sets_up_a_colleague_and_a_schedule(page_of, admin_user, spanish, accessible):
    page = page_of(admin_user, color_scheme="dark")
    page.goto("/admin/es/members/")
    press(page, "Make an account")
    page.get_by_label("Username").fill("newcomer")
    for label in ("Password", "Password confirmation"):
        page.get_by_label(label, exact=True).fill("a long pass phrase")
    page.get_by_label("Language", exact=True).select_option(label="Spanish")
    accessible(page)
    press(page, "Save")
    page.goto("/admin/es/members/")
    page.get_by_label("Role of newcomer").select_option(label="Manager")
    press(page, "Save")
    accessible(page)
    assert spanish.memberships.get().role == Role.MANAGER

    page.get_by_role("link", name="Schedules").click()
    audit = page.get_by_role("form", name="Audit forms")
    audit.get_by_label("Repeat").select_option(label="Every Sunday")
    audit.get_by_role("button", name="Save").click()
    accessible(page)
    task = spanish.schedules.get(kind="audit").task
    assert (task.enabled, task.crontab.day_of_week) == (True, "0")
