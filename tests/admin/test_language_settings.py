from tests.admin.visiting import Visitor


def test_settings_saved_from_a_stale_page_are_refused(spanish, manager):
    visitor = Visitor(manager)
    seen = visitor.get("/admin/es/settings/").context["form"]["seen"].value()
    visitor.send("settings/", name="Español", code="xx", seen=seen)
    assert "since you opened them" in visitor.told("settings/", name="Castellano", seen=seen)
    spanish.refresh_from_db()
    assert (spanish.code, spanish.name) == ("es", "Español")
