import pytest

from paradigms.forms import set_cell
from paradigms.models import WantedCell

VERBS = """lemma,form,features
dreem,dreamed,V;PST
dreem,dreamt,V;PST
dreem,dreems,V;PRS;3;SG
must,#DEF#,V;PST
must,,V;PRS;3;SG
"""


@pytest.fixture
def sheet(spanish, load, exported):
    load(spanish, "a.csv", VERBS)
    return exported(spanish, "table")


def test_variants_defective_and_wanted_cells_survive_a_round_trip(spanish, fresh, sheet, load, stored):
    load(fresh, "a.csv", sheet)
    assert stored(fresh) == stored(spanish)
    assert ("must", "V;PST", "") in stored(fresh)
    assert WantedCell.objects.filter(lexeme__language=fresh).get().cell.label == "V;PRS;3;SG"


def test_an_edited_form_updates_the_same_record_once(spanish, sheet, load):
    form = spanish.forms.get(text="dreems")
    edited = sheet.replace("dreems", "dreams")
    assert load(spanish, "a.csv", edited).summary == "forms: 1 changed"
    assert spanish.forms.values_list("text", "folded").get(pk=form.pk) == ("dreams", "dreams")
    assert load(spanish, "a.csv", edited).change_id is None


def test_a_lemma_corrected_in_every_row_renames_the_lexeme(spanish, sheet, load):
    lexeme = spanish.lexemes.get(lemma="dreem")
    assert load(spanish, "a.csv", sheet.replace("dreem,", "dream,")).summary == "lexemes: 1 changed"
    assert spanish.lexemes.get(lemma="dream") == lexeme


def test_a_form_can_be_moved_emptied_or_marked_defective(spanish, sheet, load, stored):
    edited = (
        sheet.replace("dreamed,V;PST", "dreamed,V;V.PTCP")
        .replace(",dreems,", ",,")
        .replace("#DEF#", "musted")
    )
    load(spanish, "a.csv", edited)
    assert stored(spanish) == [
        ("dreem", "V;PST", "dreamt"),
        ("dreem", "V;V.PTCP", "dreamed"),
        ("must", "V;PST", "musted"),
    ]
    assert load(spanish, "a.csv", edited).change_id is None


def test_a_row_copied_with_its_id_adds_a_form_and_leaves_the_original(spanish, sheet, load):
    header, *rows = sheet.splitlines(keepends=True)
    copy = next(row for row in rows if "dreems" in row).replace("dreems", "dreameth")
    assert load(spanish, "a.csv", "".join([header, copy, *rows])).summary == "forms: 1 added"


def test_an_old_sheet_never_overwrites_a_later_edit(spanish, sheet, load, refused):
    form = spanish.forms.get(text="dreems")
    set_cell(form.lexeme, form.cell, None, ["dreams"], ["dreems"])
    report = load(spanish, "a.csv", sheet)
    assert report.change_id is None
    assert "deleted or replaced after the export: 1." in report.notes[0]
    assert (
        "has also been changed or deleted" in refused(spanish, "a.csv", sheet.replace("dreems", "drems"))[0]
    )


def test_a_lexeme_with_a_wanted_cell_is_renamed_too(spanish, sheet, load):
    assert load(spanish, "a.csv", sheet.replace("must,", "may,")).summary == "lexemes: 1 changed"


def test_an_export_that_lost_a_column_is_not_taken_for_one_edited_in_every_row(spanish, sheet, refused):
    [problem] = refused(spanish, "a.csv", sheet.replace(",pos,", ",").replace(",V,", ","))
    assert "line 1: the column “pos” of the export is gone" in problem


def test_a_pos_column_completes_features_that_lack_one(spanish, load, stored):
    load(spanish, "a.csv", "lemma,form,features,pos,homograph\nbanco,bancos,PL,noun,\nbanco,bancos,pl;n,,2\n")
    assert stored(spanish) == [("banco", "N;PL", "bancos")] * 2
    assert spanish.lexemes.count() == 2


def test_a_form_in_a_defective_cell_is_refused_at_its_line(spanish, sheet, refused):
    assert refused(spanish, "b.csv", "lemma,form,features\nmust,musted,V;PST\n") == [
        "b.csv, line 2: must, V;PST would both hold a form and be marked as having none."
    ]
