from django.core.files.uploadedfile import SimpleUploadedFile

from tests.admin.visiting import Visitor, work
from tests.core.builders import forms


def preview(visitor, content, **options):
    visitor.send("import/", files=[SimpleUploadedFile("verbs.tsv", content)], **options)
    return work()


def test_a_preview_lists_every_problem_as_text_and_offers_no_import(spanish, lexicographer):
    visitor = Visitor(lexicographer)
    job = preview(visitor, b"a\tb\tV;SG\n<b>x\nc\td\tV;PL\n<b>y\n", format="unimorph")
    html = visitor.read(f"jobs/{job.pk}/")
    assert [problem["line"] for problem in job.result["problems"]] == [2, 4]
    assert "would be refused" in html and ">Import</button>" not in html and "<b>x" not in html


def test_confirming_twice_imports_once_with_the_previews_options(spanish, lexicographer):
    visitor = Visitor(lexicographer)
    job = preview(visitor, "пить\tпью\tV;1;SG\n".encode("koi8-r"), encoding="koi8-r", format="unimorph")
    assert forms(spanish) == []
    assert visitor.send(f"import/{job.pk}/").url == visitor.send(f"import/{job.pk}/").url
    work()
    assert forms(spanish) == ["пью"]


def test_an_upload_needs_a_file(spanish, lexicographer):
    assert "Choose at least one file" in Visitor(lexicographer).send("import/", format="").text
