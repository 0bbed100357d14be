import pytest

from lexicon.formats.sheet import write_sheet
from lexicon.undo import undo
from paradigms.forms import set_cell
from paradigms.models import WantedCell

VERBS = "Lemma,V;PST,v.prs.3.sg,Gloss\ndreem,dreamed / dreamt,dreems,soñar\nmust,—,?,deber\nsing,,,cantar\n"
STORED = [
    ("dreem", "V;PST", "dreamed"),
    ("dreem", "V;PST", "dreamt"),
    ("dreem", "v;prs;3;sg", "dreems"),
    ("must", "V;PST", ""),
]


@pytest.fixture
def sheet(spanish, load, exported):
    load(spanish, "a.csv", VERBS)
    return exported(spanish, "paradigm-table")


def test_a_field_holds_variants_a_dash_a_question_mark_or_nothing(spanish, sheet, stored):
    assert stored(spanish) == STORED
    assert WantedCell.objects.get().lexeme.lemma == "must"
    assert spanish.lexemes.get(lemma="sing").pos == "V"


def test_the_export_gives_another_language_the_same_paradigms(fresh, sheet, load, stored):
    load(fresh, "a.csv", sheet)
    assert stored(fresh) == STORED
    assert fresh.lexemes.count() == 3


def test_an_edited_row_replaces_its_forms_and_lemma(spanish, sheet, load, stored):
    lexeme = spanish.lexemes.get(lemma="dreem")
    edited = sheet.replace("dreem", "dream").replace("dreamed / ", "").replace("#DEF#,?", ",must")
    load(spanish, "a.csv", edited)
    assert stored(spanish) == [
        ("dream", "V;PST", "dreamt"),
        ("dream", "v;prs;3;sg", "dreams"),
        ("must", "v;prs;3;sg", "must"),
    ]
    assert spanish.lexemes.get(lemma="dream") == lexeme
    assert load(spanish, "a.csv", edited).change_id is None


def test_deleting_a_column_from_the_sheet_deletes_no_form(spanish, sheet, load):
    rows = [line.split(",") for line in sheet.splitlines()]
    assert load(spanish, "a.csv", "\n".join(",".join([row[0], *row[2:]]) for row in rows)).change_id is None


def test_a_row_edited_on_both_sides_is_refused(spanish, sheet, refused):
    form = spanish.forms.get(text="dreems")
    set_cell(form.lexeme, form.cell, None, ["dreams"], ["dreems"])
    [problem] = refused(spanish, "a.csv", sheet.replace("dreamt", "dremt"))
    assert problem.startswith("a.csv, line 2: “dreem” was edited in the sheet")


def test_short_headings_are_cells_of_the_rows_part_of_speech(spanish, load, stored):
    load(spanish, "a.csv", "lemma,pos,SG,PL\ncasa,N,casa,casas\n")
    assert stored(spanish) == [("casa", "N;PL", "casas"), ("casa", "N;SG", "casa")]


def test_beside_full_headings_a_short_one_is_no_cell_unless_it_names_a_part_of_speech(spanish, load, stored):
    report = load(spanish, "a.csv", "lemma,V;PST,V.CVB,Eng\nir,fue,yendo,go\n")
    assert stored(spanish) == [("ir", "V.CVB", "yendo"), ("ir", "V;PST", "fue")]
    assert report.notes[0] == "a.csv: these columns are kept as comments on the lexemes: “Eng”."


@pytest.mark.parametrize("field", ["dreamed/dreamt", '"dreamed, dreamt"'])
def test_variants_written_another_way_are_refused_and_not_stored_as_one_form(spanish, refused, field):
    [problem] = refused(spanish, "a.csv", f"lemma,V;PST\ndream,{field}\n")
    assert "line 2" in problem
    assert "a slash between spaces" in problem


def test_two_columns_for_one_cell_are_refused(spanish, refused):
    assert refused(spanish, "a.csv", "lemma,V;PST,pst;v\n") == [
        "a.csv, line 1: two columns name the same cell."
    ]


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("1sg pres", "1;PRS;SG"),
        ("PRS.1SG", "1;PRS;SG"),
        ("3rd person plural", "3;PL"),
        ("Nom.Sg.", "NOM;SG"),
        ("Plural", "PL"),
        ("Past participle", "PST;V.PTCP"),
        ("Gerund", "V.CVB"),
        ("1SG;", "1SG"),
        ("14", "14"),
    ],
)
def test_a_heading_in_a_linguists_words_names_its_cell(spanish, load, heading, key):
    report = load(spanish, "a.csv", f"Citation form,Trans,Class,{heading}\nir,go,3,x\n")
    assert [form.cell.key for form in spanish.forms.all()] == [key]
    assert "“Trans”, “Class”" in report.notes[0]


