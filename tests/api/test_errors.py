import pytest


def send(api, text, path="lexemes"):
    return api.generic("POST", path, text, "application/json")


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "null",
        "[" * 100_000,
        '{"lemma": "a\\u0000", "pos": "N"}',
        '{"lemma": "\\ud800", "pos": "N"}',
        '{"lemma": "a", "pos": "N", "\\ud800": 1}',
        '{"lemma": "a", "pos": "nominal"}',
        f'{{"lemma": "{"a" * 5000}", "pos": "N"}}',
    ],
    ids=lambda body: body[:40],
)
def test_a_bad_body_gets_a_reason_and_stores_nothing(api, spanish, body):
    response = send(api, body)
    assert response.status_code == 400
    assert response.json()["detail"]
    assert not spanish.changes.exists()


def test_a_body_of_another_type_is_told_which_to_be(api):
    assert "application/json" in api.post("lexemes", {"lemma": "a"}, format="multipart").json()["detail"]
    assert "multipart/form-data" in api.post("imports", {"file": "a"}).json()["detail"]


def test_a_huge_body_is_refused(api):
    assert send(api, " " * 3_000_000).status_code == 413


def test_a_misspelt_field_or_filter_is_refused(api):
    assert (
        "as_homograph" in api.post("lexemes", {"lemma": "a", "pos": "N", "homograf": True}).json()["detail"]
    )
    assert "min_confidence" in api.get("form-suggestions?min_confidance=0.9").json()["detail"]


def test_a_fault_in_a_list_is_named_by_its_place(api):
    answers = [{"cell": "V", "proposed": "a", "forms": []}, {"cell": "V", "proposed": "a", "forms": [{}]}]
    response = api.post("form-suggestions/decide", {"lexeme": 1, "answers": answers})
    assert list(response.json()["invalid"]) == ["answers.1.forms.0"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("lexemes?q=%00", 400),
        ("lexemes?limit=1001", 400),
        ("entries?cursor=abc", 400),
        ("entries?type=%00", 400),
        (f"entries?lexeme={10**30}", 400),
        ("form-suggestions?min_confidence=nan", 400),
        ("lookup", 400),
        (f"lexemes/{10**30}", 404),
        ("lexemes/1", 404),
        ("lexeme", 404),
    ],
)
def test_a_bad_address_gets_a_reason(api, path, status):
    response = api.get(path)
    assert response.status_code == status
    assert response.json()["detail"]
