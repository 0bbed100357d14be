"""Filling offers the cells that a lexeme has, within a limit, with a model that can be used."""

import re

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError

from lexicon.errors import Refusal
from lexicon.language_settings import current_settings, edit_settings
from lexicon.lexemes import add_lexeme
from lexicon.undo import undo
from paradigms.dataset import Dataset
from paradigms.forms import add_cell
from paradigms.gaps import learn_cells, store_learned, want_gaps
from paradigms.review import pending_forms
from tests.admin.visiting import Visitor, work
from tests.core.builders import STEMS, add_verbs, regular
from tests.core.test_fill_job import run
from tests.review import lexicons
from tests.review.reviewing import Reviewer
from training.live import refresh_table
from training.tasks import retrain

GENDERS = {"o": "MASC", "a": "FEM"}


def offered(language, lemma):
    return sorted(pending_forms(language).filter(lexeme__lemma=lemma).values_list("cell__label", flat=True))


def wanted(language, **options):
    dataset = Dataset(language)
    learned = learn_cells(dataset)
    left_out = want_gaps(dataset, learned, **options)
    store_learned(language, learned, left_out)
    return {it.name: len(it.wanted) for it in dataset.paradigms if it.wanted}, str(left_out)


def test_nouns_get_their_own_gender_and_a_bare_lemma_is_asked_about_once(spanish, load, lexicographer):
    nouns = [(stem + vowel, GENDERS[vowel]) for stem, vowel in zip(STEMS[:40], "oa" * 20, strict=True)]
    rows = [f"{noun}\t{noun}\tN;{gender};SG\n" for noun, gender in nouns]
    rows += [f"{noun}\t{noun}s\tN;{gender};PL\n" for noun, gender in nouns[2:]]
    load(spanish, "a.tsv", "".join(rows))
    for lemma in ("nube", "luz"):
        add_lexeme(spanish, None, lemma, "N")
    add_cell(spanish, None, "ADJ", "PL")
    add_lexeme(spanish, None, "alto", "ADJ")
    assert "No adjective has a form to learn from" in run(spanish).message
    assert [offered(spanish, noun) for noun, _ in nouns[:3]] == [["N;MASC;PL"], ["N;FEM;PL"], []]
    assert len(offered(spanish, "nube")) == 2 and offered(spanish, "alto") == []
    assert max(pending_forms(spanish).filter(lexeme__lemma="nube").values_list("confidence", flat=True)) < 0.7

    desk, before = Reviewer(lexicographer, "forms", "order=least-sure"), offered(spanish, "nube")
    assert "Which cells does it have?" in desk.page
    other = {"N;MASC;PL": "FEM", "N;FEM;PL": "MASC"}[before[0]]
    cells = list(spanish.cells.filter(key__contains=other).values_list("pk", flat=True))
    like = spanish.lexemes.get(lemma="nube").pk
    assert "2 lexemes" in desk.told(f"cells/set/?pos=N&like={like}", cells=cells)
    work()
    assert offered(spanish, "nube") == offered(spanish, "luz") == [f"N;{other};PL", f"N;{other};SG"]
    undo(spanish.changes.latest("pk"), None)
    assert offered(spanish, "nube") == before


def test_tables_that_may_be_finished_are_asked_about_as_a_group(spanish, lexicographer):
    cells = [f"V;{tense};{person}" for tense in ("PRS", "PST") for person in "1234"]
    add_verbs(
        spanish, {stem: dict.fromkeys(cells[: 4 if n < 5 else 8], "x") for n, stem in enumerate(STEMS[:40])}
    )
    assert wanted(spanish) == (
        {},
        "Empty cells that their lexemes seem not to have: 20. "
        "The page Cells asks whether 5 of the tables are finished.",
    )
    visitor = Visitor(lexicographer)
    address, every = re.search(
        r'action="(\S+like=\d+)".*?value="([\d,]+)">All 8 cells', visitor.read("cells/"), re.S
    ).groups()
    visitor.send(address.replace("&amp;", "&"), cells=every)
    assert wanted(spanish)[0] == dict.fromkeys(STEMS[:5], 4)
    assert "Which cells" not in visitor.read("cells/")


def test_a_run_is_bounded_and_takes_the_most_useful_cells_first(spanish):
    add_verbs(spanish, regular(STEMS[:5]) | regular(["habl", "salt", "mir"], ["V;PRS;1;SG"]))
    lexicons.see_in_corpus(spanish, "saltar", "salto", "", 50)
    assert wanted(spanish, limit=3) == ({"saltar": 3}, "Left for a later run, as one has a limit: 6 cells.")


def test_the_method_z_is_never_accepted_by_threshold(spanish, tmp_path, lexicographer):
    lexicons.nouns(spanish, tmp_path)
    call_command("classify", language="es", method="z")
    entries = spanish.entries.count()
    with pytest.raises(CommandError, match="no threshold takes"):
        call_command("accept", language="es", min_confidence=0)
    assert "no threshold takes" in Visitor(lexicographer).read("bulk-accept/", kind="types", confidence=0)
    assert spanish.entries.count() == entries


def test_a_model_is_kept_replaced_and_retrained_when_it_should_be(spanish, lexicographer):
    def nightly():
        retrain(spanish.pk, "fill")
        return work()

    add_verbs(spanish, regular(STEMS[::4]))
    hablar = add_lexeme(spanish, None, "hablar", "V")
    run(spanish)
    edit_settings(spanish, None, current_settings(spanish), spaced_segments=True)
    assert "was worse and is not used" in nightly().message
    assert pending_forms(spanish).get(cell__label="V;PRS;1;SG").text == "hablo"
    undo(spanish.changes.latest("pk"), None)

    run(spanish, version=1)
    add_verbs(spanish, regular(STEMS[1::4]))
    assert "A manager chose it" in nightly().message and spanish.model_versions.count() == 2

    spanish.model_versions.update(weights=b"of another layout", fingerprint="")
    with pytest.raises(Refusal, match="being trained again"):
        refresh_table(hablar, lexicographer)
    assert work().message.endswith("Model: reader 3.")
