import gzip
import io

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from lexicon.models import Language

FORMS = "casa\tcasas\tN;PL\ncasa\t\tN;SG\n"


@pytest.fixture
def lexwright(db):
    def run(*words, language="es"):
        out, err = io.StringIO(), io.StringIO()
        call_command(*map(str, words), "--language", language, stdout=out, stderr=err)
        run.errors = err.getvalue()
        return out.getvalue()

    return run


@pytest.fixture
def imported(lexwright, saved):
    return lexwright("import", saved("a.tsv.gz", FORMS), saved("a.tdl", 'casa_n := n & [ STEM < "casa" > ].'))


def test_import_creates_the_language_and_says_what_it_added(imported, lexwright, saved):
    assert "forms: 1 added\n" in imported
    assert lexwright("import", saved("a.tsv", FORMS)) == "Nothing changed: there is nothing new in it.\n"


def test_import_takes_an_encoding_and_sets_how_the_language_is_written(lexwright, saved):
    path = saved("a", "L1\tд о м\tN;SG\n".encode("koi8-r"))
    lexwright(
        "import", path, "--format=unimorph", "--encoding=koi8-r", "--segments=spaces", "--opaque-lemmas"
    )
    language = Language.objects.get()
    assert (language.spaced_segments, language.opaque_lemmas, language.forms.get().text) == (
        True,
        True,
        "д о м",
    )


def test_a_dry_run_and_a_failure_leave_not_even_the_language(lexwright, saved):
    assert "forms: 1 added\n  + casas (casa, N;PL)" in lexwright("import", saved("a.tsv", FORMS), "--dry-run")
    for options in ([], ["--dry-run"]):
        with pytest.raises(CommandError, match=r"Nothing was imported.\nb.tsv, line 3: expected lemma"):
            lexwright("import", saved("b.tsv", FORMS + "x\n"), *options)
    assert not Language.objects.exists()


def test_export_prints_the_file_and_apart_from_it_what_was_left_out(imported, lexwright):
    assert lexwright("export", "--format", "unimorph") == "casa\tcasas\tN;PL\n"
    assert "Left out wanted cells: 1, namely casa, N;SG\n" in lexwright.errors


def test_the_outputs_extension_picks_the_kind_of_sheet_and_gzip(imported, lexwright, tmp_path):
    for name in ("a.xlsx", "b.tsv.gz"):
        lexwright("export", "--format", "table", "--output", tmp_path / name)
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["B2"].value == "casas"
    assert gzip.decompress((tmp_path / "b.tsv.gz").read_bytes()).startswith(b"lemma\tform\t")


def test_paralex_goes_out_to_a_folder_and_comes_in_from_one(imported, lexwright, tmp_path):
    lexwright("export", "--format", "paralex", "--output", tmp_path / "package")
    assert "forms: 1 added" in lexwright("import", tmp_path / "package", language="ca")


def test_a_failed_export_leaves_the_old_file_and_nothing_else(imported, lexwright, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "dicc.src").write_text("old")
    with pytest.raises(CommandError, match="no FreeLing tags"):
        lexwright("export", "--format", "freeling", "--output", folder / "dicc.src")
    assert [path.read_text() for path in folder.iterdir()] == ["old"]
    with pytest.raises(CommandError, match=r"a\.tdl cannot be written: No such file"):
        lexwright("export", "--format", "tdl", "--output", folder / "missing" / "a.tdl")


def test_export_names_the_languages_that_exist(imported, lexwright):
    with pytest.raises(CommandError, match="The languages are: es"):
        lexwright("export", "--format", "tdl", language="fr")


def test_a_release_is_frozen_listed_compared_and_exported(imported, lexwright, saved):
    assert "Froze v1 with 1 entries" in lexwright("release", "v1")
    lexwright("import", saved("b.tdl", 'oso_n := n & [ STEM < "oso" > ].'))
    assert lexwright("release").startswith("v1\t")
    assert lexwright("release", "--compare", "v1").startswith('+oso_n := n & [ STEM < "oso" > ].\n')
    assert "oso_n" not in lexwright("export", "--format", "tdl", "--release", "v1")
    with pytest.raises(CommandError, match="Its releases: v1"):
        lexwright("export", "--format", "tdl", "--release", "v2")


def test_the_check_fails_on_an_error_and_not_on_a_warning(imported, lexwright, saved):
    assert lexwright("release", "--check").startswith("warning: Types were not checked")
    lexwright("import", saved("types.txt", "v\n"), "--format", "types")
    with pytest.raises(CommandError, match="Errors would block"):
        lexwright("release", "--check")
