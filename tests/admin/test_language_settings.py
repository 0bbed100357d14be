import re
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User
from django_celery_beat.models import PeriodicTask

from lexicon.backup.restore import restore
from lexicon.languages import language_or_new
from lexicon.lexemes import add_lexeme
from lexicon.models import Language, Role
from lexicon.undo import undo
from tests.admin.visiting import Visitor
from tests.core.builders import add_verbs, regular
from tests.team.installation import STORED_BACKUPS


def test_settings_saved_from_a_stale_page_are_refused_and_show_the_others(spanish, manager):
    visitor = Visitor(manager)
    seen = visitor.get("/admin/es/settings/").context["form"]["seen"].value()
    visitor.send("settings/", name="Español", code="es", seen=seen)
    refused = visitor.send("settings/", name="Castellano", code="es", seen=seen).text
    assert "since you opened them" in refused and "name: Español" in refused and "Castellano" in refused
    spanish.refresh_from_db()
    assert spanish.name == "Español"


def test_a_new_code_brings_its_alphabetical_order_until_it_is_undone(spanish, manager):
    def order():
        return list(spanish.lexemes.order_by("sort_key").values_list("lemma", flat=True))

    for lemma in ("öl", "zon", "ost"):
        add_lexeme(spanish, None, lemma, "N")
    visitor = Visitor(manager)
    seen = visitor.get("/admin/es/settings/").context["form"]["seen"].value()
    assert visitor.send("settings/", name="Swedish", code="sv", seen=seen).url == "/admin/sv/settings/"
    assert order() == ["ost", "zon", "öl"]
    change = spanish.changes.latest("pk")
    undo(change, manager)
    assert (change.language.code, order()) == ("es", ["öl", "ost", "zon"])


def test_an_administrator_deletes_a_language_whole_after_a_backup(transactional_db, member):
    restore(STORED_BACKUPS[-1], replace=True)
    language, german = Language.objects.get(), language_or_new("de")
    add_verbs(german, regular(["sag"]))
    address = f"/admin/{language.code}/settings/delete/"
    assert (
        Visitor(member("boss", language, Role.MANAGER)).send(address, code=language.code).status_code == 403
    )
    visitor = Visitor(User.objects.create_superuser("root"))
    assert "Type the code" in visitor.told(address, code="other")
    saved = re.search(r"backup (\S+) has it", visitor.told(address, code=language.code))[1]
    left = {
        model.__name__
        for app in ("lexicon", "paradigms", "typology", "training")
        for model in apps.get_app_config(app).get_models()
        if model.objects.exists()
    }
    assert left == {"Language", "Change", "Lexeme", "Cell", "Form", "Schedule"}
    assert (german.forms.count(), PeriodicTask.objects.count()) == (4, 3)
    restore(Path(saved), replace=True)
    assert Language.objects.count() == 2
