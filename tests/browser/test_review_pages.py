"""Review by keyboard alone."""

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from paradigms.models import FormSuggestion
from paradigms.review import Answer, decide_forms
from tests.browser.desks import at_rest, headword, hold_steps, outcome, press, write
from tests.core.builders import STEMS, add_verbs, forms, regular, suggest
from tests.review import lexicons
from tests.review.lexicons import FIRST, SECOND, THIRD, cell_id

pytestmark = pytest.mark.browser


@pytest.fixture
def desk(page, spanish):
    lexicons.three_verbs(spanish)
    page.goto("/admin/es/review/forms/")
    return page


def test_tables_are_accepted_corrected_rejected_skipped_and_undone(desk, spanish, accessible):
    expect(desk.locator(".slot.telling")).to_be_focused()
    expect(desk.locator("[data-inspector]")).to_contain_text("cf. volar: vuelas")
    accessible(desk)
    press(desk, "ArrowDown", "1", "ArrowUp", "2")
    headword(desk).to_have_text("hablar")
    press(desk, "s", "ArrowDown", "r")
    outcome(desk).to_contain_text("Rejected salta (")
    press(desk, "ArrowUp")
    write(desk, "e", "saltás")
    assert forms(spanish) == ["cuenta", "cuentas", "cuento", "hablo", "salto", "saltás"]
    expect(desk.get_by_text("What you skipped is still waiting")).to_be_visible()
    expect(desk.locator("[data-waiting]")).to_have_text("2 suggested forms")
    desk.reload()
    press(desk, "u", "u", "u", "u", "u")
    headword(desk).to_have_text("contar")
    assert forms(spanish) == ["cuento", "hablo", "salto"]
    press(desk, "?")
    expect(desk.get_by_role("dialog")).to_contain_text("Accept every suggestion in the table")
    press(desk, "a", "Escape")
    assert forms(spanish) == ["cuento", "hablo", "salto"], "keys do nothing behind the list"


def test_a_key_pressed_before_the_next_table_shows_is_not_used_and_the_reviewer_is_told(desk, spanish):
    release = hold_steps(desk)
    desk.keyboard.type("aa")
    release()
    headword(desk).to_have_text("hablar")
    outcome(desk).to_contain_text("Not used: a")
    desk.keyboard.down("a")
    for _ in range(3):
        at_rest(desk)
        desk.keyboard.down("a")
    at_rest(desk)
    assert "habla" in forms(spanish)
    assert "salta" not in forms(spanish), "a key that is held down decides once"


def test_a_key_pressed_as_the_page_loads_decides_nothing(page, spanish):
    lexicons.three_verbs(spanish)
    before = forms(spanish)
    # The clock stands still, so the key comes in the page's first instant on any machine.
    page.add_init_script("performance.now = () => 0")
    page.goto("/admin/es/review/forms/")
    expect(page.locator(".slot.telling")).to_be_focused()
    page.keyboard.press("a")
    outcome(page).to_contain_text("Not used: a")
    assert forms(spanish) == before


def test_keys_typed_ahead_within_one_table_all_count(desk, spanish):
    release = hold_steps(desk)
    for key in ("r", "ArrowDown", "e", *"cuenta, dar", "Enter"):
        desk.keyboard.press(key)
    release()
    headword(desk).to_have_text("hablar")
    assert forms(spanish) == ["cuenta", "cuento", "dar", "hablo", "salto"]


def test_the_second_reviewer_is_told_and_keeps_what_they_typed(desk, spanish, colleague):
    decide_forms(
        spanish.lexemes.get(lemma="contar"),
        colleague,
        [Answer(cell_id(spanish, SECOND), "contas", ("contas",))],
    )
    write(desk, "e", "cuentas")
    outcome(desk).to_contain_text("contas, by colleague")
    expect(desk.get_by_role("textbox", name="Form", exact=True)).to_have_value("cuentas")


def test_forms_stand_under_their_headings_and_a_long_table_says_that_it_goes_on(page, spanish):
    tenses = [f"V;{tense};{person};SG" for tense in ("PRS", "PST", "FUT") for person in "123"]
    further = [f"V;X{number}" for number in range(200)]
    add_verbs(spanish, {"ir": dict.fromkeys(tenses + further, "")})
    suggest(spanish, [("ir", "V;FUT;2;SG", "irás", 0.5), *(("ir", label, "x", 0.99) for label in further)])
    page.goto("/admin/es/review/forms/")
    heading, form = page.get_by_role("columnheader", name="future"), page.get_by_role("gridcell", name="irás")
    assert form.bounding_box()["x"] == heading.bounding_box()["x"]
    expect(page.get_by_text("more suggested")).to_be_visible()


