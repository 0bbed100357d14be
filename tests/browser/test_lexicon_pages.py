import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from lexicon.lexemes import add_lexeme
from tests.browser.pressing import press
from tests.core.builders import add_verbs, forms

pytestmark = pytest.mark.browser


def test_search_then_replace_with_a_preview_and_undo(page, spanish, accessible):
    add_verbs(
        spanish, {"cazar": {"V;1": "cazé", "V;2": "cazéis"}, "rezar": {"V;1": "rezé"}, "oír": {"V;1": "oí"}}
    )
    page.goto("/admin/es/")
    accessible(page)
    page.keyboard.press("/")
    page.keyboard.type("reze\n")
    expect(page.get_by_role("row", name="rezé rezar")).to_be_visible()
    page.get_by_label("Lemma or form", exact=True).fill("*zar")
    press(page, "Search")
    expect(page.get_by_role("rowheader")).to_have_text(["cazar", "rezar"])
    accessible(page)
    page.get_by_label("Select cazar").check()
    press(page, "Find and replace…")
    page.get_by_label("Find", exact=True).fill("zé")
    page.get_by_label("Replace with").fill("cé")
    press(page, "Preview")
    expect(page.get_by_role("heading", name="2 forms match")).to_be_visible()
    accessible(page)
    page.get_by_label("Replace in cazar, V;2").uncheck()
    press(page, "Replace")
    expect(page.get_by_role("status")).to_contain_text("in 1 form")
    assert forms(spanish) == ["cacé", "cazéis", "oí", "rezé"]
    page.goto("/admin/es/history/")
    accessible(page)
    page.get_by_role("button", name="Undo: Replaced").click()
    expect(page.locator("#messages")).to_contain_text("Undid")
    assert forms(spanish) == ["cazé", "cazéis", "oí", "rezé"]


def test_add_a_lexeme_give_it_an_entry_and_merge_it_into_its_duplicate(
    page_of, lexicographer, spanish, accessible
):
    call_command("profile", "srg", language="es")
    page = page_of(lexicographer, color_scheme="dark")
    page.on("dialog", lambda dialog: dialog.accept())
    for lemma in ("canción", "cancion"):
        page.goto("/admin/es/lexemes/add/")
        page.get_by_label("Lemma", exact=True).fill(lemma)
        press(page, "Add the lexeme")
    press(page, "Add an entry")
    page.get_by_label("Lexical type").fill("n_-_c_native_le")
    expect(page.locator("pre")).to_contain_text('STEM < "cancion" >')
    accessible(page)
    press(page, "Add the entry")
    press(page, "Edit cancion_n")
    tdl = page.get_by_label("TDL")
    tdl.fill(tdl.input_value().replace("n_-_c_", "n_-_mc_"))
    press(page, "Save")
    page.get_by_label("A new comment").fill("<i>A slip</i>")
    press(page, "Comment")
    press(page, "Merge")
    accessible(page)
    press(page, "Merge into this")
    expect(page.get_by_role("heading", level=1)).to_have_text("canción noun")
    expect(page.locator("pre")).to_contain_text("n_-_mc_native_le")
    expect(page.get_by_role("region", name="Comments")).to_contain_text("<i>A slip</i>")
    accessible(page)
    press(page, "Delete cancion_n")
    press(page, "Rename")
    page.get_by_label("Lemma", exact=True).fill("cantar")
    press(page, "Save")
    press(page, "Delete the lexeme")
    expect(page.get_by_text("There are no lexemes yet.")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("rowheader")).to_have_text(["cantar"])


def test_a_new_cell_is_typed_into_and_the_history_beside_it_follows(page, spanish, accessible):
    page.goto(f"/admin/es/lexemes/{add_lexeme(spanish, None, 'sol', 'N').pk}/")
    page.get_by_text("Add its first cell").click()
    page.get_by_label("Features of the new cell").fill("PL")
    press(page, "Add the cell")
    page.get_by_role("button", name="Edit cell").click()
    page.keyboard.type("soles\n")
    expect(page.get_by_role("region", name="History")).to_contain_text("empty → soles")
    accessible(page)
    page.get_by_role("button", name="Undo: sol, N;PL").click()
    expect(page.locator("#messages")).to_contain_text("Undid")
    assert forms(spanish) == []
