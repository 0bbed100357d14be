import pytest
from playwright.sync_api import expect

from tests.browser.pressing import press
from tests.typology.texts import SAMPLE, import_path

pytestmark = pytest.mark.browser


def test_a_manager_loads_a_profile_and_writes_a_cue_while_watching_its_matches(
    page_of, manager, spanish, accessible
):
    page = page_of(manager)
    page.goto("/admin/es/profile/")
    press(page, "Load srg")
    accessible(page)
    for name in ("corpus.conllu", "nouns.tsv"):
        import_path(spanish, SAMPLE / name)
    press(page, "n_-_m_native_le")
    expect(page.get_by_label("Has no forms for")).to_have_value("PL")
    accessible(page)

    page.goto("/admin/es/profile/cues/")
    accessible(page)
    press(page, "Add a cue")
    page.get_by_label("Name").fill("drunk")
    page.get_by_label("Pattern").fill('[lema="beber"] @[]')
    expect(page.get_by_text("did you mean lemma?")).to_be_visible()
    page.get_by_label("Pattern").fill('[lemma="beber"] @[]')
    expect(page.get_by_role("heading", name="4 matches, with 4 nouns")).to_be_visible()
    expect(page.locator("#trial mark").first).to_have_text("bebe")
    accessible(page)
    page.get_by_label("mass", exact=True).select_option("2")
    press(page, "Save")
    expect(page.get_by_role("row", name="drunk")).to_contain_text("mass +2")
