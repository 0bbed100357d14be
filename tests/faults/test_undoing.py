"""After an undo all is as before, the queues included, and an undo can itself be undone."""

import random
from contextlib import suppress
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import F
from django_celery_beat.models import PeriodicTask

from lexicon import batches
from lexicon.differences import differences
from lexicon.entries import delete_entry
from lexicon.errors import Refusal, Stale
from lexicon.formats.source import Source
from lexicon.lexemes import add_comment, delete_lexeme, edit_lexeme, merge_lexemes
from lexicon.models import Change, Language
from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from paradigms.forms import remove_cell, set_cell
from paradigms.review import Answer, decide_forms, pending_doubts, pending_forms
from tests.admin.visiting import Visitor, work
from tests.core.builders import add_verbs, cell, everything, suggest
from tests.faults.conftest import INPUTS
from tests.review import lexicons
from tests.review.lexicons import SECOND, THIRD
from training.bulk import Threshold, accept_above
from typology.concordance import concordance
from typology.review import accept_type, pending_contradictions, pending_types


def queues(language):
    return [
        sorted(pending_forms(language).values_list("text", "table_confidence")),
        sorted(pending_doubts(language).values_list("text", flat=True)),
        sorted(pending_types(language).values_list("lemma", flat=True)),
        sorted(pending_contradictions(language).values_list("lemma", flat=True)),
    ]


def named(language, lemma):
    return language.lexemes.get(lemma=lemma)


def new_run(language, suggestions):
    batches.sweep(suggest(language, suggestions))


@pytest.fixture
def contar(spanish):
    lexicons.three_verbs(spanish)
    lexicons.doubt_forms(spanish, {"cuento": "conto"})
    return named(spanish, "contar")


