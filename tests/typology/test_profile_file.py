import re
from pathlib import Path

import pytest

from lexicon.errors import Refusal
from tests.typology.texts import built_in
from typology.cql.parser import parse
from typology.formats.profile_file import locate, read, write

SMALL = """\
features:
- name: count
- name: bound
  preposition: yes
types:
- {name: count_le, features: [count], share: 3}
- {name: mass_le, lacks: PL}
cues:
- name: 'on'
  pattern: '@[] "on"'
  weights: {bound: 2}
  preposition: on
"""


@pytest.mark.parametrize("name", ["srg", "erg"])
def test_a_saved_profile_reads_back_the_same(name, source):
    profile = built_in(name)
    assert read(source(write(profile), "saved.yaml")) == profile


@pytest.mark.parametrize("name", ["srg", "erg"])
def test_the_built_in_types_and_prepositions_are_the_grammars_own(name, shared_data):
    defined = set((shared_data / "lexicons" / f"{name}-type-names.txt").read_text().split())
    profile = built_in(name)
    assert {row.name for row in profile.types} <= defined
    assert {f"_{cue.preposition}_p_sel_rel" for cue in profile.cues if cue.preposition} <= defined


def test_features_tell_all_built_in_types_apart():
    for profile in map(built_in, ["srg", "erg"]):
        assert len({frozenset(row.features) for row in profile.types}) == len(profile.types)


def test_words_that_yaml_takes_for_truth_values_stay_words(source):
    profile = read(source(SMALL, "small.yaml"))
    assert profile.cues[0].preposition == "on"
    assert profile.features[1].preposition is True
    assert profile.types[1].lacks == ("PL",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[count]", "[cont]", "line 6: The type “count_le” names the feature “cont”"),
        ("share: 3", "share: many", "line 6: “share” must be a number"),
        ("share: 3", "share: nan", "line 6: The share of “count_le” must be a number above zero"),
        ("share: 3", "shares: 3", "line 6: “shares” is not known here"),
        ("mass_le", "COUNT_le", "Two types are called “count_le”"),
        ("mass_le", "a b", "line 7: “a b” is not a legal type name"),
        (
            """'@[] "on"'""",
            """'@[] [lemma=on]'""",
            "line 9: The pattern of the cue “on” has a fault at character 12",
        ),
        ("""'@[] "on"'""", """[Number="Plur"]""", "line 9: “pattern” must be text; put it in single quotes"),
        ("""'@[] "on"'""", '@[] "on"', "line 10: faulty YAML"),
        ("bound: 2", "bound: 9", "line 9: The weights"),
        ("cues:", "types:", "line 8: faulty YAML: types is given twice"),
        ("cues:", "cue:", "line 8: expected a list under one of"),
        ("- name: count", "- &a {name: count}\n- *a", "line 3: faulty YAML: aliases"),
        ("[count]", "[" * 2000, "deep nesting"),
        (SMALL, "", "a profile has the sections"),
    ],
    ids=range(15),
)
def test_a_fault_is_refused_with_its_line(source, old, new, message):
    with pytest.raises(Refusal) as refusal:
        read(source(SMALL.replace(old, new), "small.yaml"))
    assert message in str(refusal.value)


def test_the_manuals_profile_and_patterns_are_accepted(source):
    manual = (Path(__file__).parents[2] / "docs" / "profiles.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert str(read(source(example, "manual.yaml"))) == "2 features, 3 types, 2 cues, 2 templates"
    patterns = re.findall(r"^\| `([^`]*\[[^`]*)` \|", manual, re.MULTILINE)
    assert len({parse(pattern.replace(r"\|", "|")) for pattern in patterns}) == 8


def test_an_unknown_name_lists_the_built_in_profiles():
    with pytest.raises(Refusal, match="erg, srg"):
        locate("jacy")
