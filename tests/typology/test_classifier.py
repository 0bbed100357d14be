import dataclasses
from itertools import product

import numpy as np
import pytest

from lexicon.calibration import calibration_error
from tests.typology.texts import ACTION, BOTH, BOUND, COUNT, MASS, RELATIONAL, signatures
from typology.classifier import bayes, z
from typology.classifier.figures import auc
from typology.classifier.findings import Findings
from typology.profile import Cue, Feature, LexicalType, Profile

STEMS = ["".join(parts) for parts in product("bcdfglmpt", "aeiou", "lr")]
# Ordinary nouns, against which the others stand out.
BACKGROUND = [
    text for stem in STEMS for text in (f"el {stem}e ve", f"ve {stem}e+s", f"un {stem}e", f"en el {stem}e")
]
TOY = Profile(
    (Feature("count"), Feature("mass")),
    (LexicalType("c", ("count",)), LexicalType("m", ("mass",)), LexicalType("mc", ("count", "mass"))),
    (Cue("plural", '[Number="Plur"]', {"count": 1}), Cue("bare", '"ve" @[]', {"mass": 1})),
)


def findings(profile, texts, reviewed=None):
    found = signatures(profile, [*BACKGROUND, *texts], reviewed or ())
    return Findings(profile, found, bayes.predict(profile, found, reviewed or {}))


def about(found, lemma):
    [finding] = found.of([found.signatures.rows[lemma]])
    return finding


def test_z_takes_its_likelihoods_from_the_type_table():
    # Of the two count types both are count and one is mass; each *yes* counts half.
    assert z.likelihoods(TOY, True)[0] == pytest.approx([0.5, (0.5 + z.NOISE) / 2])
    assert z.likelihoods(TOY, False)[0] == pytest.approx([z.NOISE, 0.5])


def test_z_averages_the_posteriors_of_the_occurrences():
    plural = 2 / 3 * 0.5 * 0.745 / (2 / 3 * 0.5 * 0.745 + 1 / 3 * 0.01 * 0.5)
    bare = 2 / 3 * 0.5 * 0.255 / (2 / 3 * 0.5 * 0.255 + 1 / 3 * 0.99 * 0.5)
    prediction = z.predict(TOY, signatures(TOY, ["pan+es", "ve pan", "ve pan"]))
    assert prediction.features[0, 0] == pytest.approx((plural + 2 * bare) / 3)


def test_the_profile_alone_tells_the_main_types_apart(srg):
    texts = ["tres libro+s", "un libro", "ve arroz", "mucho arroz", "el tratamiento de el mar"] * 4
    found = findings(srg, texts)
    assert [about(found, lemma).type for lemma in ("libro", "arroz", "tratamiento")] == [COUNT, MASS, ACTION]


def test_one_occurrence_moves_the_result_and_more_move_it_further(srg):
    found = findings(srg, ["en el sal", "ve mucho miel", *["ve mucho arroz"] * 8])
    mass = [dict(about(found, lemma).features)["mass"] for lemma in ("sal", "miel", "arroz")]
    assert mass[0] + 0.05 < mass[1] < mass[2] - 0.05


def test_a_features_probability_is_that_of_the_types_that_have_it(srg):
    finding = about(findings(srg, ["ve arroz"]), "arroz")
    assert sum(share for _, share in finding.ranking) == pytest.approx(1, abs=0.001)
    mass = sum(share for name, share in finding.ranking if "mass" in srg.type_named(name).features)
    assert dict(finding.features)["mass"] == pytest.approx(mass, abs=0.001)


def test_reviewed_nouns_teach_an_ending_even_if_the_corpus_lacks_them(srg):
    reviewed = {f"{stem}ugo": [RELATIONAL] for stem in STEMS} | {f"{stem}ete": [COUNT] for stem in STEMS}
    texts = ["el zanugo", "el zanete"]
    assert about(findings(srg, texts), "zanugo").type != RELATIONAL
    found = findings(srg, texts, reviewed)
    assert (about(found, "zanugo").type, about(found, "zanete").type) == (RELATIONAL, COUNT)
    assert about(found, "zanugo").evidence[0].name == "ending"


