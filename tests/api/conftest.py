import pytest

from tests.api.clients import Api
from tests.api.lexicons import TDL, load
from tests.core.builders import add_verbs, suggest


@pytest.fixture
def api(lexicographer):
    return Api(lexicographer)


@pytest.fixture
def contar(spanish):
    """A verb with one stored form and two suggested ones."""
    add_verbs(spanish, {"contar": {"V;1;SG": "cuento", "V;2;SG": "", "V;3;SG": ""}})
    suggest(spanish, [("contar", "V;2;SG", "contas", 0.6), ("contar", "V;3;SG", "cuenta", 0.995)])
    return spanish.lexemes.get(lemma="contar")


@pytest.fixture
def temor(spanish):
    """The first of two entries."""
    load(spanish, "lexicon.tdl", TDL)
    return spanish.entries.get(identifier="temor_n")