def test_a_header_that_is_not_understood_is_named(spanish, refused):
    [problem] = refused(spanish, "a.csv", "Verbs\nLemma,Meaning,Oblique stem\nir,go,v\n")
    assert problem.startswith("a.csv, line 2: there is a lemma column, but the headings “Meaning”, “Oblique")


@pytest.mark.parametrize("header", ["lemma,V;PRS;1;SG,prs.2.sg,pos", "lemma,1sg,2sg,pos"])
def test_a_lemma_alone_gets_the_part_of_speech_of_the_rows_beside_it(spanish, load, header):
    load(spanish, "a.csv", f"{header}\nparlare,parlo,parli,V\nguardare,,,\n")
    assert spanish.lexemes.get(lemma="guardare").pos == "V"


@pytest.mark.parametrize("row", ["cercare,cerchi (?)", "cercare,cerchi?", "New words (to check),", "-----"])
def test_a_remark_is_refused_and_not_stored_as_a_word(spanish, refused, row):
    [problem] = refused(spanish, "a.csv", f"lemma,V;2;SG\n{row}\n")
    assert "line 2" in problem
    assert "remark" in problem or "heading" in problem


def test_an_escaped_mark_belongs_to_the_form_and_comes_back(spanish, fresh, load, stored, exported):
    load(spanish, "a.csv", "lemma,N;PL\nta,ta\\?a \\(s)\n")
    load(fresh, "a.csv", exported(spanish, "paradigm-table"))
    assert stored(fresh) == [("ta", "N;PL", "ta?a (s)")]


def test_pronouns_head_cells_and_an_auxiliary_does_not(spanish, load, stored):
    report = load(spanish, "a.csv", "lemma,English,Aux,io,lui/lei\nparlare,speak,avere,parlo,parla\n")
    assert stored(spanish) == [("parlare", "io", "parlo"), ("parlare", "lui/lei", "parla")]
    assert "the cells are io, lui/lei." in report.notes[1]


def test_every_doubtful_field_of_a_row_is_listed_at_once(spanish, refused):
    problems = refused(spanish, "a.csv", 'lemma,dat pl,abl pl\ndea,deīs/deābus,"deīs, deābus"\n')
    assert [problem.split("”")[0] for problem in problems] == [
        "a.csv, line 2: “deīs/deābus",
        "a.csv, line 2: “deīs, deābus",
    ]


@pytest.mark.parametrize("through_export", [False, True])
def test_a_later_sheet_gives_a_table_its_part_of_speech(spanish, load, exported, stored, through_export):
    report = load(spanish, "a.csv", "lemma,nom sg,gen sg\nrosa,rosa,rosae\n")
    assert "lexemes with no part of speech: 1." in report.notes[-1]
    [before] = spanish.lexemes.all()
    sheet = "lemma,nom sg,gen sg,pos\nrosa,rosa,rosae,noun\n"
    if through_export:
        sheet = exported(spanish, "paradigm-table").replace("rosae,,1", "rosae,noun,1")
    report = load(spanish, "b.csv", sheet)
    assert list(spanish.lexemes.values_list("pk", "pos")) == [(before.pk, "N")]
    assert stored(spanish) == [("rosa", "N;GEN;SG", "rosae"), ("rosa", "N;NOM;SG", "rosa")]
    assert spanish.cells.count() == 2
    undo(spanish.changes.get(pk=report.change_id), None)
    assert stored(spanish) == [("rosa", "GEN;SG", "rosae"), ("rosa", "NOM;SG", "rosa")]


def test_a_namesake_with_other_cells_is_not_given_the_part_of_speech(spanish, load):
    load(spanish, "a.csv", "lemma,plural\nbear,bears\n")
    load(spanish, "b.csv", "lemma,past participle,pos\nbear,borne,verb\n")
    assert sorted(spanish.forms.values_list("lexeme__pos", "text")) == [("", "bears"), ("V", "borne")]


