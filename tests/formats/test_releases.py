import pytest

from lexicon import packing
from lexicon.comparison import compare
from lexicon.entries import delete_entry
from lexicon.errors import Forbidden, Refusal
from lexicon.releases import Blocked, freeze
from lexicon.transfer.exporting import export
from lexicon.undo import undo

LEXICON = '; Nouns\n\ncasa_n := n & [ STEM < "casa" > ].\n\noso_n := n & [ STEM < "oso" > ].\n'


@pytest.fixture
def first(srg, load, manager):
    load(srg, "a.tdl", LEXICON)
    load(srg, "a.tsv", "casa\tcasas\tN;PL\n")
    return freeze(srg, manager, "2027.1", "The first.")


def test_a_release_is_put_together_from_its_pieces(srg, first, exported, monkeypatch):
    monkeypatch.setattr(packing, "PIECE", 16)
    release = freeze(srg, None, "small-pieces")
    assert release.files.get(format="tdl").pieces.count() > 3
    assert exported(srg, "tdl", release=release) == exported(srg, "tdl")


def test_a_release_exports_the_same_bytes_whatever_happens_later(srg, first, exported):
    formats = ["tdl", "unimorph", "freeling"]
    live, etag = [exported(srg, format) for format in formats], export(srg, None, "tdl", release=first).etag
    for change in srg.changes.order_by("-pk"):
        undo(change, None)
    assert not srg.lexemes.exists()
    assert [exported(srg, format, release=first) for format in formats] == live
    assert export(srg, None, "tdl", release=first).etag == etag


def test_a_release_cannot_be_changed_deleted_or_frozen_again(srg, first):
    for attempt in (first.save, first.delete, first.files.first().save, lambda: freeze(srg, None, "2027.1")):
        with pytest.raises(Refusal, match=r"cannot be|never changes"):
            attempt()


def test_only_a_manager_freezes_and_only_a_member_reads(srg, first, lexicographer, outsider):
    for attempt in (
        lambda: freeze(srg, lexicographer, "mine"),
        lambda: export(srg, outsider, "tdl", release=first),
        lambda: compare(outsider, first),
    ):
        with pytest.raises(Forbidden):
            attempt()


@pytest.mark.parametrize("name", ["", "../x", "a b", "x" * 61, "a\n"])
def test_a_name_must_be_safe_in_an_address_and_a_file_name(srg, name):
    with pytest.raises(Refusal, match="A release's name"):
        freeze(srg, None, name)


def test_errors_block_a_release_and_warnings_do_not(srg, first, load):
    load(srg, "types.txt", "v\n", "types")
    with pytest.raises(Blocked, match=r"no type n: casa_n, oso_n\n.* undo the import"):
        freeze(srg, None, "2")
    assert list(srg.releases.all()) == [first]


def test_a_format_that_was_not_frozen_is_refused_with_those_that_were(srg, first):
    with pytest.raises(Refusal, match="It holds: tdl, unimorph, freeling"):
        export(srg, None, "paralex", release=first)


def test_two_releases_differ_by_entries_and_forms(srg, first, load):
    load(srg, "a.tdl", 'oso_n := m & [ STEM < "oso" > ].\n\nuva_n := n & [ STEM < "uva" > ].\n')
    load(srg, "a.tsv", "oso\tosos\tN;PL\n")
    casa = srg.entries.get(identifier="casa_n")
    delete_entry(casa, None, casa.changed_in_id)
    comparison = compare(None, first, freeze(srg, None, "2027.2"))
    assert comparison == compare(None, first)
    assert [[it.identifier for it in part] for part in (comparison.added, comparison.removed)] == [
        ["uva_n"],
        ["casa_n"],
    ]
    [changed] = comparison.changed
    assert changed.diff == [
        '-oso_n := n & [ STEM < "oso" > ].',
        "+; Nouns",
        "+",
        '+oso_n := m & [ STEM < "oso" > ].',
    ]
    assert (comparison.forms_added, comparison.forms_removed) == ([["oso", "osos", "N;PL"]], [])
