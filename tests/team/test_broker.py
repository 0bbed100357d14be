import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from celery import current_app
from kombu.transport import filesystem


@pytest.mark.parametrize(
    ("write", "read", "expected"),
    [
        (lambda it: it._queue_bind("x", "x", "", "x"), lambda it: it.get_table("x"), [("x", "", "x")]),
        (lambda it: it._put("x", {"job": 1}), lambda it: it._get("x"), {"job": 1}),
    ],
)
def test_a_reader_waits_for_a_file_that_has_been_created_but_not_yet_written(
    monkeypatch, write, read, expected
):
    created, lock = threading.Event(), filesystem.lock

    def late_lock(file, flags):
        if not created.is_set():
            created.set()
            threading.Event().wait(0.2)
        lock(file, flags)

    monkeypatch.setattr(filesystem, "lock", late_lock)
    with current_app.connection_for_write() as connection, ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write, connection.channel())
        created.wait(10)
        assert read(connection.channel()) == expected
        writing.result()
