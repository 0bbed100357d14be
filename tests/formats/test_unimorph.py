import pytest

from lexicon.lexemes import add_lexeme
from paradigms.forms import set_cell
from paradigms.models import WantedCell
from tests.core.builders import add_verbs, cell, regular, suggest


def test_real_files_have_blank_lines_variants_and_forms_of_several_words(spanish, load, exported):
    text = "ir\tno vayas\tV;NEG;IMP\n\nir\tido\tV.PTCP;PST\nir\tfuera\tSBJV;V\nir\tfuese\tSBJV;V\n"
    load(spanish, "spa", text)
    assert exported(spanish, "unimorph") == text.replace("\n\n", "\n")
    assert spanish.lexemes.get().pos == "V"


def test_the_order_and_case_of_features_and_the_composition_of_letters_do_not_matter(spanish, load, stored):
    load(spanish, "a.tsv", "canción\tx\tV;PRS;3;SG\ncancio\u0301n\ty\tv;3;sg;prs\n")
    assert stored(spanish) == [("canción", "V;PRS;3;SG", "x"), ("canción", "V;PRS;3;SG", "y")]
    assert (spanish.lexemes.count(), spanish.cells.count()) == (1, 1)


def test_the_word_lemma_is_not_taken_for_a_header(spanish, load, stored):
    load(spanish, "a.tsv", "lemma\tlemmata\tN;PL\nox\toxen\tN;PL\n")
    assert stored(spanish) == [("lemma", "N;PL", "lemmata"), ("ox", "N;PL", "oxen")]


def test_importing_a_file_again_does_not_bring_back_a_form_that_was_corrected(spanish, load):
    load(spanish, "a.tsv", "ir\tfue\tV;PST\nir\tba\tV;PRS\n")
    set_cell(spanish.lexemes.get(), cell(spanish, "V;PRS"), None, ["va"], ["ba"])
    report = load(spanish, "a.tsv", "ir\tfue\tV;PST\nir\tba\tV;PRS\n")
    assert report.change_id is None
    assert report.notes[0].endswith("corrected or deleted in Lexwright: 1, namely ba (a.tsv, line 2)")


def test_lgspec_tells_cells_apart(spanish, load):
    load(spanish, "a.tsv", "ir\tfuera\tV;SBJV;LGSPEC1\nir\tfuese\tV;SBJV\n")
    assert spanish.cells.count() == 2


def test_lemmas_that_look_like_other_values_are_kept_as_typed(spanish, load, stored):
    lemmas = ["007", "NA", "nan", "null", "true"]
    load(spanish, "a.tsv", "".join(f"{lemma}\t{lemma}\tN;SG\n" for lemma in lemmas))
    assert stored(spanish) == [(lemma, "N;SG", lemma) for lemma in lemmas]


def test_an_empty_form_marks_the_cell_as_wanted(spanish, load):
    load(spanish, "a.tsv", "ir\t\tV;PST\n")
    assert (WantedCell.objects.get().cell.label, spanish.forms.count()) == ("V;PST", 0)


def test_a_row_without_a_part_of_speech_joins_the_lexeme_that_later_rows_name(spanish, load):
    text = "b\tb1\tPSS1P\na\ta1\tPSS1P\na\ta2\tN;PSS0\nc\tc1\tOTHER\n"
    load(spanish, "a.tsv", text, "unimorph")
    assert sorted(spanish.lexemes.values_list("lemma", "pos")) == [("a", "N"), ("b", "N"), ("c", "")]
    assert load(spanish, "a.tsv", text, "unimorph").change_id is None


@pytest.mark.parametrize(
    "text",
    [
        '"5"" disk"\tx\t"N;PL"\n',
        'Lemma\tForm\tFeatures\n5" disk\tx\tN;PL\t\t\n',
        ' 5"  disk \t x \t N; PL;\r\n',
    ],
)
def test_quotes_a_header_and_stray_spaces_change_nothing(spanish, load, stored, text):
    load(spanish, "a.tsv", text, "unimorph")
    assert stored(spanish) == [('5" disk', "N;PL", "x")]


def test_all_problems_are_listed_at_once_in_order(spanish, refused):
    rows = [
        "\tx\tN;PL",
        "a\tb\tN;PL",
        "a\tb",
        "a\tab\tN:ADJ\t-b",
        "a\tN;PL\tb",
        f"a\t{'x' * 301}\tN;PL",
        "a\tb\t;",
    ]
    problems = refused(spanish, "a.tsv", "\n".join(rows), "unimorph")
    causes = [
        "lemma is empty",
        "found 2 columns",
        "derivations",
        "another column",
        "than 300",
        "needs features",
    ]
    assert [problem.split(":")[0] for problem in problems] == [f"a.tsv, line {n}" for n in (1, 3, 4, 5, 6, 7)]
    assert all(cause in problem for cause, problem in zip(causes, problems, strict=True))


def test_the_export_is_in_the_languages_alphabetical_order(spanish, load, exported):
    load(spanish, "a.tsv", "".join(f"{lemma}\tx\tN;SG\n" for lemma in ["nube", "ñandú", "oso", "árbol"]))
    assert exported(spanish, "unimorph").split("\tx\tN;SG\n") == ["árbol", "nube", "ñandú", "oso", ""]


def test_what_unimorph_cannot_hold_is_reported(spanish, load, exported):
    load(spanish, "a.tsv", "ir\tva\tV;PRS\nir\t\tV;PST\nsoler\t\tV;FUT\n")
    add_lexeme(spanish, None, "casa", "N")
    set_cell(spanish.lexemes.get(lemma="soler"), cell(spanish, "V;FUT"), None, [""], [])
    set_cell(add_lexeme(spanish, None, "ir", "V", homograph=True), cell(spanish, "V;PRS"), None, ["ira"], [])
    assert exported(spanish, "unimorph") == "ir\tva\tV;PRS\nir\tira\tV;PRS\n"
    assert exported.omissions == [
        "Left out lexemes that have no forms: 1, namely casa",
        "Left out wanted cells: 1, namely ir, V;PST",
        "Left out homograph numbers of forms, which stand under the bare lemma: 1, namely ira (ir, V;PRS)",
        "Left out marks of defective cells: 1, namely soler, V;FUT",
    ]


def test_suggestions_are_exported_on_their_own_and_in_no_other_format(srg, exported):
    add_verbs(srg, regular(["cant"]) | {"bailar": {"V;PRS;1;SG": "bailo"}})
    suggest(srg, [("bailar", "V;PRS;3;SG", "baila", 0.75), ("bailar", "V;PRS;3;PL", "=bailan", 0.5)])
    assert exported(srg, "form-suggestions").splitlines() == [
        "lemma\tfeatures\tform\tconfidence",
        "bailar\tV;PRS;3;SG\tbaila\t0.750000",
        "bailar\tV;PRS;3;PL\t'=bailan\t0.500000",
    ]
    for format in ("unimorph", "table", "paradigm-table", "irregs", "freeling"):
        assert "bailan" not in exported(srg, format)
