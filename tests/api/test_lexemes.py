import unicodedata

import pytest

from lexicon.lexemes import add_lexeme
from tests.api.clients import Api


def test_a_lexeme_is_added_edited_and_deleted(api, spanish):
    added = api.post("lexemes", {"lemma": " cantr ", "pos": "v"})
    assert added.status_code == 201
    lexeme = added.json()
    assert (lexeme["lemma"], lexeme["pos"]) == ("cantr", "V")
    path = f"lexemes/{lexeme['id']}"
    edited = api.put(path, {"lemma": "cantar", "pos": "V", "version": lexeme["version"]}).json()
    assert edited == api.read(path)
    assert api.delete(f"{path}?version={edited['version']}").json()["summary"] == "Deleted cantar"
    assert not spanish.lexemes.exists()


def test_an_edit_of_an_old_version_is_a_conflict(api, colleague, contar):
    path, version = f"lexemes/{contar.pk}", contar.changed_in_id
    assert Api(colleague).put(path, {"lemma": "recontar", "pos": "V", "version": version}).status_code == 200
    for late in (
        api.put(path, {"lemma": "descontar", "pos": "V", "version": version}),
        api.delete(f"{path}?version={version}"),
    ):
        assert late.status_code == 409
        assert "colleague" in late.json()["detail"]
    assert api.delete(path).json()["invalid"] == {"version": "This field is required."}
    assert api.read(path)["lemma"] == "recontar"


def test_a_homograph_must_be_declared_and_can_be_merged(api, contar):
    assert api.post("lexemes/", {"lemma": "contar", "pos": "V"}).status_code == 400
    second = api.post("lexemes/", {"lemma": "contar", "pos": "V", "as_homograph": True}).json()
    assert second["homograph"] == 2
    api.post("comments", {"lexeme": second["id"], "text": "To tell."})
    api.post(f"lexemes/{second['id']}/merge", {"into": contar.pk})
    assert api.column("lexemes", "id") == [contar.pk]
    assert [(c["text"], c["author"]) for c in api.all("comments", lexeme=contar.pk)] == [
        ("To tell.", "lexicographer")
    ]


@pytest.mark.parametrize(
    ("query", "lemmas"),
    [
        ({}, ["árbol", "cancion", "canción", "cancionero", "nube", "ñandú", "oso"]),
        ({"q": "cancion"}, ["cancion", "canción", "cancionero"]),
        ({"q": "canción"}, ["canción"]),
        ({"q": "*o", "pos": "n"}, ["cancionero", "oso"]),
        ({"lemma": unicodedata.normalize("NFD", "canción")}, ["canción"]),
        ({"has_entry": "true"}, []),
    ],
)
def test_lexemes_are_searched_and_listed_in_dictionary_order(api, spanish, query, lemmas):
    for lemma in ("oso", "ñandú", "nube", "árbol", "cancionero", "cancion", "canción"):
        add_lexeme(spanish, None, lemma, "N")
    assert api.column("lexemes", "lemma", limit=2, **query) == lemmas
