import pytest

from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from paradigms.dataset import Dataset
from paradigms.gaps import learn_cells, want_gaps
from paradigms.review import pending_forms
from tests.core.builders import suggest
from tests.typology.texts import COUNT, MASS, give_entries
from typology.profile_edits import save_profile_row


@pytest.fixture
def nouns(profiled, source):
    table = "sal\tsal\tN;SG\nmar\tmar\tN;SG\nsol\tsol\tN;SG\nsol\tsoles\tN;PL\n"
    import_files(profiled, None, [source(table, "nouns.tsv")], "unimorph")
    suggest(profiled, [("sal", "N;PL", "sales", 0.9), ("mar", "N;PL", "mares", 0.9)])
    return profiled


def to_fill(language):
    dataset = Dataset(language)
    want_gaps(dataset, learn_cells(dataset))
    return {paradigm.name for paradigm in dataset.paradigms if paradigm.wanted}


def suggested(language):
    return {row.text for row in pending_forms(language)}


def test_a_mass_noun_gets_no_plural_until_that_is_undone(nouns):
    change = give_entries(nouns, {"sal": MASS, "mar": COUNT})
    assert (to_fill(nouns), suggested(nouns)) == ({"mar"}, {"mares"})
    undo(change, None)
    assert (to_fill(nouns), suggested(nouns)) == ({"mar", "sal"}, {"mares", "sales"})


def test_a_noun_that_also_has_a_count_entry_keeps_its_plural(nouns):
    give_entries(nouns, {"sal": COUNT})
    give_entries(nouns, {"sal": MASS})
    assert (to_fill(nouns), suggested(nouns)) == ({"mar", "sal"}, {"mares", "sales"})


def test_a_stored_plural_stays(nouns):
    give_entries(nouns, {"sol": MASS})
    assert nouns.forms.filter(text="soles").exists()


def test_the_type_table_says_what_a_type_lacks(nouns):
    give_entries(nouns, {"mar": COUNT})
    row = nouns.noun_types.get(name=COUNT)
    save_profile_row(row, None, row.changed_in_id, {"lacks": ["pl"]})
    assert (to_fill(nouns), suggested(nouns)) == ({"sal"}, {"sales"})
