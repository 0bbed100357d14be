import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.lexicons import TDL
from tests.core.builders import forms
from training.models import Job, JobFile

pytestmark = pytest.mark.django_db(transaction=True)

VERBS = "ir\tvoy\tV;1;SG\nir\tvas\tV;2;SG\n"


def upload(api, files, path="imports", **options):
    parts = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return api.post(path, {"file": parts, **options}, format="multipart")


def test_several_files_are_imported_and_undone_as_one_step(api, spanish):
    job = api.finish(
        upload(api, {"verbs.tsv.gz": gzip.compress(VERBS.encode()), "lexicon.tdl": TDL.encode()})
    )
    assert (job["state"], forms(spanish), spanish.entries.count()) == ("done", ["vas", "voy"], 2)
    assert api.post(f"changes/{job['result']['change_id']}/undo").status_code == 200
    assert not spanish.lexemes.exists()


def test_a_large_import_is_undone_by_a_job(api, spanish):
    rows = "".join(f"ir{number}\tvoy\tV;1;SG\n" for number in range(1100))
    job = api.finish(upload(api, {"verbs.tsv": rows.encode()}))
    assert spanish.lexemes.count() == 1100
    assert api.finish(api.post(f"changes/{job['result']['change_id']}/undo"))["state"] == "done"
    assert not spanish.lexemes.exists()


def test_a_dry_run_stores_nothing_until_it_is_confirmed(api, spanish):
    job = api.finish(upload(api, {"verbs": VERBS.encode()}, dry_run=True, format="unimorph"))
    counts = api.read(f"imports/{job['id']}")["result"]["counts"]
    assert ({count["kind"]: count["added"] for count in counts}["forms"], forms(spanish)) == (2, [])
    api.finish(api.post(f"imports/{job['id']}/confirm"))
    assert forms(spanish) == ["vas", "voy"]


def test_a_faulty_file_is_named_with_its_line(api, spanish):
    files = {"lexicon.tdl": f"{TDL}\nsal_n := [ .\n".encode()}
    preview = api.finish(upload(api, files, dry_run=True))
    assert [(problem["file"], problem["line"]) for problem in preview["result"]["problems"]] == [
        ("lexicon.tdl", 10)
    ]
    assert api.post(f"imports/{preview['id']}/confirm").status_code == 400
    job = api.finish(upload(api, files))
    assert job["state"] == "failed"
    assert "lexicon.tdl, line 10" in job["message"]
    assert not spanish.entries.exists()


def test_an_upload_that_is_refused_leaves_nothing(api, monkeypatch):
    files = {"verbs.tsv": VERBS.encode()}
    assert upload(api, files, dryrun=True).status_code == 400
    assert upload(api, files, path="imports?dry_run=true").status_code == 400
    assert upload(api, files, pipeline="./folder").status_code == 400
    assert upload(api, {}).status_code == 400
    assert upload(api, {f"{number}.tsv": b"a" for number in range(101)}).status_code == 400
    monkeypatch.setattr("training.uploads.MAX_UPLOAD_BYTES", 10)
    assert "at most" in upload(api, files).json()["detail"]
    assert not JobFile.objects.exists()
    assert not Job.objects.exists()
