from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from lexicon.models import Origin
from lexicon.transfer.exporting import export
from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from tests.typology.test_classifier import STEMS
from tests.typology.texts import ACTION, BOUND, COUNT, MASS, RELATIONAL, classify, conllu, give_entries
from training.models import JobKind
from training.versions import active_version
from typology.models import CueRow
from typology.profile_edits import save_profile_row
from typology.review import pending_contradictions, pending_types


def active(language):
    return active_version(language, JobKind.CLASSIFY)


@pytest.fixture
def uniform(profiled, source):
    """A corpus in which only their endings tell the nouns apart."""
    texts = [f"el {stem}{ending}" for stem in STEMS for ending in ("ugo", "ete", "ipa")]
    import_files(profiled, None, [source(conllu(*texts))])
    return profiled


def test_the_sample_shows_each_kind_of_noun_and_one_contradiction(classified):
    suggested = {row.lemma: (row.type, row.preposition) for row in pending_types(classified)}
    assert [suggested[lemma][0] for lemma in ("libro", "harina", "construcción")] == [COUNT, MASS, ACTION]
    assert suggested["temor"] == (BOUND, "a")
    assert "mesa" not in suggested
    assert [(row.lemma, row.feature) for row in pending_contradictions(classified)] == [("cerveza", "count")]


@pytest.mark.parametrize("method", ["bayes", "z"])
def test_the_export_lists_the_commonest_noun_first_with_a_type_of_the_table(sampled, srg, method):
    call_command("classify", language="es", method=method, stdout=StringIO())
    text = b"".join(export(sampled, None, "type-suggestions").stream()).decode()
    header, *rows = (line.split("\t") for line in text.splitlines())
    assert header == ["lemma", "type", "confidence", "mass", "count", "trans", "intrans", "pcomp", "agent"]
    frequency = dict(pending_types(sampled).values_list("lemma", "frequency"))
    assert [frequency[row[0]] for row in rows] == sorted(frequency.values(), reverse=True)
    assert all(srg.type_named(row[1]) and all(0 <= float(p) <= 1 for p in row[2:]) for row in rows)
    assert str(active(sampled)) == f"{method} 1"


def test_the_command_says_what_is_missing(spanish):
    with pytest.raises(CommandError, match="with `lexwright profile`: srg"):
        call_command("classify", language="es")
    call_command("profile", "srg", language="es", stdout=StringIO())
    with pytest.raises(CommandError, match="no corpus with nouns"):
        call_command("classify", language="es")


def test_a_second_run_on_the_same_data_gives_the_same_and_no_new_version(classified):
    first = list(pending_types(classified).order_by("lemma").values_list("lemma", "ranking"))
    classify(classified)
    assert list(pending_types(classified).order_by("lemma").values_list("lemma", "ranking")) == first
    assert classified.model_versions.count() == 1


def test_a_new_cue_counts_without_a_new_import(classified):
    values = {"name": "played", "pattern": '[lemma="cantar|repetir"] [] @[]', "weights": {"mass": 3}}
    save_profile_row(CueRow(language=classified), None, None, values)
    classify(classified)
    reasons = {reason.name: reason for reason in pending_types(classified).get(lemma="canción").reasons}
    assert reasons["played"].fired == 2 and reasons["played"].feature_shift > 0.1


def test_a_version_is_scored_on_held_out_entries_and_can_be_gone_back_to(uniform):
    classify(uniform)
    give_entries(
        uniform, {f"{stem}ugo": RELATIONAL for stem in STEMS[1:]} | {f"{stem}ete": MASS for stem in STEMS[1:]}
    )
    classify(uniform)
    assert (active(uniform).number, active(uniform).figures["accuracy"]) == (2, 100)
    assert active(uniform).trial.startswith("Of 36 that neither had seen, it got 36 right")
    assert pending_types(uniform).get(lemma=f"{STEMS[0]}ugo").type == RELATIONAL
    classify(uniform, version=1)
    assert active(uniform).number == 1
    assert pending_types(uniform).get(lemma=f"{STEMS[0]}ugo").type == COUNT


def test_a_version_that_does_clearly_worse_is_stored_but_not_used(uniform):
    right = give_entries(uniform, {f"{stem}ugo": RELATIONAL for stem in STEMS[:70]})
    classify(uniform)
    undo(right, None)
    give_entries(uniform, {f"{stem}ugo": MASS if stem in STEMS[:70] else RELATIONAL for stem in STEMS})
    assert "bayes 2 was worse and is not used" in classify(uniform).message
    assert active(uniform).number == 1


def test_entries_accepted_in_bulk_neither_teach_nor_score(uniform):
    give_entries(uniform, {f"{stem}ugo": RELATIONAL for stem in STEMS[1:]}, Origin.BULK)
    classify(uniform)
    assert active(uniform).figures == {}
    assert pending_types(uniform).get(lemma=f"{STEMS[0]}ugo").type == COUNT


def test_a_handful_of_entries_gives_no_figures(classified):
    assert active(classified).figures == {}
