"""The broker of an installation that has no Redis: Kombu's folder of messages, with a lock around it.

Kombu creates a file before it locks it, so another process could read it while it is empty, and die.
"""

from kombu.transport import filesystem

from lexicon.locks import file_lock

_in_turn = file_lock("queue")


class Channel(filesystem.Channel):
    get_table = _in_turn(filesystem.Channel.get_table)
    _queue_bind = _in_turn(filesystem.Channel._queue_bind)
    _put = _in_turn(filesystem.Channel._put)
    _get = _in_turn(filesystem.Channel._get)


class Transport(filesystem.Transport):
    Channel = Channel
