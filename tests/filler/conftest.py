import pytest

from paradigms.filler.api import train
from paradigms.filler.data import Settings
from tests.filler.languages import language


@pytest.fixture(scope="session")
def filler():
    return train(language(), Settings())
