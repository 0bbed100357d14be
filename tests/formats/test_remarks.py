import pytest

from lexicon.lexemes import add_comment, delete_comment
from lexicon.models import Change, Comment
from lexicon.search import Selection, find_lexemes
from lexicon.undo import undo
from tests.formats.conftest import with_profile


def comments():
    return sorted(Comment.objects.values_list("lexeme__lemma", "lexeme__pos", "heading", "text"))


@pytest.mark.parametrize(
    "sheet",
    [
        "lemma,pos,Gloss,NOTES\nsol,N,sun,\nmar,N,sea,also feminine\n",
        "lemma,N;PL,Gloss,NOTES\nsol,soles,sun,\nmar,,sea,also feminine\n",
        "lemma,type,Gloss,NOTES\nsol,n_-_c_native_le,sun,\nmar,n_-_c_native_le,sea,also feminine\n",
    ],
)
def test_glosses_and_notes_become_comments_once_and_go_with_their_import(srg, load, sheet):
    report = load(srg, "a.csv", sheet)
    assert report.notes[0] == "a.csv: these columns are kept as comments on the lexemes: “Gloss”, “NOTES”."
    assert comments() == [
        ("mar", "N", "gloss", "sea"),
        ("mar", "N", "notes", "also feminine"),
        ("sol", "N", "gloss", "sun"),
    ]
    assert load(srg, "a.csv", sheet).change_id is None
    undo(Change.objects.get(pk=report.change_id), None)
    assert comments() == []


def test_a_gloss_goes_to_the_namesake_that_its_forms_show(spanish, load):
    load(spanish, "a.csv", "lemma,N;PL,V;PST,gloss\nbear,bears,,an animal\nbear,,bore,to carry\n")
    assert comments() == [("bear", "N", "gloss", "an animal"), ("bear", "V", "gloss", "to carry")]


def test_a_gloss_that_fits_several_namesakes_is_reported(spanish, load):
    load(spanish, "a.csv", "lemma,pos\nbear,N\nbear,V\n")
    report = load(spanish, "b.csv", "lemma,PL,gloss\nbear,bears,an animal\n")
    assert comments() == []
    assert report.notes[-1] == "Comments not kept, as their rows need a “pos”: 1, namely bear"


def test_an_overlong_note_is_refused_with_its_line(spanish, refused):
    [problem] = refused(spanish, "a.csv", f"lemma,note\nsol,{'a' * 10_001}\n")
    assert problem == "a.csv, line 2: the “note” is longer than 10,000 characters."


def test_the_paradigm_sheet_gives_the_latest_of_each_column_back(spanish, fresh, load, exported):
    load(spanish, "a.csv", "Word,N;PL,Gender,gloss\nsol,soles,m,=star\nmar,mares,,sea\n")
    load(spanish, "b.csv", "lemma,gloss\nmar,the sea\n")
    add_comment(spanish.lexemes.get(lemma="sol"), None, "Ask about this one")
    sheet = exported(spanish, "paradigm-table")
    assert exported.omissions == [
        "Left out comments that have no column: 1, namely on sol",
        "Left out comments that have a later one under their heading: 1, namely on mar",
    ]
    assert load(spanish, "c.csv", sheet).change_id is None
    load(fresh, "c.csv", sheet)
    copied = Comment.objects.filter(lexeme__language=fresh).values_list("lexeme__lemma", "heading", "text")
    assert sorted(copied) == [("mar", "gloss", "the sea"), ("sol", "gender", "m"), ("sol", "gloss", "=star")]


def test_a_sheet_of_forms_keeps_glosses_and_notes_and_reports_other_columns(spanish, load):
    sheet = "lemma,form,features,gloss,note,IPA\nsol,sol,N;SG,sun,,sol\nsol,soles,N;PL,sun,rare,soles\n"
    assert "were not read: “IPA”" in load(spanish, "a.csv", sheet).notes[1]
    assert comments() == [("sol", "N", "gloss", "sun"), ("sol", "N", "note", "soles: rare")]


