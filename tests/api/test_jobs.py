import pytest

from tests.api.clients import Api
from tests.core.builders import forms

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_job_is_started_once_cancelled_and_repeated(api, colleague):
    started = api.post("jobs", {"kind": "fill", "wanted": True})
    path = started["Location"]
    assert (started.status_code, api.read(path)["state"]) == (202, "queued")
    assert "already" in api.post("jobs", {"kind": "fill"}).json()["detail"]
    assert Api(colleague).post(f"{path}/cancel").status_code == 403
    assert api.post(f"{path}/cancel").json()["state"] == "cancelled"
    api.post(f"{path}/repeat")
    assert api.column("jobs", "arguments", state="queued") == [{"wanted": True}]


@pytest.mark.parametrize(
    ("job", "status"),
    [
        ({"kind": "import"}, 400),
        ({"kind": "audit", "seed": 1}, 400),
        ({"kind": "fill", "method": "z"}, 400),
        ({"kind": "fill", "method": "localist"}, 403),
    ],
)
def test_a_job_takes_only_its_own_options(api, job, status):
    assert api.post("jobs", job).status_code == status


def test_bulk_accept_takes_what_it_previewed_and_is_undone_as_one_step(api, contar, spanish):
    threshold = {"kind": "forms", "min_confidence": 0.9}
    preview = api.read("bulk-accept", **threshold)
    assert (preview["count"], preview["expected_errors"]) == (1, pytest.approx(0.005))
    wider = api.finish(api.post("bulk-accept", threshold | {"min_confidence": 0.5, "seen": preview["seen"]}))
    assert (wider["state"], forms(spanish)) == ("failed", ["cuento"])
    job = api.finish(api.post("bulk-accept", threshold | {"seen": preview["seen"]}))
    assert forms(spanish) == ["cuenta", "cuento"]
    api.post(f"changes/{job['result']['change_id']}/undo")
    assert api.column("form-suggestions", "form") == ["cuenta", "contas"]


def test_a_manager_freezes_releases_and_anybody_compares_them(api, manager, viewer, temor):
    boss = Api(manager)
    assert api.post("releases", {"name": "1.0"}).status_code == 403
    assert boss.post("releases", {"name": "1/0"}).status_code == 400
    assert boss.finish(boss.post("releases", {"name": "1.0", "notes": "First"}))["state"] == "done"
    api.delete(f"entries/{temor.pk}?version={temor.changed_in_id}")
    boss.finish(boss.post("releases", {"name": "1.1"}))
    reader = Api(viewer)
    assert reader.column("releases", "entry_count") == [1, 2]
    assert reader.read("releases/1.0")["files"][0]["format"] == "tdl"
    assert [entry["identifier"] for entry in reader.read("releases/1.0/compare", to="1.1")["removed"]] == [
        "temor_n"
    ]
    cut = reader.read("releases/1.0/compare", limit=0)
    assert (cut["removed"], cut["counts"]["removed"]) == ([], 1)
    assert reader.get("releases/1.0/compare?to=2").status_code == 404
