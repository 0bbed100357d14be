import pytest

from lexicon.entries import edit_entry
from lexicon.formats.tdl import read_entry

COUNT, MASS = "n_-_c_native_le", "n_-_m_native_le"


def table(*lemmas):
    return "lemma\ttype\n" + "".join(f"{lemma}\t{COUNT}\n" for lemma in lemmas)


def entries(language):
    return list(language.entries.order_by("position").values_list("identifier", "lexeme__lemma", "type"))


def test_awkward_lemmas_get_legal_distinct_identifiers_and_read_back_unchanged(
    srg, load, exported, pydelphin
):
    lemmas = [
        "o'clock",
        "o clock",
        '5" disk',
        "a:b?",
        "C\\D",
        "Papa",
        "papa",
        "null",
        "nan",
        "NA",
        "true",
        "007",
    ]
    load(srg, "a.tsv", table(*lemmas))
    assert [read_entry(entry.tdl).stem for entry in srg.entries.order_by("position")] == lemmas
    assert len({entry.identifier.casefold() for entry in pydelphin(exported(srg, "tdl"))[1:]}) == len(lemmas)


def test_importing_twice_changes_nothing(srg, load):
    load(srg, "a.tsv", table("casa", "canción", "cancio\u0301n"))
    assert load(srg, "a.tsv", table("casa", "canción")).change_id is None
    assert entries(srg) == [("casa_n", "casa", COUNT), ("canción_n", "canción", COUNT)]


def test_a_lemma_may_have_two_types_and_homographs_are_numbered(srg, load):
    load(srg, "a.csv", f"lemma,type,homograph\nbanco,{COUNT},\nbanco,{MASS},\nbanco,{COUNT},2\n")
    assert [(lexeme.pos, lexeme.entries.count()) for lexeme in srg.lexemes.order_by("pk")] == [
        ("N", 2),
        ("N", 1),
    ]


def test_a_type_that_takes_a_preposition_is_imported_with_or_without_one(erg, load):
    load(erg, "a.csv", "lemma,type,preposition\ncritic,n_pp_c_le,of\nsubscriber,n_pp_c_le,\n")
    assert ["--COMPKEY" in entry.tdl for entry in erg.entries.order_by("position")] == [True, False]


def test_a_row_without_its_preposition_does_not_double_an_entry_that_has_one(erg, load):
    load(erg, "a.csv", "lemma,type,preposition\ncritic,n_pp_c_le,of\n")
    assert load(erg, "b.csv", "lemma,type\ncritic,n_pp_c_le\n").change_id is None


def test_every_bad_row_is_listed(srg, refused):
    rows = [f",{COUNT},", "casa,,", "casa,n & [ X y ],", f"casa,{COUNT},a", f"{'x' * 301},{COUNT},"]
    text = "\n".join(["lemma,type,preposition", *rows])
    assert [problem.partition(": ")[2] for problem in refused(srg, "a.csv", text)] == [
        "the lemma is empty.",
        "the type is empty.",
        "“n & [ x y ]” is not a legal type name in TDL.",
        f"The type “{COUNT}” takes no bound preposition.",
        f"the lemma “{'x' * 60}…” is longer than 300 characters.",
    ]


def test_without_a_profile_there_is_one_problem_that_says_so(spanish, refused):
    [problem] = refused(spanish, "a.tsv", table("casa", "oso"))
    assert "Load a profile first" in problem


def test_a_file_of_suggestions_is_not_taken_for_entries(srg, refused):
    [problem] = refused(srg, "a.tsv", f"lemma\ttype\tconfidence\ncasa\t{COUNT}\t0.4\n")
    assert "a model's suggestions" in problem


