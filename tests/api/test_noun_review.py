import pytest

from tests.api.clients import Api

pytestmark = pytest.mark.usefixtures("nouns")


def address(api, resource, lemma):
    return f"{resource}/{api.column(resource, 'id', lemma=lemma)[0]}"


def test_the_type_table_names_only_features_that_are_listed(api):
    features = {feature for row in api.all("types", limit=5) for feature in row["features"]}
    assert {"mass", "count"} <= features <= set(api.column("features", "name"))


def test_suggested_nouns_come_with_their_evidence(api):
    (sal,) = api.all("type-suggestions", min_confidence=0.5)
    assert (sal["lemma"], sal["features"]) == ("sal", {"mass": 0.9})
    assert sal["reasons"] == [{"name": "bare object", "fired": 3, "shift": 0.2}]


@pytest.mark.parametrize(
    ("choice", "lexical_type"), [({}, "n_-_m_native_le"), ({"type": "n_-_c_native_le"}, "n_-_c_native_le")]
)
def test_an_accepted_noun_is_exported_and_a_second_reviewer_is_told(api, colleague, choice, lexical_type):
    path = address(api, "type-suggestions", "sal")
    assert b"sal" not in api.get("exports/tdl").getvalue()
    assert api.post(f"{path}/accept", choice).status_code == 200
    assert f"sal_n := {lexical_type}" in api.get("exports/tdl").getvalue().decode()
    assert Api(colleague).post(f"{path}/reject").status_code == 409


def test_a_rejected_noun_leaves_only_a_decision(api):
    api.post(f"{address(api, 'type-suggestions', 'luz')}/reject")
    (decision,) = api.all("decisions", kind="types")
    assert (decision["subject"], decision["lexeme"], decision["verdict"]) == ("luz", None, "rejected")
    assert api.column("type-suggestions", "lemma") == ["sal"]


@pytest.mark.parametrize(
    ("verb", "lexical_type"), [("accept", "n_-_m_native_le"), ("reject", "n_-_c_native_le")]
)
def test_a_contradicted_entry_is_mended_or_kept(api, verb, lexical_type):
    assert api.post(f"{address(api, 'contradictions', 'canción')}/{verb}").status_code == 200
    assert api.column("entries", "type", lemma="canción") == [lexical_type]
    assert api.all("contradictions") == []
