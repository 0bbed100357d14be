import pytest
from django.core.management import call_command

from tests.api.clients import Api
from tests.api.lexicons import TDL, load, propose
from tests.core.builders import add_verbs, suggest
from typology.models import Contradiction, TypeSuggestion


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


@pytest.fixture
def nouns(spanish, temor):
    """Two suggested mass nouns, and a count noun's entry that the corpus contradicts."""
    call_command("profile", "srg", language="es")
    mass = {"type": "n_-_m_native_le"}
    propose(
        spanish,
        TypeSuggestion,
        "types",
        [mass | {"lemma": "sal"}, mass | {"lemma": "luz", "confidence": 0.4}],
    )
    song = {"lemma": "canción", "entry": spanish.entries.get(identifier="canción_n"), "feature": "mass"}
    propose(spanish, Contradiction, "contradictions", [mass | song])
