from tests.api.clients import Api
from tests.core.builders import forms


def test_a_change_is_undone_by_its_author_unless_a_later_one_builds_on_it(api, colleague, contar, spanish):
    path = f"paradigms/{contar.pk}/cell"
    first = api.put(path, {"cell": "V;1;SG", "forms": ["conto"], "seen": ["cuento"]}).json()["id"]
    second = api.put(path, {"cell": "V;1;SG", "forms": ["cuénto"], "seen": ["conto"]}).json()["id"]
    assert Api(colleague).post(f"changes/{second}/undo").status_code == 403
    assert api.post(f"changes/{first}/undo").status_code == 409
    undoing = api.post(f"changes/{second}/undo").json()
    assert api.read(f"changes/{second}")["undone_in"] == undoing["id"]
    assert forms(spanish) == ["conto"]


def test_history_is_filtered_by_lexeme_author_and_time(api, contar):
    api.post("lexemes", {"lemma": "ir", "pos": "V"})
    api.post("comments", {"lexeme": contar.pk, "text": "Irregular."})
    assert api.column("changes", "summary", lexeme=contar.pk) == ["Commented on contar", "Imported verbs"]
    assert api.column("changes", "summary", author="lexicographer", order="id")[0] == "Added ir"
    assert len(api.all("changes", after=contar.created_in_id)) == 2


def test_an_edit_that_changes_nothing_leaves_no_history(api, contar):
    same = api.put(f"paradigms/{contar.pk}/cell", {"cell": "V;1;SG", "forms": ["cuento"], "seen": ["cuento"]})
    assert (same.status_code, same.json()["id"]) == (200, None)
    assert len(api.all("changes")) == 1
