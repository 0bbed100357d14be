"""Review by mouse and by touch, beside colleagues, and when replies go missing."""

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from playwright.sync_api import expect

from lexicon.lexemes import add_lexeme
from lexicon.undo import undo
from paradigms.forms import set_cell
from tests.browser.desks import at_rest, headword, outcome, press
from tests.core.builders import STEMS, add_verbs, cell, forms, regular
from tests.review import lexicons
from tests.review.lexicons import SECOND, THIRD, cell_id
from tests.team.installation import wait_for

pytestmark = pytest.mark.browser


def slot(page, language, label):
    return page.locator(f'.slot[data-cell="{cell_id(language, label)}"]')


def button(page, name):
    return page.get_by_role("button", name=name)


def lose_next_reply(page):
    page.evaluate("""() => {
        const send = window.fetch;
        window.fetch = async (...request) => {
            window.fetch = send;
            await send(...request);
            throw new TypeError("lost");
        };
    }""")


@pytest.fixture
def desk(page, spanish):
    lexicons.three_verbs(spanish)
    page.goto("/admin/es/review/forms/")
    at_rest(page)
    return page


def test_clicking_accept_stores_what_was_typed_and_not_the_suggestion(desk, spanish, tmp_path):
    press(desk, "e")
    desk.keyboard.type("cuentas")
    button(desk, "Accept all").click()
    at_rest(desk)
    assert "cuentas" in forms(spanish) and "contas" not in forms(spanish)

    lexicons.nouns(spanish, tmp_path)
    desk.goto("/admin/es/review/types/")
    for key, typed, next_noun in (("p", "sobre", "arena"), ("e", "n_-_nc_native_le", None)):
        press(desk, key)
        desk.keyboard.type(typed)
        button(desk, "Accept").click()
        outcome(desk).to_contain_text(typed)
        assert next_noun is None or desk.locator(".headword").inner_text() == next_noun
    assert spanish.entries.get(lexeme__lemma="libro").preposition == "sobre"


def test_each_of_two_cells_gets_its_own_word(desk, spanish):
    for label, word in ((SECOND, "cuentas"), (THIRD, "cuenta")):
        slot(desk, spanish, label).dblclick(position={"x": 4, "y": 20})
        desk.keyboard.type(word)
        desk.evaluate("document.querySelector('[data-editor]').style.marginTop = '8rem'")
    press(desk, "Enter")
    stored = spanish.forms.filter(lexeme__lemma="contar").values_list("cell__label", "text")
    assert {(SECOND, "cuentas"), (THIRD, "cuenta")} < set(stored) and len(stored) == 3


def test_undo_tries_the_same_step_again_after_a_refusal_or_a_lost_reply(desk, spanish, colleague):
    press(desk, "a", "a")
    hablar = spanish.lexemes.get(lemma="hablar")
    later = set_cell(hablar, cell(spanish, THIRD), colleague, ["fabla"], ["habla"])
    for _ in range(2):
        press(desk, "u")
        outcome(desk).to_contain_text("later change by colleague")
    undo(later, None)
    lose_next_reply(desk)
    press(desk, "u", "u")
    assert "contas" in forms(spanish) and "hablas" not in forms(spanish)
    lose_next_reply(desk)
    press(desk, "a")
    assert "hablas" in forms(spanish)
    press(desk, "u")
    assert "contas" in forms(spanish) and "hablas" not in forms(spanish)


def test_a_decision_counts_though_a_run_has_ended_since_the_noun_was_opened(page, spanish, tmp_path):
    lexicons.nouns(spanish, tmp_path)
    page.goto("/admin/es/review/types/")
    press(page, "3")
    call_command("classify", language="es")
    press(page, "a")
    headword(page).to_have_text("arena")
    assert spanish.entries.get(lexeme__lemma="libro").type == "n_pp_c_native_le"


def test_two_reviewers_share_a_queue_and_one_who_leaves_gives_up_their_table(
    desk, page_of, colleague, spanish
):
    other = page_of(colleague)
    other.goto("/admin/es/review/forms/")
    headword(other).to_have_text("hablar")
    press(desk, "a")
    headword(desk).to_have_text("saltar")
    with other.context.expect_event("response", lambda response: "history" in response.url):
        other.get_by_role("link", name="History").click()
    wait_for(
        lambda: desk.goto("/admin/es/review/forms/") and desk.locator(".headword").inner_text() == "hablar",
        "the claim to end",
        0.2,
    )
    assert len(forms(spanish)) == 5


