from lexicon.lexemes import add_lexeme
from lexicon.templatetags.workbench import isolated
from tests.admin.visiting import Visitor, work
from tests.core.builders import add_verbs


def test_lexicographers_undo_their_own_changes_and_managers_anybodys(
    spanish, lexicographer, colleague, manager
):
    undo = f"history/{add_lexeme(spanish, colleague, 'sol', 'N').created_in_id}/undo/"
    assert [undo in Visitor(user).read("history/") for user in (lexicographer, colleague, manager)] == [
        0,
        1,
        1,
    ]
    assert Visitor(lexicographer).send(undo).status_code == 403
    assert Visitor(manager).told(undo) == "Undid: Added sol"
    assert "already undone by manager" in Visitor(colleague).told(undo)


def test_a_large_undo_runs_as_a_job(spanish, lexicographer):
    change = add_verbs(spanish, {f"verb{number}": {} for number in range(1001)}, lexicographer)
    response = Visitor(lexicographer).send(f"history/{change.pk}/undo/")
    assert spanish.lexemes.exists()
    assert response.url == f"/admin/es/jobs/{work().pk}/"
    assert not spanish.lexemes.exists()


def test_history_pages_hold_each_change_once(spanish, viewer):
    for number in range(52):
        add_lexeme(spanish, None, f"word{number}", "N")
    first = Visitor(viewer).get("/admin/es/history/").context["found"]
    second = Visitor(viewer).get("/admin/es/history/", {"after": first.next}).context["found"]
    assert (first.rows + second.rows, second.next) == (list(spanish.changes.order_by("-pk")), "")


def test_right_to_left_words_keep_their_places_in_a_summary():
    assert isolated("<a>: كَتَبَ → كُتِبَ له") == "&lt;a&gt;: <bdi>كَتَبَ</bdi> → <bdi>كُتِبَ له</bdi>"
