import io
import json
import shutil
import subprocess
import zipfile

import pytest

from lexicon.formats.problems import InputError
from lexicon.formats.source import Source
from lexicon.transfer.importing import import_files
from paradigms.models import WantedCell

SHEET = """lemma,form,features,homograph
mouse,mice,N;PL,1
mouse,mouses,N;PL,2
mouse,moused,V.PTCP;PST,1
NA,NA,N;IN+ABL,1
NA,'-ito,N;IN;ABL,1
dream,dreamed,V;PST,1
dream,dreamt,V;PST,1
must,#DEF#,V;PST,1
must,,V,1
"""
FOREIGN = {
    "latin/x.package.json": json.dumps(
        {"resources": [{"name": name, "path": f"{name}.csv"} for name in ("forms", "lexemes", "sounds")]}
    ),
    "latin/forms.csv": "form_id,lexeme,cell,phon_form\n"
    "1,r1,nom.pl,r o s a e\n2,r2,nom.pl,#DEF#\n3,r2,gen.pl,#MISSING#\n",
    "latin/lexemes.csv": "lexeme_id,label,POS,meaning\nr1,rosa,noun,rose\nr2,rosa,noun,gnawed\n",
}


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


@pytest.fixture
def package(spanish, load, exported):
    load(spanish, "a.csv", SHEET)
    return exported(spanish, "paralex")


def test_homographs_variants_and_defective_and_wanted_cells_survive(spanish, fresh, package, load, exported):
    load(fresh, "a.zip", package)
    columns = ("lexeme__lemma", "lexeme__pos", "lexeme__homograph", "cell__label", "text")
    assert sorted(fresh.forms.values_list(*columns)) == sorted(spanish.forms.values_list(*columns))
    assert WantedCell.objects.filter(lexeme__language=fresh).count() == 1
    assert load(spanish, "a.zip", package).change_id is None
    assert exported(spanish, "paralex") == package


def test_the_forms_table_follows_the_standard(package):
    assert zipfile.ZipFile(io.BytesIO(package)).read("forms.csv").decode().splitlines() == [
        "form_id,lexeme,cell,orth_form",
        *("1,dream,v.pst,dreamed", "2,dream,v.pst,dreamt"),
        *("3,mouse,n.pl,mice", "4,mouse_2,n.pl,mouses", "5,mouse_3,v.ptcp.pst,moused"),
        *("6,must,v.pst,#DEF#", "7,must,cellv,#MISSING#", "8,NA,n.in.abl,NA", "9,NA,n.in.abl.2,-ito"),
    ]


@pytest.mark.skipif(not shutil.which("paralex"), reason="the paralex validator is not on the PATH")
def test_the_package_passes_the_standards_own_validator(package, tmp_path):
    zipfile.ZipFile(io.BytesIO(package)).extractall(tmp_path)
    run = subprocess.run(
        ["paralex", "validate", tmp_path / "es.package.json"], capture_output=True, text=True
    )
    musts = run.stdout.partition("Checking MUSTs")[2].partition("Looking for")[0]
    assert "Pass frictionless validation" in musts
    assert "❌" not in musts


def test_a_package_of_transcriptions_from_elsewhere_is_read_and_what_is_not_is_reported(fresh, load, stored):
    report = load(fresh, "a.zip", zipped(FOREIGN))
    assert stored(fresh) == [("rosa", "N;nom;pl", ""), ("rosa", "N;nom;pl", "r o s a e")]
    assert (fresh.spaced_segments, fresh.lexemes.count(), WantedCell.objects.count()) == (True, 2, 1)
    assert "Tables that were not read: 1, namely sounds" in report.notes
    assert "Columns that were not read: 1, namely meaning in a.zip: latin/lexemes.csv" in report.notes


def test_transcriptions_are_not_mixed_into_spellings(spanish, package, refused):
    assert "need the column orth_form" in refused(spanish, "b.zip", zipped(FOREIGN))[0]


@pytest.mark.parametrize("format", ["paralex", None])
def test_a_table_of_forms_can_be_read_alone(fresh, load, stored, format):
    load(fresh, "forms.csv", "form_id,lexeme,cell,orth_form\n1,casa,n.pl,casas\n", format)
    assert stored(fresh) == [("casa", "n;pl", "casas")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"resources": [{"name": "forms", "path": "../forms.csv"}]}', "leads out of the package"),
        ("a.json", '{"resources": [{"name": "forms", "path": "forms.csv"}]}', "forms.csv: cannot be read"),
        ("a.json", '{"resources": []}', "no table called forms"),
        ("a.json", '{"resources": 3}', "not the metadata of a Paralex package"),
        ("a.json", "{\n,", "line 2: this is not JSON"),
        ("a.zip", zipped({"forms.csv": ""}), "holds no JSON file"),
        ("a.zip", zipped({"a.json": FOREIGN["latin/x.package.json"]}), "which it does not hold"),
    ],
    ids=range(7),
)
def test_a_faulty_package_is_refused_with_the_cause(fresh, refused, name, content, cause):
    assert cause in refused(fresh, name, content)[0]


def test_uploaded_metadata_never_reads_the_files_beside_it(fresh, saved):
    saved("forms.csv", "form_id,lexeme,cell,orth_form\n1,casa,n.pl,casas\n")
    path = saved("upload", '{"resources": [{"name": "forms", "path": "forms.csv"}]}')
    with pytest.raises(InputError, match="as one zip file"):
        import_files(fresh, None, [Source(path, "a.json")])


def test_a_lemma_that_looks_like_a_numbered_homograph_keeps_its_own_forms(spanish, fresh, load, exported):
    rows = ["a,one,N;PL,1", "a,two,N;PL,2", "a_2,three,N;PL,1", "a_2,four,N;PL,2", "a_2_2,five,N;PL,1"]
    load(spanish, "a.csv", "\n".join(["lemma,form,features,homograph", *rows]))
    load(fresh, "a.zip", exported(spanish, "paralex"))
    forms = fresh.forms.values_list("lexeme__lemma", "text", "cell__label", "lexeme__homograph")
    assert sorted(",".join(map(str, form)) for form in forms) == sorted(rows)
