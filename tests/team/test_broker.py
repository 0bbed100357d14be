from queue import Empty

import pytest
from celery import current_app


@pytest.fixture
def channel():
    with current_app.connection_for_write() as connection:
        yield connection.channel()


def test_messages_come_in_order_and_once(channel):
    for job in (1, 2):
        channel._put("x", {"job": job})
    assert [channel._get("x"), channel._get("x"), channel._size("x")] == [{"job": 1}, {"job": 2}, 0]


def test_a_message_that_a_full_disk_left_empty_stops_nobody(channel):
    (channel.folder / "1_cut.x.msg").touch()
    channel._put("x", {"job": 1})
    assert channel._get("x") == {"job": 1}
    with pytest.raises(Empty):
        channel._get("x")
