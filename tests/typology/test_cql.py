import re
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.typology.texts import sentence
from typology.cql.matcher import Matcher
from typology.cql.parser import PatternError, parse
from typology.passages import Passage
from typology.words import Sentence


def matching(pattern, *sentences):
    passage = Passage.of([sentence(text) if isinstance(text, str) else text for text in sentences])
    positions = np.flatnonzero(passage.is_word)
    return positions[Matcher([parse(pattern)]).matches(passage, positions)[:, 0]].tolist()


@pytest.mark.parametrize(
    ("pattern", "positions"),
    [
        ('[Number="Plur"]', [3]),
        ('[upos="NOUN" & Number!="Plur"]', [6]),
        ('[lemma="lib"]', []),
        ('[lemma="lib.*" | word="ve"]', [1, 3]),
        ('[!(pos="NOUN|ADP|DET") & lemma!="ve"]', [2]),
        ('@[] "de" [upos="DET"]', [3]),
        ("@[] “DE”%c", [3]),
        ("'tres' @[]", [3]),
        ('[upos="VERB"] []{0,2} @[upos="NOUN"]', [3]),
        ('[upos="VERB"] []+ @[upos="NOUN"]', [3, 6]),
        ('(<s> | "el") @[]', [1, 6]),
        ("@[] </s>", [6]),
        (r'[lemma="\w+" & upos="NOUN"]', [3, 6]),
        (r'[lemma="[\w-]{4}" & upos="NOUN"]', [6]),
    ],
)
def test_a_pattern_matches_where_cql_would(pattern, positions):
    assert matching(pattern, "ve tres libro+s de el niño") == positions


def test_no_match_reaches_into_another_sentence():
    assert matching('[upos="NUM"] []* @[upos="NOUN"]', "ve tres", "libro+s") == []
    assert matching('@[upos="NOUN"] [upos!="ADP"]', "el mar", "ve") == []


def test_heads_and_children_are_tested():
    words = sentence("ve el mar agua").words
    arcs = [("root", 0), ("det", 3), ("obj", 1), ("conj", 3)]
    parsed = Sentence("", [w._replace(deprel=d, head=h) for w, (d, h) in zip(words, arcs, strict=True)])
    assert matching('[head.upos="VERB"]', parsed, parsed) == [3, 8]
    assert matching('[upos="NOUN" & child.deprel!="det"]', parsed) == [4]


def test_a_base_must_be_in_the_corpus_with_its_word_class():
    matcher = Matcher([parse('[base.VERB="ación>ar|o>ar"]')], {"VERB": {"crear": 1}, "NOUN": {"librar": 1}})
    assert matcher.matches_lemmas(["creación", "nación", "libro"])[:, 0].tolist() == [True, False, False]


def test_a_span_is_the_shortest_match_around_the_noun():
    patterns = ['"tres" @[]', '@[] []* [upos="DET"]', "<s> []* @[] []* </s>", '[upos="ADP"] @[]']
    lines = [(sentence("ve tres libro+s de el niño de un mar"), 2), (sentence("mar"), 0)]
    assert Matcher(map(parse, patterns)).spans(lines) == [
        {0: range(1, 3), 1: range(2, 5), 2: range(9)},
        {2: range(1)},
    ]


@pytest.mark.parametrize(
    ("pattern", "position", "cause"),
    [
        ("", 0, "mark the noun"),
        ('[upos="NUM"] []', 0, "mark the noun"),
        ('@[lema="de"]', 2, "did you mean lemma"),
        ('@[number="Plur"]', 2, "did you mean Number"),
        ("@[lemma=de]", 8, "quotes"),
        ('@[lemma="de"', 12, "expected &, | or ]"),
        ('@[lemma="(de"]', 9, "regular expression"),
        (r'@[lemma="(a)\1"]', 9, "regular expression"),
        ("@[] @[]", 4, "only one word"),
        ("@[]+", 3, "cannot be repeated"),
        ("@[] ([] [])*", 11, "without limit"),
        ("@[] []{3,1}", 6, "smaller count"),
        ("@[] (([]{99}){99})", 13, "200 steps"),
        ("(" * 50, 20, "20 deep"),
        ('[] @[base.VERB="o>ar"]', 5, "own lemma"),
        ('[lemma="' + "a" * 3000, 2000, "2000 characters"),
    ],
    ids=range(16),
)
def test_a_bad_pattern_is_refused_with_its_position(pattern, position, cause):
    with pytest.raises(PatternError) as refusal:
        parse(pattern)
    assert (refusal.value.position, cause in refusal.value.cause) == (position, True)


def test_patterns_that_would_make_a_backtracking_matcher_hang_take_no_time():
    start = time.process_time()
    assert matching('[lemma="(a|aa|a*)*b"]', "a" * 5000) == []
    assert matching("[]* " * 50 + '@[] ([]? []*){0,20} "b"', "a " * 9000) == []
    assert time.process_time() - start < 2


def _repeated(atoms, signs):
    return st.tuples(atoms, st.sampled_from(signs)).map("".join)


_TOKENS = _repeated(st.sampled_from("ab."), ["", "", "?", "*", "+", "{1,2}"])
_BRANCHES = st.lists(st.lists(_TOKENS, max_size=2).map("".join), min_size=1, max_size=2)
_GROUPS = _repeated(_BRANCHES.map(lambda branches: f"({'|'.join(branches)})"), ["", "?", "{2}"])
_SIDES = st.lists(_TOKENS | _GROUPS, max_size=3).map("".join)


@settings(max_examples=150)
@given(_SIDES, _SIDES, st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=3))
def test_the_matcher_agrees_with_regular_expressions_over_letters(before, after, texts):
    pattern = re.sub("[ab]", r'"\g<0>"', f"{before} @. {after}").replace(".", "[]")
    expected, start = [], 1
    for text in texts:
        expected += [
            start + at
            for at in range(len(text))
            if re.fullmatch(f".*{before}", text[:at]) and re.match(after, text[at + 1 :])
        ]
        start += len(text) + 1
    assert matching(pattern, *(" ".join(f"{c}/{c}/X" for c in text) for text in texts)) == expected


@given(st.lists(st.sampled_from([*'@[]()|&!=*?{},"\\ 1', "lemma", '"a"', "<s>", "base.V", "%c"]), max_size=9))
def test_any_text_is_either_matched_or_refused(pieces):
    text = "".join(pieces)
    try:
        assert set(matching(text, "el mar")) <= {1, 2}
    except PatternError as error:
        assert 0 <= error.position <= len(text)
