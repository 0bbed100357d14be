import re

import pytest
from django.core.management import call_command

from lexicon import lexemes
from lexicon.entries import add_entry
from lexicon.lexemes import add_lexeme, edit_lexeme
from tests.admin.visiting import Visitor
from tests.core.builders import STEMS, add_verbs, everything, regular


@pytest.fixture
def editor(lexicographer):
    return Visitor(lexicographer)


@pytest.fixture
def cantar(spanish):
    add_verbs(spanish, {"cantar": {"V;1;SG": "canto"}})
    return spanish.lexemes.get()


def test_a_second_lexeme_of_a_lemma_must_be_declared_a_homograph(editor, cantar, spanish):
    refused = editor.send("lexemes/add/", lemma="cantar", pos="V").text
    assert "Is this one a homograph?" in refused and 'value="cantar"' in refused
    assert "Added cantar (2)" in editor.told("lexemes/add/", lemma="cantar", pos="V", homograph="on")


def test_a_lexeme_is_added_even_when_no_model_can_fill_its_table(editor, cantar, spanish):
    assert "No model has been trained" in editor.told("lexemes/add/", lemma="bailar", pos="V")
    assert spanish.lexemes.filter(lemma="bailar").exists()


def test_edits_made_on_a_stale_page_are_refused(editor, cantar, spanish, colleague):
    other, version = add_lexeme(spanish, None, "contar", "V"), cantar.changed_in_id
    edit_lexeme(cantar, colleague, version, "kantar", "V")
    before, at = everything(), f"lexemes/{cantar.pk}"
    assert "changed by colleague" in editor.send(f"{at}/rename/", version=version, lemma="x", pos="V").text
    assert "changed by colleague" in editor.told(f"{at}/delete/", version=version)
    target = f"{other.pk}:{other.changed_in_id}"
    assert "changed by colleague" in editor.told(f"{at}/merge/", version=version, target=target)
    merge = {"version": other.changed_in_id, "target": f"{cantar.pk}:{version}"}
    assert "changed by colleague" in editor.told(f"lexemes/{other.pk}/merge/", **merge)
    assert everything() == before


def test_a_stale_edit_of_an_entry_is_refused_and_what_was_typed_is_kept(editor, cantar):
    call_command("profile", "srg", language="es")
    entry = add_entry(cantar, None, "v_-_native_le")
    edit = {"path": f"entries/{entry.pk}/edit/", "version": entry.changed_in_id}
    editor.send(**edit, text=f"; First\r\n{entry.tdl}")
    refused = editor.send(**edit, text=f"; Second\r\n{entry.tdl}").text
    assert "since you opened it" in refused and "; Second" in refused and "; First" in refused
    assert cantar.entries.get().text == f"; First\n{entry.tdl}"
    edit["version"] = re.search(r'name="version" value="(\d+)"', refused)[1]
    editor.send(**edit, text=f"; Second\r\n{entry.tdl}")
    assert cantar.entries.get().text == f"; Second\n{entry.tdl}"


def test_without_templates_an_entry_is_written_as_tdl(editor, cantar):
    assert editor.get(f"/admin/es/lexemes/{cantar.pk}/entries/add/").url.endswith("/entries/write/")
    editor.send(f"lexemes/{cantar.pk}/entries/write/", text='cantar_v := v_np_le & [ STEM < "cantar" > ].')
    assert cantar.entries.get().type == "v_np_le"


def test_a_deleted_lexeme_has_a_page_from_which_it_comes_back(editor, cantar, spanish, outsider):
    before = everything()
    editor.send(f"lexemes/{cantar.pk}/delete/", version=cantar.changed_in_id)
    undo = f"/admin/es/history/{spanish.changes.last().pk}/undo/"
    assert undo in editor.read(f"lexemes/{cantar.pk}/")
    assert Visitor(outsider).get(f"/admin/de/lexemes/{cantar.pk}/").status_code == 404
    editor.send(undo)
    assert everything() == before


def test_a_new_cell_takes_the_part_of_speech_of_its_table(editor, cantar, spanish):
    at = f"lexemes/{cantar.pk}/cells/"
    assert "Added the cell V;2;SG" in editor.told(at, label="2;SG")
    assert "already has the cell" in editor.send(at, label="sg;v;1").text
    assert "another part of speech" in editor.send(at, label="N;PL").text
    assert spanish.cells.count() == 2


def test_a_new_lexeme_has_its_table_filled_at_once(editor, spanish):
    add_verbs(spanish, regular(STEMS[::7]))
    call_command("fill", language="es")
    assert editor.send("lexemes/add/warm/").status_code == 204
    page = editor.read(editor.send("lexemes/add/", lemma="saltar", pos="V").url)
    assert all(form in page for form in ("salto", "saltamos", "saltan"))
    assert not spanish.forms.filter(lexeme__lemma="saltar").exists()


def test_a_search_finds_a_gloss_and_the_list_shows_it(spanish, viewer):
    lexemes.add_comment(lexemes.add_lexeme(spanish, None, "mar", "N"), None, "the <open> sea")
    visitor = Visitor(viewer)
    assert "In a gloss or a comment" in visitor.read("lexemes/", q="sea")
    for query in ({}, {"q": "sea"}, {"comment": "open"}):
        assert "the &lt;open&gt; sea" in visitor.read("lexemes/", **query)
    assert "No lexeme matches" in visitor.read("lexemes/", comment="land")


@pytest.mark.parametrize("through", ["admin", "api"])
def test_a_comment_is_removed_if_it_is_as_it_was_seen(spanish, lexicographer, through):
    lexeme, visitor = lexemes.add_lexeme(spanish, None, "mar", "N"), Visitor(lexicographer)
    version = lexemes.add_comment(lexeme, None, "Wrong").pk
    pk = lexeme.comments.get().pk
    assert f"/admin/es/comments/{pk}/delete/" in visitor.read(f"lexemes/{lexeme.pk}/")
    for seen, left in ((version + 1, 1), (version, 0)):
        if through == "admin":
            visitor.send(f"comments/{pk}/delete/", version=seen)
        else:
            visitor.delete(f"/api/v1/languages/es/comments/{pk}?version={seen}")
        assert lexeme.comments.count() == left


def test_a_pattern_that_fits_no_lemma_shows_the_forms_that_it_fits(spanish, viewer):
    add_verbs(spanish, {"ir": {"V;IND;PRS;1;PL": "vamos"}})
    assert "vamos" in Visitor(viewer).read("lexemes/", q="*mos")
