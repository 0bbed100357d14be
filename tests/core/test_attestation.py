import pytest

from paradigms.attestation import Sighting, attested_cells, support
from paradigms.features import fits


def features(label):
    return frozenset(label.split(";"))


@pytest.mark.parametrize(
    ("tags", "cell", "expected"),
    [
        ("Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin", "V;IND;PST;3;SG;PFV", True),
        ("Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin", "V;IND;PST;3;SG;IPFV", False),
        ("Mood=Ind|Number=Sing|Person=3|Tense=Imp|VerbForm=Fin", "V;IND;PST;3;SG;IPFV", True),
        ("VerbForm=Inf", "V;IND;PRS;1;SG", False),
        ("Number=Sing|VerbForm=Fin", "V;NFIN", False),
        ("Gender=Fem|Number=Plur", "N;PL", True),
        ("Case=Ine|Number=Plur", "N;IN+ESS;PL", True),
    ],
)
def test_ud_features_are_matched_to_cells(tags, cell, expected):
    assert fits(tags, features(cell)) is expected


def test_a_vaguely_tagged_token_attests_only_the_cell_that_has_its_form():
    first, third = features("V;1;SG"), features("V;3;SG")
    vague = frozenset({first, third})
    seen = [
        Sighting("canta", vague, 4),
        Sighting("canto", vague, 2),
        Sighting("cantá", frozenset({third}), 1),
    ]
    assert attested_cells(seen, {third: ["canta"]}) == {third: {"canta": 4, "cantá": 1}}
    assert (
        support(seen, third, "cantá")[1]
        > support(seen, third, "canta")[1]
        > support(seen, third, "x")[1]
        == 1
    )