@pytest.mark.parametrize("format", ["table", "entry-table"])
def test_every_sheet_gives_the_glosses_back(srg, fresh, load, exported, format):
    load(srg, "a.csv", "lemma,N;SG,N;PL,gloss\nsol,sol,soles,sun\n")
    load(srg, "b.csv", "lemma,type\nsol,n_-_c_native_le\n")
    sheet = exported(srg, format)
    assert load(srg, "c.csv", sheet).change_id is None
    load(with_profile(fresh, "srg"), "c.csv", sheet)
    assert comments() == [("sol", "N", "gloss", "sun")] * 2


@pytest.mark.parametrize("format", ["unimorph", "paralex", "irregs", "freeling"])
def test_a_format_without_comments_says_that_it_left_them_out(srg, load, exported, format):
    load(srg, "a.csv", "lemma,N;PL,gloss\nsol,soles,sun\nmar,mares,sea\n")
    exported(srg, format)
    assert "Left out glosses and comments: 2, such as on sol" in exported.omissions


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("SEA", ["mar"]),
        ("*sea", ["busca", "mar"]),
        ("open, se", ["mar"]),
        ("marea", ["mar"]),
        ("%", []),
        ("s_a", []),
    ],
)
def test_a_lexeme_is_found_by_the_words_of_its_comments(spanish, fresh, load, typed, lemmas):
    for language in (spanish, fresh):
        load(language, "a.csv", "lemma,gloss\nmar,(open) sea\nbusca,research\n")
    add_comment(spanish.lexemes.get(lemma="mar"), None, "See\nMaréa")
    assert [it.lemma for it in find_lexemes(spanish, Selection(comment=typed)).rows] == lemmas


@pytest.fixture
def sol(srg, load):
    load(srg, "a.csv", "lemma,N;SG,N;PL,gloss\nsol,sol,soles,sun\n")
    load(srg, "b.csv", "lemma,type\nsol,n_-_c_native_le\n")
    return srg


def glosses():
    return [text for *_, text in comments()]


@pytest.mark.parametrize("format", ["paradigm-table", "table", "entry-table"])
def test_a_gloss_is_corrected_put_back_and_removed_in_an_exported_sheet(sol, load, exported, format):
    first = exported(sol, format)
    for old, new in (("sun", "star"), ("star", "sun"), ("sun", "")):
        edited = exported(sol, format).replace(f",{old}", f",{new}", 1)
        report = load(sol, "c.csv", edited)
        assert glosses() == [new] * bool(new)
        assert load(sol, "c.csv", edited).change_id is None
        assert load(sol, "c.csv", first).change_id is None, "an untouched row undoes no later edit"
    undo(sol.changes.get(pk=report.change_id), None)
    assert glosses() == ["sun"]


def test_a_gloss_edited_on_both_sides_is_kept_in_both_versions(sol, load, exported):
    sheet = exported(sol, "paradigm-table")
    for gloss in ("star", "sunshine"):
        load(sol, "c.csv", sheet.replace("sun", gloss))
    assert glosses() == ["star", "sunshine"]


def test_a_copied_row_brings_its_gloss_and_a_deleted_column_takes_none_away(sol, load, exported):
    header, row = exported(sol, "paradigm-table").splitlines()
    load(sol, "c.csv", "\n".join([header, row, row.replace("sol", "astro")]))
    load(sol, "c.csv", "\n".join([header.replace("gloss", "note"), row.replace("sun", "")]))
    assert comments() == [("astro", "N", "gloss", "sun"), ("sol", "N", "gloss", "sun")]


def test_a_gloss_that_was_removed_does_not_come_back_with_its_old_file(sol, load):
    comment = Comment.objects.get()
    delete_comment(comment, None, comment.changed_in_id)
    assert "Passed over" in load(sol, "a.csv", "lemma,gloss\nsol,sun\n").notes[-1]
    assert glosses() == []