def test_reviewed_nouns_overrule_a_cue_whose_weight_is_wrong():
    wrong = dataclasses.replace(TOY, cues=(Cue("plural", '[Number="Plur"]', {"mass": 1, "count": -1}),))
    texts = [text for stem in STEMS for text in [f"{stem}o+s" if stem[-1] == "l" else f"{stem}o"] * 5] + [
        "zz+s"
    ] * 5
    reviewed = {f"{stem}o": ["c" if stem[-1] == "l" else "m"] for stem in STEMS}
    assert about(findings(wrong, texts), "zz").type == "m"
    assert about(findings(wrong, texts, reviewed), "zz").type == "c"


def test_a_reviewed_noun_is_predicted_without_its_own_entry(srg):
    found = signatures(srg, BACKGROUND)
    rng = np.random.default_rng(1)
    reviewed = {lemma: [rng.choice([COUNT, MASS, BOTH])] for lemma in found.lemmas}
    best = bayes.predict(srg, found, reviewed).types.argmax(axis=1)
    right = [
        srg.types[column].name == types[0] for column, types in zip(best, reviewed.values(), strict=True)
    ]
    assert np.mean(right) < 0.5


def test_a_reason_says_where_a_cue_fired_and_what_it_added(srg):
    found = findings(srg, ["el arroz", "mucho arroz", "mucho arroz"])
    finding = about(found, "arroz")
    reason = finding.evidence[0]
    assert (finding.type, reason.name, reason.fired, reason.feature) == (MASS, "mass quantifier", 2, "mass")
    assert reason.place is not None
    others = dataclasses.replace(srg, cues=tuple(cue for cue in srg.cues if cue.name != reason.name))
    without = dict(about(findings(others, ["el arroz", "mucho arroz", "mucho arroz"]), "arroz").ranking)[MASS]
    assert reason.shift == pytest.approx(finding.confidence - without, abs=0.03)


def test_the_bound_preposition_is_the_one_that_is_unusual_after_nouns(srg):
    common = [f"el {stem}e en el mar" for stem in STEMS * 3]
    texts = [*common, *["el temor en el mar"] * 4, *["el temor a el mar"] * 3]
    found = findings(srg, texts)
    [finding] = found.of([found.signatures.rows["temor"]], [srg.types.index(srg.type_named(BOUND))])
    assert (finding.preposition, finding.prepositions) == ("a", ["a", "en"])


def test_a_mass_noun_that_is_often_plural_is_in_conflict_but_a_slip_is_not(srg):
    found = findings(srg, [*["tres vino+s", "ve vino"] * 6, *["ve arroz"] * 40, *["arroz+es"] * 3])
    mass = [srg.types.index(srg.type_named(MASS))]
    conflict = found.conflict(found.signatures.rows["vino"], mass)
    assert (conflict.feature, srg.types[conflict.proposed_type].name) == ("count", BOTH)
    assert conflict.finding.startswith("In 6 of 12 occurrences it is in the plural")
    assert found.conflict(found.signatures.rows["arroz"], mass) is None


def test_capitals_in_a_lemma_make_no_second_noun_and_numbers_make_none(srg):
    found = signatures(srg, ["Deporte deporte DVD 2000 fin_de_semana"])
    assert dict(zip(found.lemmas, found.occurrences, strict=True)) == {
        "deporte": 2,
        "DVD": 1,
        "fin de semana": 1,
    }


@pytest.mark.parametrize("texts", [["ve"], ["mar"]])
def test_a_profile_without_cues_gives_the_shares_of_its_types(texts):
    bare = dataclasses.replace(TOY, cues=())
    found = signatures(bare, texts, ["sal"])
    assert bayes.predict(bare, found, {}).types == pytest.approx(1 / 3)
    assert bayes.predict(bare, found, {"sal": ["m"]}).types.sum(axis=1) == pytest.approx(1)
    assert z.predict(bare, found).features == pytest.approx(2 / 3)


def test_figures_are_those_worked_by_hand():
    truth = np.arange(10) >= 5
    assert auc(np.array([0, 0, 0, 0, 1, 1, 1, 1, 1, 1.0]), truth) == pytest.approx(90)
    assert auc(np.zeros(6), truth[:6]) is None
    assert calibration_error(np.full(10, 0.75), truth) == pytest.approx(25)
