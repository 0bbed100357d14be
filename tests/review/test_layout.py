import gzip
from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.parts_of_speech import among
from paradigms.features import DIMENSION_OF
from paradigms.layout import MAX_ROWS, cell_names, lay_out

PERSONS = ["1;SG", "2;SG", "3;SG", "1;PL", "2;PL", "3;PL"]


def cells(*dimensions):
    return tuple(sorted(";".join(features) for features in product(*dimensions)))


def outline(labels):
    return [(grid.title, list(grid.columns), [row.heading for row in grid.rows]) for grid in lay_out(labels)]


def placed(labels):
    return sorted(label for grid in lay_out(labels) for row in grid.rows for label in row.labels if label)


def test_a_verb_has_person_and_number_against_tense_in_a_grid_for_each_mood():
    tenses = ["IND;FUT", "IND;PRS", "IND;PST;PFV", "IND;PST;IPFV", "SBJV;PST", "SBJV;PRS", "COND"]
    participles = cells(["V.PTCP;PST"], ["MASC", "FEM"], ["SG", "PL"])
    six = ["1 sg", "2 sg", "3 sg", "1 pl", "2 pl", "3 pl"]
    assert outline((*cells(["V"], tenses, PERSONS), *participles, "V;NFIN", "V.CVB;PRS")) == [
        ("indicative", ["present", "past imperfective", "past perfective", "future"], six),
        ("subjunctive", ["present", "past"], six),
        ("conditional", [""], six),
        ("past participle", ["singular", "plural"], ["masculine", "feminine"]),
        ("other forms", [""], ["infinitive", "present gerund/converb"]),
    ]


def test_a_noun_has_case_against_number_with_each_label_in_its_place():
    [grid] = lay_out(cells(["N"], ["DAT", "GEN", "ACC", "NOM"], ["PL", "SG"]))
    assert grid.columns == ("singular", "plural")
    assert [row.heading for row in grid.rows] == ["nominative", "accusative", "genitive", "dative"]
    assert grid.rows[3].labels == ("N;DAT;SG", "N;DAT;PL")


def test_an_adjective_keeps_its_animate_and_inanimate_accusatives_beside_the_case():
    labels = cells(["ADJ"], ["NOM", "GEN"], ["MASC;SG", "FEM;SG", "PL"])
    labels += ("ADJ;ACC;FEM;SG", *cells(["ADJ;ACC"], ["ANIM", "INAN"], ["MASC;SG", "PL"]))
    [(_, columns, rows)] = outline(labels)
    assert columns == ["singular masculine", "singular feminine", "plural"]
    assert rows == ["nominative", "accusative", "accusative animate", "accusative inanimate", "genitive"]


def test_gender_and_the_dual_join_the_person_down_the_side():
    [(_, _, rows)] = outline(cells(["V"], ["PRS", "PST"], ["1;PL", "2;DU", "2;SG;FEM", "2;SG;MASC", "1;SG"]))
    assert rows == ["1 sg", "2 sg m", "2 sg f", "2 du", "1 pl"]


def test_features_with_alternatives_and_possessors_are_read():
    assert cell_names(("V;REAL;IPFV/PROG;1;DU/PL", "N;PSS1D")) == {
        "V;REAL;IPFV/PROG;1;DU/PL": "imperfective/progressive realis 1 dual/plural",
        "N;PSS1D": "possessor 1 dual",
    }


@pytest.mark.parametrize(
    ("labels", "columns", "rows"),
    [
        (
            cells(["N"], ["case=elative", "case=nominative"], ["number=plural", "number=singular"]),
            ["singular", "plural"],
            ["nominative", "elative"],
        ),
        (cells(["V"], ["past", "pres"], ["p1;sg", "p3;pl"]), ["present", "past"], ["1 sg", "3 pl"]),
        (cells(["V;a1;aSG", "V;a2;aPL"], ["p3;pDU", "p3;pSG"]), ["singular", "dual"], ["1 sg", "2 pl"]),
        (("V;C1", "V;C2", "V;R1", "V;R2"), ["C", "R"], ["1", "2"]),
        (cells(["ka", "ki", "ku"], ["x", "y"]), ["x", "y"], ["ka", "ki", "ku"]),
    ],
)
def test_other_spellings_and_unknown_labels_still_make_a_grid(labels, columns, rows):
    assert [found[1:] for found in outline(labels)] == [(columns, rows)]


def test_labels_with_no_structure_are_listed_in_natural_order_in_short_columns():
    grids = lay_out(tuple(f"slot{number}" for number in range(40)))
    assert [row.heading for grid in grids for row in grid.rows] == [f"slot{n}" for n in range(40)]
    assert max(len(grid.rows) for grid in grids) == MAX_ROWS


FEATURES = st.sampled_from(
    [*DIMENSION_OF, "V", "N", "plural", "X1", "X2", "Y1", "a=b", "PSS1S", "A1", "P2", "/", ","]
)


@given(st.sets(st.lists(FEATURES, min_size=1, max_size=4).map(";".join), max_size=25))
def test_every_label_has_exactly_one_place(labels):
    assert placed(tuple(labels)) == sorted(labels)


@pytest.mark.parametrize(
    "task", ["dense/khaling-0", "dense/maltese-0", "few-tables/arabic-medium", "few-tables/finnish-medium"]
)
def test_real_paradigms_come_out_whole_and_with_few_gaps(shared_data, task):
    with gzip.open(shared_data / "tasks" / task / "given.tsv.gz", "rt", encoding="utf-8") as rows:
        labels = {row.rstrip("\n").split("\t")[2] for row in rows}
    by_pos = defaultdict(list)
    for label in sorted(labels):
        by_pos[among(label.split(";"))].append(label)
    for own in map(tuple, by_pos.values()):
        assert placed(own) == list(own)
        assert sum(len(grid.rows) * len(grid.columns) for grid in lay_out(own)) < 1.5 * len(own)


@pytest.mark.parametrize(
    ("singular", "plural", "shown"),
    [
        ("NOM GEN DAT ACC", "NOM GEN ACC", "nominative genitive dative accusative"),
        ("NOM GEN DAT ACC", "NOM ACC DAT GEN", "nominative accusative genitive dative"),
        ("ACC DAT GEN NOM", "ACC DAT GEN NOM", "nominative accusative genitive dative"),
    ],
)
def test_cases_keep_the_order_of_a_sheet_that_follows_a_tradition(singular, plural, shown):
    [grid] = lay_out(
        (*(f"N;{case};SG" for case in singular.split()), *(f"N;{case};PL" for case in plural.split()))
    )
    assert [row.heading for row in grid.rows] == shown.split()
