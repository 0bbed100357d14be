import random
from contextlib import suppress

import pytest

from lexicon.errors import Forbidden, Refusal, Stale
from lexicon.lexemes import add_comment, add_lexeme, delete_lexeme, edit_lexeme, history, merge_lexemes
from lexicon.undo import undo
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import contradictory_cells, set_cell
from tests.core.builders import add_verbs, cell, everything, forms, regular


def retype(lexeme, label, texts, user=None):
    slot = cell(lexeme.language, label)
    seen = list(lexeme.forms.filter(cell=slot).values_list("text", flat=True))
    return set_cell(lexeme, slot, user, texts, seen)


def test_an_import_is_undone_as_one_step(spanish):
    before = everything()
    undo(add_verbs(spanish, regular(["cant", "mir"])), None)
    assert everything() == before


def test_a_change_that_writes_nothing_leaves_no_history(spanish):
    add_verbs(spanish, regular(["cant"]))
    assert add_verbs(spanish, regular(["cant"])).pk is None
    assert spanish.changes.count() == 1


def test_an_undo_that_would_overwrite_a_later_edit_names_it_and_changes_nothing(contar, lexicographer):
    first = retype(contar, "V;1;SG", ["conto"])
    retype(contar, "V;1;SG", ["cuentto"], lexicographer)
    before = everything()
    with pytest.raises(Stale, match=r"by lexicographer .*cuentto"):
        undo(first, None)
    assert everything() == before


def test_an_import_that_somebody_commented_on_stays(contar):
    add_comment(contar, None, "Stem-changing.")
    with pytest.raises(Stale, match="Commented on contar"):
        undo(contar.created_in, None)


def test_a_deleted_lexeme_comes_back_whole(contar):
    add_comment(contar, None, "Stem-changing.")
    before = everything()
    deletion = delete_lexeme(contar, None, contar.changed_in_id)
    assert forms(deletion.language) == []
    undo(deletion, None)
    assert everything() == before


def test_a_deleted_lexeme_does_not_come_back_over_its_successor(contar, spanish):
    deletion = delete_lexeme(contar, None, contar.changed_in_id)
    add_lexeme(spanish, None, "contar", "V")
    with pytest.raises(Stale, match="clash"):
        undo(deletion, None)


def test_a_form_does_not_come_back_into_a_cell_since_marked_defective(contar, spanish):
    emptied = retype(contar, "V;1;SG", [])
    retype(contar, "V;1;SG", [DEFECTIVE])
    with pytest.raises(Stale):
        undo(emptied, None)
    assert forms(spanish) == [DEFECTIVE]


def test_only_a_manager_undoes_a_colleagues_change(contar, lexicographer, colleague, manager):
    change = retype(contar, "V;1;SG", ["conto"], lexicographer)
    with pytest.raises(Forbidden):
        undo(change, colleague)
    undo(change, manager)
    with pytest.raises(Stale, match="already undone by manager"):
        undo(change, lexicographer)


def test_history_keeps_what_was_undone(contar):
    undo(retype(contar, "V;1;SG", ["conto"]), None)
    edit = "contar, V;1;SG: cuento → conto"
    assert [change.summary for change in history(contar)] == [f"Undid: {edit}", edit, "Imported verbs"]


def random_edit(language, chance):
    lexeme, other = (chance.choice(list(language.lexemes.order_by("pk"))) for _ in range(2))
    word = chance.choice(["cantar", "mirar", "echar"])
    slots = list(language.cells.filter(pos=lexeme.pos).order_by("pk"))
    action = chance.randrange(10)
    if action == 0:
        delete_lexeme(lexeme, None, lexeme.changed_in_id)
    elif action == 1:
        merge_lexemes(lexeme, other, None)
    elif action == 2:
        edit_lexeme(lexeme, None, lexeme.changed_in_id, word, chance.choice("VVN"), homograph=True)
    elif action == 3 or not slots:
        add_lexeme(language, None, word, "V", homograph=True)
    else:
        retype(lexeme, chance.choice(slots).label, chance.choice([[], [DEFECTIVE], ["a"], ["a", "b"]]))


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_is_undone_backwards_through_every_earlier_state(spanish, seed):
    chance = random.Random(seed)
    add_verbs(spanish, regular(["cant", "mir", "pas", "tom", "dej", "llam"]))
    steps = []
    for _ in range(20):
        before, last = everything(), spanish.changes.latest("pk")
        with suppress(Refusal):
            random_edit(spanish, chance)
        assert not contradictory_cells(spanish)
        if (change := spanish.changes.latest("pk")) != last:
            steps.append((change, before))
    assert len(steps) > 10
    for change, before in reversed(steps):
        undo(change, None)
        assert everything() == before
