import re

from django.core.management import call_command

from lexicon.transfer.registry import exporters
from tests.admin.visiting import Visitor
from tests.core.builders import add_verbs


def test_a_viewer_downloads_every_format_and_learns_what_one_left_out(spanish, viewer):
    call_command("profile", "srg", language="es")
    add_verbs(spanish, {"irse": {"V;IND;PRS;1;SG": "me voy", "V;IND;PRS;3;SG": "va"}})
    visitor = Visitor(viewer)
    links = re.findall(r'href="(/admin/es/download/([\w-]+)/.*?)"', visitor.read("download/"))
    assert {format for _, format in links} == set(exporters())
    for link, format in links:
        response = visitor.get(link)
        if format == "irregs" and response.status_code == 400:
            continue
        assert response["Content-Disposition"].startswith("attachment"), link
        assert "Writing the file" in visitor.read(f"download/{format}/report/")
        b"".join(response.streaming_content)
    assert "nothing left out" in visitor.read("download/unimorph/report/")
    assert "Left out" in visitor.read("download/freeling/report/")
