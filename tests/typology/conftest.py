import pytest

from lexicon.formats.source import Source
from tests.typology.texts import SAMPLE, built_in, classify, import_path
from typology.profiling import load_profile


@pytest.fixture(scope="session")
def srg():
    return built_in("srg")


@pytest.fixture
def source(tmp_path):
    def write(content, name="corpus.conllu"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Source(tmp_path / name)

    return write


@pytest.fixture
def profiled(spanish, srg):
    load_profile(spanish, None, srg, "srg")
    return spanish


@pytest.fixture
def sampled(profiled):
    """The sample's corpus and reviewed nouns."""
    import_path(profiled, SAMPLE / "corpus.conllu")
    import_path(profiled, SAMPLE / "nouns.tsv")
    return profiled


@pytest.fixture
def classified(sampled):
    classify(sampled)
    return sampled