ROSA = [
    ("rosa", "PL;GEN", "rosarum"),
    ("rosa", "PL;NOM", "rosae"),
    ("rosa", "SG;GEN", "rosae"),
    ("rosa", "SG;NOM", "rosa"),
]


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize(
    "header",
    [
        "lemma,Singular,,Plural,,Gloss\n,nom,gen,nom,gen,",
        "Lemma,Sg.,,Pl.,,Gloss\n,Nom.,Gen.,Nom.,Gen.,",
        ",Singular,,Plural,,\nlemma,nom,gen,nom,gen,gloss",
        "Latin nouns\nFirst declension,Singular,Singular,Plural,Plural\nWord,nom,gen,nom,gen,gloss",
    ],
)
def test_a_header_may_take_two_rows(spanish, load, stored, header, kind):
    rows = [line.split(",") for line in f"{header}\nrosa,rosa,rosae,rosae,rosarum,rose".split("\n")]
    pieces = write_sheet(kind, rows)
    load(spanish, f"a.{kind}", b"".join(it if kind == "xlsx" else it.encode() for it in pieces))
    assert stored(spanish) == ROSA
    assert list(spanish.lexemes.values_list("comments__heading", "comments__text")) == [("gloss", "rose")]


def test_a_header_of_two_rows_may_be_repeated_and_name_cells_in_any_words(spanish, load, stored):
    header = "lemma,Presente,,Futuro,,\n,io,tu,io,tu,English\n"
    load(spanish, "a.csv", f"{header}dare,do,,,darai,give\n{header}fare,,fai,,,do\n")
    assert stored(spanish) == [
        ("dare", "Futuro;tu", "darai"),
        ("dare", "Presente;io", "do"),
        ("fare", "Presente;tu", "fai"),
    ]
    assert spanish.lexemes.count() == 2


def test_a_group_heading_that_stands_over_the_middle_of_its_columns_is_refused(spanish, refused):
    [problem] = refused(spanish, "a.csv", ",,Singular,,,Plural,\nlemma,nom,gen,dat,nom,gen,dat\n")
    assert "line 2: two columns are headed “nom”" in problem


def test_a_first_row_that_repeats_a_form_is_no_header(spanish, load, stored):
    load(spanish, "a.csv", "lemma,N;SG,N;PL,\nword,sheep,sheep\n")
    assert stored(spanish) == [("word", "N;PL", "sheep"), ("word", "N;SG", "sheep")]


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("sheet", ["lemma,gen sg\nrosa,rosae\n", "lemma,form,features\nrosa,rosae,GEN;SG\n"])
def test_an_import_may_name_the_part_of_speech_that_its_sheet_lacks(spanish, load, stored, sheet, again):
    if again:
        assert "“Part of speech”" in load(spanish, "a.csv", sheet).notes[-1]
    load(spanish, "a.csv", sheet, pos="Noun")
    assert stored(spanish) == [("rosa", "N;GEN;SG", "rosae")]
    assert (spanish.lexemes.get().pos, spanish.cells.count()) == ("N", 1)


@pytest.mark.parametrize(
    "sheet", ["lemma,V;PST\nir,fue\n", "lemma,pos\nir,verb\n", "lemma,form,features\nir,fue,V;PST\n"]
)
def test_what_the_sheet_says_of_the_part_of_speech_comes_first(spanish, load, sheet):
    load(spanish, "a.csv", sheet, pos="N")
    assert spanish.lexemes.get().pos == "V"


def test_a_heading_among_the_rows_is_refused_though_the_import_names_a_part_of_speech(spanish, load):
    [problem] = load(spanish, "a.csv", "lemma,plural\nNew (to check),\n", pos="N", dry_run=True).problems
    assert "may be a heading" in problem.message


def test_a_header_of_two_rows_that_names_no_cell_is_quoted(spanish, refused):
    [problem] = refused(spanish, "a.csv", "lemma,Singular,,Plural,\n,Nefnifall,Þolfall,Nefnifall,Þolfall\n")
    assert "the headings “Singular › Nefnifall”" in problem


def test_a_dry_run_names_the_forms_that_an_edited_sheet_removes(spanish, sheet, load):
    [forms] = load(spanish, "a.csv", sheet.replace("dreamt", "dremt"), dry_run=True).counts
    assert (forms.added_examples, forms.removed_examples) == (
        ["dremt (dreem, V;PST)"],
        ["dreamt (dreem, V;PST)"],
    )


def test_a_form_may_be_removed_by_the_sheet_that_gives_its_table_a_part_of_speech(spanish, load, exported):
    load(spanish, "a.csv", "lemma,nom sg,gen sg\nrosa,rosa,rosae\n")
    report = load(spanish, "b.csv", exported(spanish, "paradigm-table").replace("rosae", ""), pos="N")
    assert {count.kind: count.removed_examples for count in report.counts}["forms"] == ["rosae (rosa)"]
