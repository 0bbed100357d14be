import re

from django.core.management import call_command

from lexicon.entries import write_entry
from tests.admin.visiting import Visitor, work
from tests.core.builders import add_verbs
from training.models import JobFile


def test_a_viewer_downloads_every_format_that_holds_something_and_learns_what_one_left_out(spanish, viewer):
    call_command("profile", "srg", language="es")
    add_verbs(spanish, {"irse": {"V;IND;PRS;1;SG": "me voy", "V;IND;PRS;3;SG": "va"}})
    visitor = Visitor(viewer)
    links = re.findall(r'action="(/admin/es/download/([\w-]+)/)"', visitor.read("download/"))
    assert {format for _, format in links} == {"table", "paradigm-table", "unimorph", "paralex", "freeling"}
    for link, format in links:
        response = visitor.get(link)
        assert response["Content-Disposition"].startswith("attachment"), link
        assert "Writing the file" in visitor.read(f"download/{format}/report/")
        b"".join(response.streaming_content)
    assert "nothing left out" in visitor.read("download/unimorph/report/")
    assert "Left out" in visitor.read("download/freeling/report/")


def test_a_large_download_is_prepared_by_a_job(spanish, viewer, outsider, monkeypatch):
    monkeypatch.setattr("training.admin.downloads.MOST_FORMS", 1)
    add_verbs(spanish, {"irse": {"V;IND;PRS;1;SG": "me voy", "V;IND;PRS;3;SG": "va"}})
    visitor = Visitor(viewer)
    write_entry(spanish.lexemes.get(), None, 'irse_v := v & [ STEM < "irse" > ].')
    page = visitor.read("download/")
    assert 'action="/admin/es/download/table/prepare/"' in page
    assert 'action="/admin/es/download/tdl/"' in page
    assert "does not come as" in visitor.told("download/table/prepare/", kind="pdf")

    visitor.send("download/table/prepare/", kind="tsv")
    job = work()
    assert "Download forms.tsv" in visitor.read(f"jobs/{job.pk}/")
    prepared = visitor.get(f"/admin/es/jobs/{job.pk}/file/")
    content = prepared.getvalue()
    assert content == visitor.get("/admin/es/download/table/?kind=tsv").getvalue()
    assert b"irse\tme voy" in content
    assert int(prepared["Content-Length"]) == len(content)
    assert Visitor(outsider).get(f"/admin/de/jobs/{job.pk}/file/").status_code == 404

    JobFile.objects.all().delete()
    assert "no longer kept" in visitor.get(f"/admin/es/jobs/{job.pk}/file/").text
