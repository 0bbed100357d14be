import pytest

from tests.api.clients import Api
from tests.core.builders import STEMS, add_verbs, forms, regular, suggest
from tests.review.lexicons import doubt_forms


def decide(api, lexeme, label, proposed, answer):
    body = {"lexeme": lexeme, "answers": [{"cell": label, "proposed": proposed, "forms": answer}]}
    return api.post("form-suggestions/decide", body)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, ["cuenta", "contas"]),
        ({"order": "confidence"}, ["contas", "cuenta"]),
        ({"min_confidence": 0.9}, ["cuenta"]),
        ({"cell": "sg;2;v", "lemma": "contar", "pos": "v"}, ["contas"]),
        ({"pos": "N"}, []),
    ],
)
def test_suggestions_are_filtered_and_ordered(api, contar, query, found):
    assert api.column("form-suggestions", "form", limit=1, **query) == found


@pytest.mark.parametrize(
    ("answer", "verdict"), [(["contas"], "accepted"), (["cuentas"], "corrected"), ([], "rejected")]
)
def test_a_decision_is_stored_with_its_author(api, contar, spanish, answer, verdict):
    change = decide(api, contar.pk, "V;2;SG", "contas", answer).json()
    (decision,) = api.all("decisions", verdict=verdict, author="lexicographer")
    assert (decision["proposed"], decision["change"]) == ("contas", change["id"])
    assert forms(spanish) == sorted(["cuento", *answer])
    assert api.column("form-suggestions", "form") == ["cuenta"] * (verdict != "corrected")


def test_the_second_reviewer_is_told_of_the_first(api, colleague, contar):
    decide(Api(colleague), contar.pk, "V;2;SG", "contas", [])
    late = decide(api, contar.pk, "V;2;SG", "contas", ["contas"])
    assert late.status_code == 409
    assert "colleague" in late.json()["detail"]


@pytest.mark.parametrize("order", ["-confidence", "confidence", "-frequency"])
def test_deciding_while_paging_through_ties_skips_nothing(api, spanish, order):
    add_verbs(spanish, {lemma: table | {"V;NFIN": ""} for lemma, table in regular(STEMS[:7]).items()})
    suggest(spanish, [(f"{stem}ar", "V;NFIN", f"{stem}ar", 1.0) for stem in STEMS[:7]])
    address = f"form-suggestions?limit=2&order={order}"
    while address:
        page = api.read(address)
        for row in page["results"]:
            assert decide(api, row["lexeme"], row["cell"], row["form"], [row["form"]]).status_code == 200
        address = page["next"]
    assert api.all("form-suggestions") == []


def test_a_doubted_form_is_replaced_once(api, contar, spanish):
    doubt_forms(spanish, {"cuento": "conto"})
    (doubt,) = api.all("doubts")
    assert api.post(f"doubts/{doubt['id']}/decide", {"replacement": doubt["expected"]}).status_code == 200
    assert api.post(f"doubts/{doubt['id']}/decide", {"replacement": None}).status_code == 409
    assert forms(spanish) == ["conto"]