def test_a_comment_outlasts_the_end_of_a_sign_in(
    browser, live_server, transactional_db, spanish, lexicographer
):
    lexeme = add_lexeme(spanish, None, "sol", "N")
    with browser.new_context(base_url=live_server.url) as context:
        page = context.new_page()

        def sign_in():
            page.get_by_label("Username").fill("lexicographer")
            page.get_by_label("Password").fill("lexicographer-password")
            button(page, "Sign in").click()

        page.goto(f"/admin/es/lexemes/{lexeme.pk}/")
        sign_in()
        page.get_by_label("A new comment").fill("Two <b>lines</b>\nof doubt")
        Session.objects.all().delete()
        button(page, "Comment").click()
        sign_in()
        expect(page.get_by_label("What you typed")).to_have_value("Two <b>lines</b>\nof doubt")
        button(page, "Send it again").click()
        expect(page.get_by_text("Commented on sol").first).to_be_visible()
    assert lexeme.comments.get().text.split() == ["Two", "<b>lines</b>", "of", "doubt"]


def test_a_table_is_reviewed_by_touch_on_a_tablet(page_of, lexicographer, spanish):
    lexicons.three_verbs(spanish)
    page = page_of(lexicographer, has_touch=True, is_mobile=True)
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto("/admin/es/review/forms/")
    page.locator("main summary").tap()
    menu = page.locator("main .menu-items").bounding_box()
    assert menu["x"] >= 0 and menu["x"] + menu["width"] <= 768
    page.locator("main summary").tap()
    for ending, word in (("Cancel", "wrong"), ("Save", "cuentas")):
        slot(page, spanish, SECOND).tap()
        button(page, "Edit cell").tap()
        page.get_by_role("textbox", name="Form", exact=True).fill(word)
        button(page, ending).tap()
        at_rest(page)
    for name in ("Next", "Accept all", "Undo"):
        button(page, name).tap()
        at_rest(page)
    assert forms(spanish) == ["cuentas", "cuento", "hablo", "salto"]


def test_no_page_is_wider_than_a_phone(page_of, manager, spanish, tmp_path):
    lexicons.three_verbs(spanish)
    lexicons.nouns(spanish, tmp_path)
    page = page_of(manager)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("/admin/es/")
    addresses = page.locator("#sidebar a").evaluate_all("links => links.map((link) => link.href)")
    widths = {}
    for address in [*addresses, f"/admin/es/lexemes/{spanish.lexemes.get(lemma='contar').pk}/"]:
        page.goto(address)
        widths[address] = page.evaluate("document.documentElement.scrollWidth")
    assert {address: width for address, width in widths.items() if width > 375} == {}


def test_a_replacement_is_paged_remembers_what_was_unticked_and_is_undone_and_redone(page, spanish):
    add_verbs(spanish, regular(STEMS))
    before = forms(spanish)
    page.goto("/admin/es/replace/?find=a&replacement=%C3%A1&place=anywhere&target=forms")
    page.get_by_label("Tick all on this page").uncheck()
    page.locator('[name="ticked"]').first.check()
    button(page, "Next page").click()
    expect(page.get_by_text("These are 101 to 200")).to_be_visible()
    page.locator('[name="ticked"]').first.uncheck()
    button(page, "Preview").click()
    expect(page.get_by_text("So far 100 left out")).to_be_visible()
    button(page, "Replace").click()
    expect(page.get_by_text("Replaced “a”")).to_be_visible()
    after = forms(spanish)
    assert sum("a" in form for form in after) == 100
    for told, state in (("Undid", before), ("Redid", after)):
        button(page, "Undo").click()
        expect(page.get_by_text(told)).to_be_visible()
        assert forms(spanish) == state


def test_lemmas_and_forms_are_found_in_dictionary_order_within_their_part_of_speech(page, spanish):
    add_verbs(spanish, {word: {"V;NFIN": word} for word in ("oso", "ñandú", "nube", "árbol", "nuez")})
    add_lexeme(spanish, None, "nuca", "N")
    page.goto("/admin/es/lexemes/?q=*")
    expect(page.locator("table.list").first.locator("tbody th")).to_have_text(
        ["árbol", "nube", "nuca", "nuez", "ñandú", "oso"]
    )
    page.get_by_role("link", name="Forms", exact=True).click()
    expect(page.locator("tbody th")).to_have_text(["árbol", "nube", "nuez", "ñandú", "oso"])
    page.get_by_label("Part of speech").select_option("N")
    button(page, "Search").click()
    expect(page.get_by_text("No stored form matches")).to_be_visible()
