from django.core.management import call_command

from tests.api.lexicons import load


def test_entries_are_listed_in_file_order_and_filtered(api, temor):
    assert api.column("entries", "identifier", limit=1) == ["temor_n", "canción_n"]
    assert api.column("entries", "identifier", limit=1, order="identifier") == ["canción_n", "temor_n"]
    assert api.column("entries", "lemma", identifier="TEMOR_N") == ["temor"]
    assert api.column("entries", "lemma", type="N_-_C_NATIVE_LE") == ["canción"]


def test_an_entry_is_written_by_the_profiles_template(api):
    call_command("profile", "srg", language="es")
    lexeme = api.post("lexemes", {"lemma": "fin de semana", "pos": "N"}).json()
    entry = api.post("entries", {"lexeme": lexeme["id"], "type": "n_-_c_native_le"}).json()
    assert '< "fin", "de", "semana" >' in entry["tdl"]
    assert entry["tdl"] in api.get("exports/tdl").getvalue().decode()


def test_an_entry_of_any_type_is_typed_as_tdl(api, contar):
    entry = {"lexeme": contar.pk, "tdl": 'contar_v := v_np_le & [ STEM < "contar" > ].'}
    assert api.post("entries", entry | {"type": "v_-_le"}).status_code == 400
    assert api.post("entries", entry).json()["type"] == "v_np_le"
    assert api.post("entries", entry).status_code == 400


def test_an_entry_is_edited_only_from_its_current_version_and_into_valid_tdl(api, temor):
    path = f"entries/{temor.pk}"
    entry = api.read(path)
    edit = {"version": entry["version"], "tdl": entry["tdl"].replace("n_pp_c", "n_pp_m")}
    broken = api.put(path, edit | {"tdl": "temor_n := [ STEM"})
    assert broken.status_code == 400
    assert broken.json()["problems"][0]["line"] == 1
    assert "No other entry has the type" in api.put(path, edit).json()["detail"]
    edited = api.put(path, edit | {"confirm": True}).json()
    assert (edited["type"], edited["tdl"]) == ("n_pp_m_native_le", edit["tdl"])
    assert api.put(path, edit).status_code == 409
    assert api.delete(f"{path}?version={edited['version']}").status_code == 200
    assert api.get(path).status_code == 404


def test_validation_names_the_entries_with_an_unknown_type(api, temor, spanish):
    load(spanish, "types.txt", "n_-_c_native_le\n", "types")
    (finding,) = api.read("entries/validation")["findings"]
    assert (finding["severity"], finding["entries"]) == ("error", [{"id": temor.pk, "identifier": "temor_n"}])
