import pytest

from lexicon.formats.source import Source
from lexicon.transfer.importing import import_files

IRREGS = '"\ndreamed PAST_VERB_ORULE dream\ndreamt PAST_VERB_ORULE dream\nleaved NOUN_ADJ_ORULE leaf\n"\n'


@pytest.mark.parametrize("language", ["erg", "fresh"])
def test_the_ergs_file_comes_back_row_for_row_with_or_without_a_profile(
    request, shared_data, exported, language
):
    language, path = request.getfixturevalue(language), shared_data / "lexicons" / "erg-2007-irregs.tab"
    import_files(language, None, [Source(path)])
    assert set(exported(language, "irregs").splitlines()) == set(path.read_text().splitlines())
    assert exported.omissions == []


def test_a_rule_fills_the_cell_that_the_profile_names_and_every_variant_is_listed(
    erg, load, stored, exported
):
    load(erg, "irregs.tab", IRREGS)
    assert stored(erg)[:2] == [("dream", "V;PST", "dreamed"), ("dream", "V;PST", "dreamt")]
    assert exported(erg, "irregs") == IRREGS


def test_what_the_format_cannot_hold_is_reported(erg, load, exported):
    load(erg, "a.tsv", 'hot dog\thot dogs\tN;PL\nox\toxen\tpl;n\nox\tox\tN;SG\n5"\t5"s\tN;PL\n')
    assert exported(erg, "irregs") == '"\noxen N_PL-IRREG_OLR ox\n"\n'
    assert [omission.partition(", such")[0].partition(", namely")[0] for omission in exported.omissions] == [
        "Left out forms or lemmas with a space, a double quote or a backslash: 2",
        "Left out forms in cells for which the profile names no rule of the grammar: 1",
    ]


def test_a_comment_is_reported_and_a_row_of_four_words_is_refused(erg, load, refused):
    assert load(erg, "a.tab", "; plurals\n" + IRREGS).notes == [
        "Comments that were not kept: 1, namely a.tab, line 1"
    ]
    assert refused(erg, "a.tab", '"\nhot dogs PLUR_NOUN_ORULE dog\n"') == [
        "a.tab, line 2: expected a form, a rule and a stem, each of them one word."
    ]


def test_a_title_of_three_words_is_not_taken_for_a_row(erg, refused):
    [problem] = refused(erg, "a.tab", "English irregular forms\n" + IRREGS)
    assert problem.startswith("a.tab, line 1: this stands outside")
