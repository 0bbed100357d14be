import pytest

from tests.review import lexicons


@pytest.fixture
def verbs(spanish):
    lexicons.three_verbs(spanish)


@pytest.fixture
def nouns(spanish, tmp_path):
    lexicons.nouns(spanish, tmp_path)
