from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from lexicon.languages import existing_language
from lexicon.models import Language
from lexicon.undo import undo
from tests.typology.texts import built_in
from typology.profiling import stored_profile

pytestmark = pytest.mark.django_db


def profile(*arguments, language="es"):
    return call_command("profile", *arguments, language=language, stdout=StringIO())


def test_it_creates_the_language_and_a_second_load_changes_nothing(srg):
    assert profile("srg").startswith("Loaded 6 features, 10 types")
    assert profile("SRG").startswith("Nothing changed")
    language = existing_language("es")
    assert stored_profile(language) == srg and language.changes.count() == 1


def test_a_saved_profile_serves_another_language(tmp_path, srg):
    profile("srg")
    profile("--save", tmp_path / "mine.yaml")
    profile(tmp_path / "mine.yaml", language="gl")
    assert stored_profile(existing_language("gl")) == srg


def test_loading_another_profile_is_undone_in_one_step(srg):
    profile("srg")
    profile("erg")
    assert stored_profile(existing_language("es")) == built_in("erg")
    undo(existing_language("es").changes.last(), None)
    assert stored_profile(existing_language("es")) == srg


@pytest.mark.parametrize("ending", ["cues: [{name: x}]", "conventions: {irregs: 3}"])
def test_a_faulty_file_is_named_and_creates_no_language(tmp_path, ending):
    (tmp_path / "bad.yaml").write_text(
        f"features: [{{name: a}}]\ntypes: [{{name: b}}, {{name: c}}]\n{ending}\n"
    )
    with pytest.raises(CommandError, match=r"bad\.yaml"):
        profile(tmp_path / "bad.yaml")
    assert not Language.objects.exists()