def test_a_right_to_left_table_is_reviewed_on_its_own_keyboard(page_of, lexicographer, spanish, accessible):
    add_verbs(spanish, {"كَتَبَ": {FIRST: "أَكْتُبُ", THIRD: ""}})
    suggest(spanish, [("كَتَبَ", THIRD, "يَكْتُبُ", 0.7)])
    page = page_of(lexicographer, color_scheme="dark")
    page.goto("/admin/es/review/forms/")
    expect(page.locator(".slot.suggested > div")).to_have_css("direction", "rtl")
    accessible(page)
    at_rest(page)
    page.locator(".slot.selected").dispatch_event("keydown", {"key": "ش", "code": "KeyA"})
    outcome(page).to_contain_text("Accepted")
    assert "يَكْتُبُ" in forms(spanish)


def test_a_correction_updates_the_other_suggestions_at_once(page, spanish):
    add_verbs(spanish, regular(STEMS[::7]) | {"hablar": {THIRD: ""}})
    call_command("fill", language="es")
    FormSuggestion.objects.filter(lexeme__lemma="hablar").update(text="wrong", telling=False)
    page.goto("/admin/es/review/forms/")
    write(page, "e", "hablo")
    expect(page.locator(".slot.changed .word")).to_have_text(["habla", "hablamos", "hablan"])
    outcome(page).to_contain_text("3 other suggestions changed")
    press(page, "a")
    assert sorted(spanish.lexemes.get(lemma="hablar").forms.values_list("text", flat=True)) == sorted(
        regular(["habl"])["hablar"].values()
    )


def test_the_table_on_a_lexemes_page_is_edited_in_place(page, spanish):
    lexicons.three_verbs(spanish)
    page.goto(f"/admin/es/lexemes/{spanish.lexemes.get(lemma='contar').pk}/")
    press(page, "a")
    assert "contas" not in forms(spanish), "its keys wait until it has the focus"
    page.locator(".slot.attested").click()
    press(page, "a")
    write(page, "Enter", "<b>conto")
    expect(page.locator(".slot .word")).to_have_text(["<b>conto", "contas", "cuenta"])
    expect(page.locator(".slot.accepted")).to_have_count(2)


def test_nouns_and_contradicted_entries_are_reviewed(page, spanish, tmp_path, accessible):
    lexicons.nouns(spanish, tmp_path)
    page.goto("/admin/es/review/types/")
    accessible(page)
    press(page, "3")
    expect(page.locator("[data-tdl]")).to_contain_text("libro_n-pp := n_pp_c_native_le")
    write(page, "p", "sobre")
    expect(page.locator("[data-tdl]")).to_contain_text("_sobre_p_sel_rel")
    press(page, "a")
    write(page, "e", "n_-_nc_native_le")
    press(page, "a")
    page.goto("/admin/es/review/contradictions/")
    accessible(page)
    press(page, "r")
    assert sorted(spanish.entries.values_list("lexeme__lemma", "type", "preposition")) == [
        ("arena", "n_-_nc_native_le", ""),
        ("libro", "n_pp-pp_de-mc_native_le", "sobre"),
        ("mesa", "n_-_m_native_le", ""),
    ]


def test_an_unlikely_form_is_found_in_a_sorted_list_and_corrected(page, spanish, accessible):
    lexicons.three_verbs(spanish)
    lexicons.doubt_forms(spanish, {"cuento": "conto", "hablo": "hablé"})
    page.goto("/admin/es/review/doubts/list/")
    page.locator("main summary").press("Enter")
    page.get_by_label("Order", exact=True).select_option("least-sure")
    accessible(page)
    page.get_by_role("button", name="Apply").press("Enter")
    expect(page.locator("tbody th")).to_have_text(["hablar", "contar"])
    page.get_by_role("link", name="hablar").press("Enter")
    write(page, "e", "habló")
    headword(page).to_have_text("contar")
    accessible(page)
    assert forms(spanish) == ["cuento", "habló", "salto"]


def test_a_bulk_accept_is_previewed_and_undone_as_one_step(page, spanish, accessible):
    lexicons.three_verbs(spanish)
    page.goto("/admin/es/bulk-accept/")
    page.get_by_label("Confidence").fill("90")
    accept = page.get_by_role("button", name="Accept 4 forms")
    expect(accept).to_be_visible()
    accessible(page)
    accept.press("Enter")
    expect(page.get_by_text("Accepted 4 forms")).to_be_visible()
    assert len(forms(spanish)) == 7
    page.get_by_role("button", name="Undo").press("Enter")
    expect(accept).to_be_visible()
    assert len(forms(spanish)) == 3
