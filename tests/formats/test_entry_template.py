import re

import pytest
from delphin import tdl
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from lexicon.errors import Refusal
from lexicon.formats.entry_template import EntryTemplate, choose_template
from lexicon.formats.letters import tidy
from lexicon.formats.limits import word_fault
from lexicon.formats.tdl import read_entry
from lexicon.formats.tdl_text import unescape
from tests.formats.profiles import built_in_profile

TEMPLATES = {
    grammar: [EntryTemplate.from_data(data) for data in built_in_profile(grammar).templates]
    for grammar in ("srg", "erg")
}
PLAIN = {"types": ["*"], "identifier": "${lemma}_n", "body": "[ STEM < $stem > ]"}


def render(grammar, lemma, lexical_type, preposition=""):
    template = choose_template(TEMPLATES[grammar], lexical_type, preposition)
    identifier = next(template.identifiers(lemma, lexical_type, preposition))
    return template.render(identifier, lemma, lexical_type, preposition)


def test_an_srg_noun_with_a_preposition_has_it_under_ocompkey():
    assert render("srg", "temor", "n_pp-pp_de-mc_native_le", "a") == (
        "temor_n-pp-pp_a := n_pp-pp_de-mc_native_le &\n"
        '  [ STEM < "temor" >,\n'
        "    SYNSEM.LKEYS [ --OCOMPKEY _a_p_sel_rel,\n"
        '                   KEYREL.PRED "_temor_n_rel" ] ].'
    )


def test_an_erg_noun_has_its_preposition_in_compkey_and_in_its_predicate(pydelphin):
    [entry] = pydelphin(render("erg", "addiction", "n_pp_mc_le", "to"))
    assert entry.identifier == "addiction_n1"
    assert entry["SYNSEM.LKEYS.--COMPKEY"] == "_to_p_sel_rel"
    assert entry["SYNSEM.LKEYS.KEYREL.PRED"] == "_addiction_n_to_rel"


@pytest.mark.parametrize(
    ("lemma", "onset"),
    [
        ("dog", "con"),
        ("Apple", "voc"),
        ("hour", "voc"),
        ("unit", "con"),
        ("uninterest", "voc"),
        ("euro", "con"),
    ],
)
def test_the_onset_follows_the_sound_and_not_the_letter(lemma, onset):
    assert f"PHON.ONSET {onset}" in render("erg", lemma, "n_-_c_le")


def test_a_lemma_of_several_words_has_a_string_for_each():
    assert 'STEM < "fin", "de", "semana" >' in render("srg", "fin de semana", "n_-_c_native_le")


def test_a_type_of_another_part_of_speech_gets_the_last_template():
    assert render("srg", "tener", "v_np_native_le").startswith("tener_v := v_np_native_le &")


SYNTAX = st.sampled_from(
    ['"', "\\", '"""', "#|", "|#", ";", " ", ".", "$", "${stem}", ":=", "'", "İ", "\u0338"]
)
WORDS = (
    st.lists(st.one_of(SYNTAX, st.characters()), min_size=1, max_size=8)
    .map(lambda parts: " ".join(tidy("".join(parts)).split()))
    .filter(lambda word: word and not word_fault("lemma", word))
)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lemma=WORDS, preposition=WORDS, grammar=st.sampled_from(["srg", "erg"]))
@example(lemma="o'clock", preposition="a", grammar="srg")
@example(lemma='5" disk', preposition="a", grammar="srg")
@example(lemma="a:b?", preposition="a", grammar="erg")
@example(lemma="C\\D", preposition="a", grammar="erg")
def test_any_lemma_gives_valid_tdl_from_which_it_reads_back(pydelphin, lemma, preposition, grammar):
    lexical_type, spelling = {"srg": ("n_pp-pp_de-mc_native_le", "STEM"), "erg": ("n_pp_c_le", "ORTH")}[
        grammar
    ]
    text = render(grammar, lemma, lexical_type, preposition)
    [theirs] = pydelphin(text + "\n")
    assert isinstance(theirs, tdl.TypeDefinition)
    assert not re.search(r"""[\s!"#$%&'(),./:;<=>\[\]^|]""", theirs.identifier)
    assert " ".join(unescape(str(token)) for token in theirs[spelling].values()) == lemma
    assert (read_entry(text).identifier, read_entry(text).lemma) == (theirs.identifier, lemma)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"body": "[ STEM < $stme > ]"}, "unknown placeholder"),
        ({"body": "[ STEM < $stem ]"}, "does not give valid TDL"),
        ({"body": "[ A b ]. other := t"}, "exactly one entry"),
        ({"types": "n_*"}, "is a list"),
        ({"bdoy": ""}, "has types, identifier and body"),
        ({"rules": {"x": {"cases": [["(", "a"]]}}}, "faulty pattern"),
        ({"rules": {"x": {"cases": [["^a", "a"]]}}}, "last case"),
        ({"rules": {"x": "voc"}}, "needs “cases”"),
    ],
)
def test_a_faulty_template_is_refused_when_it_is_loaded(fault, message):
    with pytest.raises(Refusal, match=message):
        EntryTemplate.from_data(PLAIN | fault)
