import pytest

from lexicon.lexemes import add_lexeme
from lexicon.progress import silent
from tests.api.clients import Api
from tests.core.builders import STEMS, add_verbs, everything, regular
from training.models import JobKind
from training.running import run_here


def marked(api, **query):
    (table,) = api.read("inflect", **query)["results"]
    return [(form["form"], form["predicted"]) for form in table["forms"]]


def test_stored_forms_come_first_and_predicted_ones_are_marked(api, viewer, spanish):
    add_verbs(spanish, regular(STEMS[::7]) | regular(["habl"], ["V;PRS;3;PL"]))
    run_here(spanish, JobKind.FILL, silent)
    before, reader = everything(), Api(viewer)
    predicted = [("hablo", True), ("habla", True), ("hablamos", True)]
    assert marked(reader, lemma="hablar") == [("hablan", False), *predicted]
    assert marked(reader, lemma="hablar", predict=False) == [("hablan", False)]
    assert marked(reader, lemma="pintar", features="pl;1") == [("pintamos", True)]
    assert everything() == before

    new = api.post("lexemes", {"lemma": "saltar", "pos": "V"}).json()
    cells = api.post(f"paradigms/{new['id']}/suggest").json()["cells"]
    assert {cell["cell"]: cell["suggestion"]["form"] for cell in cells} == regular(["salt"])["saltar"]
    (model,) = api.all("models", order="id")
    assert (model["active"], api.post(f"models/{model['id']}/activate").status_code) == (True, 403)


def test_without_a_model_the_stored_forms_come_with_a_note(api, contar):
    api.put(f"paradigms/{contar.pk}/cell", {"cell": "V;2;SG", "forms": [""], "seen": []})
    (table,) = api.read("inflect", lemma="contar")["results"]
    assert ([form["form"] for form in table["forms"]], table["defective"]) == (["cuento"], ["V;2;SG"])
    assert "No model" in table["note"]


def test_each_homograph_has_its_own_table(api, contar, spanish):
    add_lexeme(spanish, None, "contar", "V", homograph=True)
    assert [len(table["forms"]) for table in api.read("inflect", lemma="contar")["results"]] == [1, 0]


@pytest.mark.parametrize("query", ["", "&pos=ADV"])
def test_an_unknown_word_needs_a_part_of_speech_that_inflects(api, contar, query):
    api.post("cells", {"cell": "N;PL", "pos": "N"})
    assert "pos: N, V" in api.get(f"inflect?lemma=sal{query}").json()["detail"]
