import pytest

from lexicon.languages import language_or_new
from tests.admin.visiting import Visitor


def submit(manager, schedule, **chosen):
    seen = f"{schedule.task.enabled} {schedule.task.crontab_id}"
    return Visitor(manager).told(f"schedules/{schedule.pk}/", seen=seen, **chosen)


@pytest.mark.parametrize(
    ("repeat", "stored"),
    [
        ("*", (True, "30", "22", "*")),
        ("0", (True, "30", "22", "0")),
        ("hourly", (True, "30", "*", "*")),
        ("never", (False, "30", "22", "*")),
    ],
)
def test_a_schedule_in_plain_words_becomes_a_crontab_and_reads_back(spanish, manager, repeat, stored):
    other = language_or_new("de").schedules.get(kind="fill")
    submit(manager, spanish.schedules.get(kind="fill"), repeat=repeat, at="22:30")
    task = spanish.schedules.get(kind="fill").task
    assert (task.enabled, task.crontab.minute, task.crontab.hour, task.crontab.day_of_week) == stored
    assert (
        f'<option value="{repeat}" selected>' in Visitor(manager).read("schedules/").partition("Classify")[0]
    )
    assert other.task.crontab.hour == "3"


def test_a_schedule_edited_on_a_stale_page_is_refused(spanish, manager):
    schedule = spanish.schedules.select_related("task").get(kind="fill")
    submit(manager, schedule, repeat="*", at="04:00")
    assert "since you opened it" in submit(manager, schedule, repeat="never", at="03:00")
