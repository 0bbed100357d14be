from pathlib import Path

import pytest

from lexicon.formats.source import Source
from lexicon.transfer.importing import import_files
from tests.formats.conftest import erg, exported, fresh, load, refused, saved, srg, stored  # noqa: F401

INPUTS = Path(__file__).parent / "inputs"


@pytest.fixture
def take():
    """Imports files of the folder `inputs`."""

    def run(language, *names, **options):
        return import_files(language, None, [Source(INPUTS / name) for name in names], **options)

    return run
