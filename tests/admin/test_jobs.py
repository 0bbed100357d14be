from tests.admin.visiting import Visitor, work
from training.models import ModelVersion


def test_a_second_start_of_the_same_run_is_told_of_the_first(spanish, lexicographer):
    visitor = Visitor(lexicographer)
    visitor.send("jobs/start/", kind="fill")
    assert "already waiting or running" in visitor.told("jobs/start/", kind="fill")
    assert spanish.jobs.count() == 1


def test_only_the_models_can_be_started_and_only_with_their_own_options(spanish, manager):
    for data in ({"kind": "undo"}, {"kind": "fill", "method": "z"}, {"kind": "audit", "wanted": "on"}):
        assert Visitor(manager).told("jobs/start/", **data)
    assert not spanish.jobs.exists()


def test_a_lexicographer_neither_chooses_a_method_nor_cancels_a_colleagues_job(
    spanish, lexicographer, colleague
):
    assert Visitor(lexicographer).send("jobs/start/", kind="classify", method="z").status_code == 403
    Visitor(colleague).send("jobs/start/", kind="classify")
    assert Visitor(lexicographer).send(f"jobs/{spanish.jobs.get().pk}/cancel/").status_code == 403


def test_a_finished_job_reloads_the_page_that_watches_it(spanish, lexicographer):
    visitor = Visitor(lexicographer)
    visitor.send("jobs/start/", kind="classify")
    progress = f"/admin/es/jobs/{spanish.jobs.get().pk}/progress/"
    assert "Waiting for a worker" in visitor.get(progress).text
    work()
    assert visitor.get(progress)["HX-Refresh"] == "true"


def test_a_manager_goes_back_to_a_version_that_is_still_kept(spanish, manager):
    fields = {"language": spanish, "kind": "fill", "method": "reader", "as_of": 0}
    pruned = ModelVersion.objects.create(**fields, number=1, pruned=True)
    kept = ModelVersion.objects.create(**fields, number=2, figures={"accuracy": 91.25})
    visitor = Visitor(manager)
    assert "91.3%" in visitor.read("models/")
    assert "not stored" in visitor.told(f"models/{pruned.pk}/use/")
    visitor.send(f"models/{kept.pk}/use/")
    assert spanish.jobs.get().arguments == {"version": 2}
