import shutil

import pytest
from django.db import connection

from lexicon.languages import language_or_new
from tests.core.builders import ENDINGS, STEMS, add_verbs, regular
from tests.team.installation import Installation, Redis


@pytest.fixture
def redis(tmp_path):
    if connection.vendor != "postgresql" or not shutil.which("redis-server"):
        pytest.skip("needs redis-server on PATH, and PostgreSQL at TEST_DATABASE_URL")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def team(transactional_db, tmp_path, redis):
    installation = Installation.on_test_database(tmp_path, redis)
    yield installation
    installation.stop()


@pytest.fixture
def laptop(transactional_db, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("runs on SQLite; its twin runs on PostgreSQL")
    installation = Installation.on_test_database(tmp_path)
    yield installation
    installation.stop()


@pytest.fixture(params=["laptop", pytest.param("team", marks=pytest.mark.services)])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def empty(tmp_path):
    """An installation with no database yet."""
    installation = Installation(tmp_path)
    yield installation
    installation.stop()


@pytest.fixture
def toy(transactional_db):
    """Makes a language with ten full tables and some that have one form of four."""

    def make(code="es", unfinished=10):
        language = language_or_new(code)
        stems = [first + second for first in STEMS for second in STEMS][::2][:unfinished]
        add_verbs(language, regular(STEMS[::7][:10]) | regular(stems, list(ENDINGS)[:1]))
        return language

    return make