@pytest.mark.parametrize("format", ["entry-table", "table"])
def test_an_edited_export_updates_the_same_entries(srg, load, exported, format):
    load(srg, "a.tsv", table("agua", "cassa", "oso"))
    pks = set(srg.entries.values_list("pk", flat=True))
    edited = exported(srg, format).replace(f"agua,{COUNT}", f"agua,{MASS}").replace("cassa,", "casa,")
    load(srg, "a.csv", edited)
    assert entries(srg) == [("agua_n", "agua", MASS), ("cassa_n", "casa", COUNT), ("oso_n", "oso", COUNT)]
    assert set(srg.entries.values_list("pk", flat=True)) == pks
    assert srg.lexemes.count() == 3
    assert '< "casa" >' in srg.entries.get(identifier="cassa_n").tdl
    assert load(srg, "a.csv", edited).change_id is None


def test_a_row_edited_on_both_sides_is_refused_and_an_untouched_one_undoes_nothing(
    srg, load, exported, refused
):
    load(srg, "a.tsv", table("agua"))
    sheet, entry = exported(srg, "entry-table"), srg.entries.get()
    edit_entry(entry, None, entry.changed_in_id, entry.text.replace(COUNT, MASS))
    assert load(srg, "a.csv", sheet).change_id is None
    assert load(srg, "a.tsv", table("agua")).change_id is None
    [problem] = refused(srg, "a.csv", sheet.replace(COUNT, "n_-_mc_native_le"))
    assert problem.startswith("a.csv, line 2: “agua” was edited in the sheet, but has also been changed")


def test_a_word_list_makes_lexemes(spanish, load):
    load(spanish, "a.csv", "Lemma,Part of speech\ncantar,verb\ncasa,NOUN\nayer,\n")
    assert sorted(spanish.lexemes.values_list("lemma", "pos")) == [
        ("ayer", ""),
        ("cantar", "V"),
        ("casa", "N"),
    ]


@pytest.mark.parametrize("feature", ["STEM", "ORTH"])
def test_a_new_entry_keeps_its_stem_where_the_lexicon_does(erg, load, feature):
    load(erg, "lexicon.tdl", f'dog_n1 := n_-_c_le & [ {feature} < "dog" > ].\n')
    load(erg, "new.csv", "lemma,type\npodcast,n_-_c_le\n")
    assert f'[ {feature} < "podcast" >' in erg.entries.get(identifier="podcast_n1").tdl


def test_a_mistyped_type_is_reported_or_if_the_grammar_is_known_refused(erg, load, refused):
    load(erg, "a.csv", "lemma,type\ndog,n_-_c_le\n")
    sheet = "lemma,type\nselfie,n_-_cle\n"
    assert "the nearest: n_-_c_le" in load(erg, "b.csv", sheet, dry_run=True).notes[0]
    assert load(erg, "b.csv", "lemma,type\nrice,n_-_m_le\n", dry_run=True).notes == [], "the profile lists it"
    load(erg, "types.txt", "n_-_c_le\nn_-_m_le\n", "types")
    assert refused(erg, "b.csv", sheet) == [
        "b.csv, line 2: the grammar has no type “n_-_cle” (the nearest: n_-_c_le)."
    ]


def test_a_row_for_a_word_that_has_an_entry_says_what_became_of_it(srg, load):
    load(srg, "a.csv", "lemma,type\nsal,n_-_m_native_le\nmesa,n_-_c_native_le\n")
    report = load(srg, "b.csv", "lemma,type\nsal,n_-_c_native_le\nmesa,n_-_c_native_le\n", dry_run=True)
    assert report.notes == [
        "Given one more entry: 1, namely sal, which has n_-_m_native_le",
        "Passed over, as the lexicon has that entry: 1, namely mesa as n_-_c_native_le",
    ]


@pytest.mark.parametrize("indent", [" ", "    ", "\t", ""])
def test_a_new_entry_is_indented_as_the_lexicon_is(srg, load, indent):
    load(srg, "a.tdl", f'sal_n := n_-_c_native_le &\n{indent}[ STEM < "sal" > ].\n')
    load(srg, "b.csv", "lemma,type\nmesa,n_-_c_native_le\n")
    _, first, second = srg.entries.get(lexeme__lemma="mesa").tdl.split("\n")
    assert first.startswith(f"{indent}[ STEM") and second.startswith(f"{indent}  SYNSEM")
