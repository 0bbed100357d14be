import pytest

from lexicon.formats.spool import Spool


@pytest.mark.parametrize("size", [0, 2, 3, 7])
def test_a_spool_gives_its_items_back_in_order_each_time(size):
    spool = Spool(range(size), at_once=3)
    assert (len(spool), list(spool), list(spool)) == (size, list(range(size)), list(range(size)))
