import pytest

from lexicon.releases import freeze
from tests.api.clients import Api
from tests.core.builders import everything
from training.models import Job, JobFile

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def reader(viewer):
    return Api(viewer)


def test_a_viewers_export_job_makes_the_file_that_a_download_gives(reader, contar):
    before = everything()
    job = reader.finish(reader.post("reports/export", {"format": "table", "kind": "csv"}))
    file = reader.get(f"jobs/{job['id']}/file", HTTP_ACCEPT="text/csv")
    content = file.getvalue()
    assert b"cuento" in content
    assert content == reader.get("exports/table?kind=csv").getvalue()
    assert int(file["Content-Length"]) == len(content)
    assert everything() == before


def test_a_comparison_job_lists_the_differences_and_keeps_the_patch(api, reader, spanish, temor):
    freeze(spanish, None, "1.0")
    unchanged = reader.finish(reader.post("reports/compare", {"old": "1.0"}))
    assert reader.get(f"jobs/{unchanged['id']}/file").status_code == 404
    api.delete(f"entries/{temor.pk}?version={temor.changed_in_id}")
    job = reader.finish(reader.post("reports/compare", {"old": "1.0"}))
    counts = {part["change"]: part["count"] for part in job["result"]["entries"]}
    assert counts == {"changed": 0, "added": 0, "removed": 1}
    patch = reader.get(f"jobs/{job['id']}/file").getvalue()
    assert b"-temor_n" in patch
    assert patch == reader.get("releases/1.0/patch").content


def test_a_check_job_finds_what_validation_finds(reader, temor):
    found = reader.finish(reader.post("reports/check"))["result"]["findings"]
    assert found
    assert [it["message"] for it in found] == [
        it["message"] for it in reader.read("entries/validation")["findings"]
    ]


@pytest.mark.parametrize(
    ("report", "body"),
    [("export", {"format": "pdf"}), ("export", {"format": "tdl", "kind": "xlsx"}), ("compare", {"old": "9"})],
)
def test_a_report_that_cannot_be_made_is_refused_before_it_is_queued(reader, temor, report, body):
    assert reader.post(f"reports/{report}", body).status_code == 400
    assert not Job.objects.exists()


def test_a_jobs_file_stays_in_its_language_and_says_when_it_is_gone(reader, outsider, temor):
    path = f"jobs/{reader.finish(reader.post('reports/export', {'format': 'tdl'}))['id']}/file"
    assert Api(outsider).get(f"/api/v1/languages/de/{path}").status_code == 404
    JobFile.objects.all().delete()
    assert "no longer kept" in reader.get(path).json()["detail"]