EDITS = {
    "rename": lambda it: edit_lexeme(it, None, it.changed_in_id, "charlar", "V"),
    "reclass": lambda it: edit_lexeme(it, None, it.changed_in_id, "contar", "N"),
    "delete": lambda it: delete_lexeme(it, None, it.changed_in_id),
    "merge": lambda it: merge_lexemes(it, named(it.language, "hablar"), None),
    "correct": lambda it: set_cell(it, it.forms.get().cell, None, ["conto"], ["cuento"]),
    "import": lambda it: add_verbs(it.language, {"contar": {"V;PST": "contó"}}),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("runs", [0, 3])
def test_suggestions_go_with_what_they_came_from_and_come_back_with_it(spanish, contar, edit, runs):
    before = everything(), queues(spanish)
    change = EDITS[edit](contar)
    assert not pending_forms(spanish).filter(lexeme=contar.pk).exists()
    for _ in range(runs):
        others = pending_forms(spanish).values_list("lexeme__lemma", "cell__label", "text", "confidence")
        new_run(spanish, list(others))
    after = everything(), queues(spanish)
    for state in (before, after, before):
        change = undo(change, None)
        assert (everything(), queues(spanish)) == state


def test_an_accept_undone_after_a_new_run_brings_back_its_table_and_its_model(spanish, contar):
    before = queues(spanish)[0]
    accepted = accept_above(spanish, None, Threshold(0.9))
    spanish.batches.update(model="old 1")
    new_run(spanish, [("contar", SECOND, "cuentas", 0.99)])
    undo(accepted, None)
    assert queues(spanish)[0] == before
    accept_above(spanish, None, Threshold(0.9))
    assert spanish.forms.get(text="cuenta").batch.model == "old 1"


def test_a_table_is_as_sure_as_what_is_left_of_it(spanish, contar):
    change = decide_forms(contar, None, [Answer(cell(spanish, SECOND).pk, "contas", ("contas",))])
    left = pending_forms(spanish).get(lexeme=contar)
    assert left.table_confidence == left.confidence
    undo(change, None)
    assert pending_forms(spanish).get(pk=left.pk).table_confidence < left.confidence


def test_noun_proposals_come_back_after_later_runs(spanish, tmp_path):
    lexicons.nouns(spanish, tmp_path)
    call_command("classify", language="es")
    before = queues(spanish)
    accepted = accept_type(pending_types(spanish).first(), None)
    entry = pending_contradictions(spanish).first().entry
    deleted = delete_entry(entry, None, entry.changed_in_id)
    for _ in range(3):
        call_command("classify", language="es")
    undo(deleted, None)
    undo(accepted, None)
    assert queues(spanish) == before


def test_a_corpus_comes_back_with_its_sentences(spanish, take):
    undone = undo(Change.objects.get(pk=take(spanish, "typo.conllu").change_id), None)
    assert concordance(spanish, "person") == []
    undo(undone, None)
    assert [line.keyword for line in concordance(spanish, "person")] == ["peepul"]


@pytest.mark.parametrize("seed", range(8))
def test_any_undo_or_redo_that_is_allowed_can_be_taken_back_exactly(spanish, contar, seed):
    chance = random.Random(seed)
    for number in range(30):
        lexeme, other = (chance.choice(spanish.lexemes.order_by("pk") or [contar]) for _ in range(2))
        before = everything(), queues(spanish)
        with suppress(Refusal):
            if chance.random() < 0.5:
                change = undo(
                    chance.choice(spanish.changes.filter(undone_in=None).order_by("pk")[1:] or [None])
                    or spanish.changes.latest("pk"),
                    None,
                )
            else:
                change = chance.choice(
                    [
                        partial(add_comment, lexeme, None, "x"),
                        partial(
                            edit_lexeme,
                            lexeme,
                            None,
                            lexeme.changed_in_id,
                            chance.choice("ab"),
                            chance.choice("NV"),
                        ),
                        partial(merge_lexemes, lexeme, other, None),
                        partial(add_verbs, spanish, {chance.choice("abc"): {THIRD: f"f{number}"}}),
                    ]
                )()
            if change.pk:
                after = everything(), queues(spanish)
                for state in (before, after):
                    change = undo(change, None)
                    assert (everything(), queues(spanish)) == state
        assert not spanish.forms.exclude(cell__pos=F("lexeme__pos")).exists()
    connection.check_constraints()


def test_a_redo_that_would_overwrite_a_later_edit_is_refused(spanish, contar):
    undone = undo(EDITS["rename"](contar), None)
    contar.refresh_from_db()
    edit_lexeme(contar, None, contar.changed_in_id, "cantar", "V")
    with pytest.raises(Stale, match="Changed contar V to cantar"):
        undo(undone, None)


def test_a_step_shows_what_it_changed_whether_it_stands_or_not(spanish, contar, viewer):
    add_comment(contar, None, "Stem-changing.")
    renamed = EDITS["rename"](contar)
    deleted = delete_lexeme(contar, None, contar.changed_in_id)
    assert "<del>Stem-changing.</del>" in Visitor(viewer).read(f"history/{deleted.pk}/")
    for step in (None, deleted, renamed):
        shown = undo(step, None) if step else renamed
        if step != deleted:
            assert differences(shown)[0].rows == [("", "contar (verb)", "charlar (verb)")]


def test_an_import_that_changes_a_setting_says_so_needs_a_manager_and_is_undone_whole(
    spanish, load, saved, lexicographer
):
    sheet = "ir\tv a\tV;3\n"
    with pytest.raises(Refusal, match="only a manager"):
        import_files(spanish, lexicographer, [Source(saved("a.tsv", sheet))], spaced_segments=True)
    assert load(spanish, "a.tsv", sheet, dry_run=True, spaced_segments=True).counts[-1].changed_examples == [
        "spaced segments: off → on"
    ]
    change = Change.objects.get(pk=load(spanish, "a.tsv", sheet, spaced_segments=True).change_id)
    for expected in (False, True):
        change = undo(change, None)
        spanish.refresh_from_db()
        assert spanish.spaced_segments == expected


def test_an_import_is_not_undone_from_under_one_that_supplies_the_same_form(spanish, load):
    load(spanish, "a.tsv", "sol\tsoles\tN;PL\nmar\tmar\tN;SG\n")
    first, second = (
        Change.objects.get(pk=load(spanish, name, f"mar\tmares\tN;PL\n{more}").change_id)
        for name, more in (("b.tsv", ""), ("c.tsv", "luz\tluces\tN;PL\n"))
    )
    with pytest.raises(Stale, match=r"c\.tsv"):
        undo(first, None)
    undone = undo(second, None)
    undo(first, None)
    with pytest.raises(Stale, match=r"builds on a step .*b\.tsv"):
        undo(undone, None)


def test_a_verb_reclassed_and_back_leaves_no_cells_behind(spanish, load, stored):
    load(
        spanish,
        "a.tsv",
        "ir\tido\tV.PTCP;PST\nir\tva\tV;3\nver\tvisto\tV.PTCP;PST\nver\tve\tV;3\nsol\tsoles\tN;PL\n",
    )
    before, ir = stored(spanish), named(spanish, "ir")
    for pos in "NV":
        edit_lexeme(ir, None, ir.changed_in_id, "ir", pos)
    assert (stored(spanish), spanish.cells.count()) == (before, 3)


def test_a_cell_is_removed_only_with_the_forms_that_were_counted(spanish, contar):
    before = everything(), queues(spanish)
    with pytest.raises(Stale, match="forms, not 0"):
        remove_cell(contar.forms.get().cell, None, 0)
    second = cell(spanish, SECOND)
    change = remove_cell(second, None, second.forms.count())
    assert "contas" not in dict(queues(spanish)[0])
    undo(change, None)
    assert (everything(), queues(spanish)) == before


def test_a_preview_imports_again_after_its_import_was_undone(spanish, lexicographer):
    visitor = Visitor(lexicographer)
    visitor.send("import/", files=SimpleUploadedFile("a.csv", b"lemma\nsol\n"), format="")
    preview = work()
    for _ in range(2):
        visitor.send(f"import/{preview.pk}/")
        change = work().result["change_id"]
        assert spanish.lexemes.count() == 1
        visitor.send(f"history/{change}/undo/")


def test_a_dry_run_and_a_failed_import_leave_no_language_and_no_tasks(db):
    call_command("import", INPUTS / "czech.csv", language="cs", dry_run=True)
    with pytest.raises(CommandError):
        call_command("import", INPUTS / "short-row.csv", language="it")
    assert (Language.objects.count(), PeriodicTask.objects.count()) == (0, 0)
