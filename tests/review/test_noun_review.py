import re

import pytest
from django.core.management import call_command

from lexicon.entries import edit_entry
from tests.admin.visiting import Visitor
from tests.review.reviewing import Reviewer
from typology.models import TypeSuggestion


@pytest.fixture
def desk(lexicographer, nouns):
    return Reviewer(lexicographer, "types")


def entry(language, lemma):
    return language.entries.filter(lexeme__lemma=lemma).first()


def test_a_noun_shows_its_type_in_words_its_cues_and_the_tdl_that_accepting_writes(spanish, desk):
    assert "count noun with no complement" in desk.page
    assert ("<mark" in desk.page, "&lt;i&gt;" in desk.page, "<i>" in desk.page) == (True, True, False)
    shown = desk.tdl
    desk.step("accept")
    assert (entry(spanish, "libro").tdl, desk.headword) == (shown, "arena")


def test_features_that_make_no_type_say_so_and_cannot_be_accepted(spanish, desk):
    spanish.noun_types.filter(name="n_-_mc_native_le").delete()
    desk.step("show", toggle="mass")
    assert ("No type has this combination" in desk.page, desk.tdl) == (True, None)
    assert 'value="n_-_m_native_le" data-action="show" data-key="t"' in desk.page
    assert (desk.step("accept")["level"], entry(spanish, "libro")) == ("error", None)


def test_switching_a_feature_on_switches_off_one_that_never_goes_with_it(spanish, desk):
    desk.step("show", toggle="trans")
    assert "leaves no choice: intrans." in desk.page
    desk.step("accept")
    assert entry(spanish, "libro").type == "n_pp_c_native_le"
    assert "your change" not in desk.page, "the next noun starts from its own suggestion"


def test_a_preposition_changes_the_type_and_the_tdl(spanish, desk):
    desk.step("show", pick="temor")
    assert "needs a bound preposition" in desk.page
    desk.step("show", pick="n_-_c_native_le")
    desk.step("show", bind=" Sobre")
    shown = desk.tdl
    assert ("n_pp-pp_de-mc_native_le" in shown, "_sobre_p_sel_rel" in shown) == (True, True)
    desk.step("accept")
    assert entry(spanish, "libro").tdl == shown


def test_a_name_that_fits_no_one_type_changes_nothing(desk):
    desk.step("show", pick="mass")
    assert ("more than one type" in desk.page, desk.fields["type"]) == (True, "n_-_c_native_le")


def test_the_second_reviewer_is_told_and_the_first_wins(spanish, desk, colleague):
    desk.joined_by(colleague).step("reject")
    assert "already decided by colleague" in desk.step("accept")["notice"]
    assert (entry(spanish, "libro"), 'data-action="accept"' in desk.page) == (None, False)


def test_a_contradicted_entry_is_rewritten_as_shown_with_what_a_person_added(spanish, lexicographer, nouns):
    mesa = entry(spanish, "mesa")
    edit_entry(mesa, None, mesa.changed_in_id, mesa.text.replace("_mesa_n_rel", "_table_n_rel"))
    call_command("classify", language="es")
    desk = Reviewer(lexicographer, "contradictions")
    shown = desk.tdl
    assert ("in the plural" in desk.page, "_table_n_rel" in shown) == (True, True)
    desk.step("accept")
    assert (entry(spanish, "mesa").tdl, entry(spanish, "mesa").type) == (shown, "n_-_mc_native_le")


def test_the_lists_lead_to_their_items(viewer, nouns):
    visitor = Visitor(viewer)
    [_, (place, _)] = visitor.get("/admin/es/review/types/list/").context["rows"]
    assert Reviewer(viewer, "types", f"at={place}").headword == "arena"
    assert "its type lacks" in visitor.read("review/contradictions/list/")


def test_the_next_type_is_the_likeliest_that_has_not_been_on_show(spanish, desk):
    def offered():
        return re.search(r'value="([^"]+)" data-action="show" data-key="t"', desk.page)[1]

    second = offered()
    desk.step("show", pick="n_pp-pp_de-mc_native_le")
    assert offered() == second
    seen = []
    for _ in range(spanish.noun_types.count() - 2):
        seen.append(offered())
        desk.step("show", pick=seen[-1])
    assert len(set(seen)) == len(seen) and offered() == "n_-_c_native_le"


def test_a_lemma_with_a_digit_is_pointed_out(spanish, desk):
    assert "slip of the tagger" not in desk.page
    TypeSuggestion.objects.filter(lemma="libro").update(lemma="48km")
    desk.step("show")
    assert "slip of the tagger" in desk.page


def test_a_word_that_fits_several_types_offers_just_those(spanish, desk):
    desk.step("show", pick="mass")
    offered = re.findall(r'name="pick" value="([^"]+)"', desk.page)
    assert set(offered) == set(
        spanish.noun_types.filter(meaning__contains="mass").values_list("name", flat=True)
    )
