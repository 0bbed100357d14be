from tests.core.builders import add_verbs, forms


def cells(api, lexeme):
    return {cell["cell"]: cell for cell in api.read(f"paradigms/{lexeme.pk}")["cells"]}


def test_a_paradigm_tells_stored_forms_from_suggestions(api, contar):
    table = cells(api, contar)
    assert table["V;1;SG"]["forms"] == ["cuento"]
    assert table["V;1;SG"]["sources"][0]["origin"] == "imported"
    assert table["V;2;SG"]["forms"] == []
    assert table["V;2;SG"]["suggestion"] == {"form": "contas", "confidence": 0.6}


def test_a_cell_takes_variants_or_the_defective_mark(api, contar):
    path = f"paradigms/{contar.pk}/cell"
    api.put(path, {"cell": "sg;2;v", "forms": ["cuentas", "contás"], "seen": []})
    api.put(path, {"cell": "V;1;SG", "forms": [""], "seen": ["cuento"]})
    table = cells(api, contar)
    assert (table["V;2;SG"]["forms"], table["V;2;SG"]["suggestion"]) == (["cuentas", "contás"], None)
    assert table["V;1;SG"]["forms"] == [""]


def test_a_cell_that_has_changed_or_is_unknown_is_left_alone(api, contar, spanish):
    path = f"paradigms/{contar.pk}/cell"
    assert api.put(path, {"cell": "V;1;SG", "forms": ["conto"], "seen": []}).status_code == 409
    assert api.put(path, {"cell": "V;1;PL", "forms": ["contamos"], "seen": []}).status_code == 400
    assert forms(spanish) == ["cuento"]


def test_a_new_cell_can_be_filled(api, contar):
    assert api.post("cells", {"cell": "V;1;PL", "pos": "verbal"}).status_code == 400
    assert api.post("cells", {"cell": "V;1\x1b;PL", "pos": "V"}).status_code == 400
    assert api.post("cells", {"cell": "V;1;PL", "pos": "v"}).status_code == 201
    api.put(f"paradigms/{contar.pk}/cell", {"cell": "V;1;PL", "forms": ["contamos"], "seen": []})
    assert api.column("cells", "cell", pos="V")[-1] == "V;1;PL"
    assert cells(api, contar)["V;1;PL"]["forms"] == ["contamos"]


def test_a_form_is_looked_up_exactly_unless_asked_otherwise(api, spanish, contar):
    add_verbs(spanish, {"cantar": {"V;1;SG": "canto", "V;PST;3;SG": "cantó"}})
    (found,) = api.all("lookup", form="canto")
    assert (found["lemma"], found["cell"]) == ("cantar", "V;1;SG")
    assert api.column("lookup", "form", form="CANTO", loose=True) == ["canto", "cantó"]
    assert api.column("forms", "form", q="c*to", limit=1) == ["canto", "cantó", "cuento"]
    assert api.all("lookup", form="cuenta") == [], "a suggestion is no part of the lexicon"
