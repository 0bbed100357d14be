import pytest

from lexicon.errors import Forbidden, Refusal
from lexicon.formats.problems import InputError
from lexicon.formats.source import Source
from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from tests.core.builders import everything

FORMS = "casa\tcasas\tN;PL\n"


def test_a_problem_in_one_file_stores_none_and_all_files_are_checked(spanish, saved):
    files = [saved("a.tsv", FORMS), saved("b.tdl", "x := ."), saved("c.odd", "?"), saved("d.tab", "x y")]
    with pytest.raises(InputError) as caught:
        import_files(spanish, None, [Source(path) for path in files])
    assert [(it.file, it.line) for it in caught.value.problems] == [
        ("b.tdl", 1),
        ("c.odd", None),
        ("d.tab", 1),
    ]
    assert not spanish.lexemes.exists()
    assert not spanish.changes.exists()


def test_a_dry_run_tells_what_the_import_then_does_and_stores_nothing(spanish, load):
    before = everything()
    preview = load(spanish, "a.tsv", FORMS, dry_run=True, opaque_lemmas=True)
    assert (everything(), preview.change_id, spanish.opaque_lemmas) == (before, None, False)
    assert preview.counts == load(spanish, "a.tsv", FORMS, opaque_lemmas=True).counts
    assert {count.kind: count.added_examples for count in preview.counts[:-1]} == {
        "lexemes": ["casa"],
        "cells": ["N;PL"],
        "forms": ["casas (casa, N;PL)"],
    }


def test_a_form_knows_its_file_and_person_and_the_import_is_undone_as_one(spanish, saved, lexicographer):
    before = everything()
    import_files(spanish, lexicographer, [Source(saved("upload-1", FORMS), "nouns.tsv")])
    change = spanish.forms.get().created_in
    assert (change.user, change.summary.partition(" (")[0]) == (lexicographer, "Imported nouns.tsv")
    undo(change, lexicographer)
    assert everything() == before


def test_a_viewer_may_not_even_preview(spanish, saved, viewer):
    with pytest.raises(Forbidden):
        import_files(spanish, viewer, [Source(saved("a.tsv", FORMS))], dry_run=True)


def test_cancelling_through_progress_stores_nothing(spanish, load):
    def cancel_after_storing(stage, fraction):
        if spanish.forms.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(spanish, "a.tsv", FORMS, progress=cancel_after_storing)
    assert not spanish.forms.exists()


@pytest.mark.parametrize("format", ["unimorph", "tdl", "table", "irregs", "types"])
@pytest.mark.parametrize("content", ["", "\r\n\r\n", "\ufeff"])
def test_an_empty_file_changes_nothing(spanish, load, format, content):
    assert load(spanish, "a", content, format).change_id is None


def test_an_unknown_format_is_refused_with_the_known_ones(spanish, load):
    with pytest.raises(Refusal, match=r"no format “xml”. Choose one of: .*unimorph"):
        load(spanish, "a", FORMS, "xml")
