from lexicon.changes import record, save_row
from lexicon.entries import write_entry
from lexicon.lexemes import add_lexeme
from lexicon.models import Change, GrammarType
from lexicon.releases import freeze
from tests.admin.visiting import Visitor, work


def test_only_a_manager_freezes_and_a_bad_name_is_refused_before_any_job(spanish, lexicographer, manager):
    assert Visitor(lexicographer).send("releases/", name="1").status_code == 403
    refused = Visitor(manager).send("releases/", name="first one", notes="Kept").text
    assert "up to 60 letters" in refused and "Kept" in refused
    assert not spanish.jobs.exists()


def test_a_viewer_checks_the_entries_and_is_led_to_the_one_at_fault(spanish, viewer):
    lexeme = add_lexeme(spanish, None, "sol", "N")
    entry = write_entry(lexeme, None, 'sol_n := n_le & [ STEM < "sol" > ].')
    with record(spanish, None, Change.Action.IMPORT) as change:
        save_row(change, GrammarType(language=spanish, name="v_le", listed=True))
    visitor = Visitor(viewer)
    assert visitor.send("releases/check/").url == visitor.send("releases/check/").url
    report = visitor.read(f"jobs/{work().pk}/")
    assert "The grammar has no type n_le" in report and f"/admin/es/entries/{entry.pk}/" in report
    assert (
        visitor.get(f"/admin/es/entries/{entry.pk}/").url
        == f"/admin/es/lexemes/{lexeme.pk}/#entry-{entry.pk}"
    )


def test_a_comparison_offers_its_patch_in_the_admin_and_the_api(spanish, viewer):
    freeze(spanish, None, "1")
    write_entry(add_lexeme(spanish, None, "sol", "N"), None, 'sol_n := n_le & [ STEM < "sol" > ].')
    visitor = Visitor(viewer)
    visitor.send("releases/compare/", old="1")
    job = work()
    assert "Download lexicon.patch" in visitor.read(f"jobs/{job.pk}/")
    patch = visitor.get(f"/admin/es/jobs/{job.pk}/file/").getvalue()
    assert patch.endswith(b'+\n+sol_n := n_le & [ STEM < "sol" > ].\n')
    answer = visitor.get("/api/v1/languages/es/releases/1/patch", headers={"Accept": "text/x-diff"})
    assert answer.content == patch
