import gzip

import pytest

from lexicon.formats.problems import InputError
from lexicon.formats.source import Source
from lexicon.languages import language_or_new
from lexicon.models import Change
from lexicon.transfer.exporting import export
from lexicon.transfer.importing import import_files
from tests.core.builders import everything
from tests.formats.profiles import built_in_profile
from typology.profiling import load_profile


def with_profile(language, grammar):
    load_profile(language, None, built_in_profile(grammar), grammar)
    return language


@pytest.fixture
def srg(spanish):
    return with_profile(spanish, "srg")


@pytest.fixture
def erg(db):
    return with_profile(language_or_new("en"), "erg")


@pytest.fixture
def fresh(db):
    """A second, empty language, to import an export into."""
    return language_or_new("ca")


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    return save


@pytest.fixture
def load(saved):
    def run(language, name, content, format=None, **options):
        return import_files(language, None, [Source(saved(name, content))], format, **options)

    return run


@pytest.fixture
def refused(load):
    """The problems of an import, as text, having checked that it stored nothing."""

    def run(*arguments):
        before = everything(), Change.objects.count()
        with pytest.raises(InputError) as caught:
            load(*arguments)
        assert (everything(), Change.objects.count()) == before
        return [str(problem) for problem in caught.value.problems]

    return run


@pytest.fixture
def exported():
    def run(language, format, **options):
        result = export(language, None, format, **options)
        content = b"".join(result.stream())
        run.omissions = result.omissions()
        return content if result.filename.endswith((".xlsx", ".zip")) else content.decode()

    return run


@pytest.fixture
def stored():
    def run(language):
        return sorted(language.forms.values_list("lexeme__lemma", "cell__label", "text"))

    return run


@pytest.fixture
def pydelphin(tmp_path):
    """The definitions and comments of a TDL text, as PyDelphin reads them."""
    from delphin import tdl

    def parse(text):
        path = tmp_path / "for-pydelphin.tdl"
        path.write_text(text, encoding="utf-8")
        return [item for _, item, _ in tdl.iterparse(path)]

    return parse
