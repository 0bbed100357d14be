import shutil
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from hypothesis import settings

from lexicon.languages import language_or_new
from lexicon.models import Membership, Role

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if {"db", "transactional_db"} & set(fixtures) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(scope="session")
def shared_data():
    path = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not path.is_dir():
        pytest.skip("the public corpora and lexicons are not in ../shared/data")
    return path


@pytest.fixture
def spanish(db):
    return language_or_new("es")


@pytest.fixture
def member(django_user_model):
    def make(name, language, role):
        user = django_user_model.objects.create_user(name, password=f"{name}-password")
        Membership.objects.create(user=user, language=language, role=role)
        return user

    return make


@pytest.fixture
def viewer(member, spanish):
    return member("viewer", spanish, Role.VIEWER)


@pytest.fixture
def lexicographer(member, spanish):
    return member("lexicographer", spanish, Role.LEXICOGRAPHER)


@pytest.fixture
def colleague(member, spanish):
    return member("colleague", spanish, Role.LEXICOGRAPHER)


@pytest.fixture
def manager(member, spanish):
    return member("manager", spanish, Role.MANAGER)


@pytest.fixture
def outsider(member, db):
    """A lexicographer of another language."""
    return member("outsider", language_or_new("de"), Role.LEXICOGRAPHER)


@pytest.fixture(autouse=True)
def no_claims_left():
    """On SQLite the shared cache is a folder, which no rollback empties."""
    shutil.rmtree(django_settings.LEXWRIGHT_HOME / "pulses", ignore_errors=True)
