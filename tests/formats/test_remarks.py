import pytest

from lexicon.lexemes import add_comment
from lexicon.models import Change, Comment
from lexicon.undo import undo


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
    assert exported.omissions == ["Left out comments that have no column: 1, namely sol"]
    assert load(spanish, "c.csv", sheet).change_id is None
    load(fresh, "c.csv", sheet)
    copied = Comment.objects.filter(lexeme__language=fresh).values_list("lexeme__lemma", "heading", "text")
    assert sorted(copied) == [("mar", "gloss", "the sea"), ("sol", "gender", "m"), ("sol", "gloss", "=star")]
