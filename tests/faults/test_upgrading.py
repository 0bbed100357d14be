"""What version 0.1.0 stored while it had these faults opens whole, and gives no wrong form.

That version made the files in `stored/`. Only the weights of its model were taken out.
"""

from pathlib import Path

import pytest
from django.core.management import call_command

from lexicon.backup.restore import restore
from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.models import Change, Language
from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from paradigms.review import pending_forms

STORED = Path(__file__).parent / "stored"
SHEETS = ["table.csv", "paradigm-table.csv"]


def test_a_backup_keeps_its_forms_and_loses_only_wrong_suggestions(transactional_db, exported, load, refused):
    restore(STORED / "0.1.0.zip", replace=False)
    spanish, other = Language.objects.order_by("code")
    assert exported(other, "unimorph") == (STORED / "forms.unimorph").read_text()
    for sheet in SHEETS:
        assert import_files(other, None, [Source(STORED / sheet)]).change_id is None
        assert load(other, sheet, exported(other, Path(sheet).stem)).change_id is None
    edited = (STORED / "table.csv").read_text().replace("TRUEs", "FALSE")
    [problem] = refused(other, "a.csv", edited)
    assert "line 12: the spreadsheet has turned" in problem
    with pytest.raises(Refusal, match="kept nothing"):
        undo(other.changes.get(action=Change.Action.UNDO), None)

    suggested = set(pending_forms(spanish).values_list("lexeme__lemma", "cell__label"))
    genders = {(form.lexeme.lemma, form.cell.label[:-2]) for form in spanish.forms.all()}
    bare = {("escuela", "N;FEM;"), ("zapato", "N;MASC;")}
    assert bare < {(lemma, label[:-2]) for lemma, label in suggested} <= genders | bare
    assert not pending_forms(spanish).filter(lexeme__lemma="barco").exists()
    call_command("fill", language="es")
    assert pending_forms(spanish).get(lexeme__lemma="barco").cell.label == "N;MASC;PL"


@pytest.mark.parametrize("sheet", SHEETS)
def test_an_exported_sheet_opens_in_another_installation(spanish, sheet):
    import_files(spanish, None, [Source(STORED / sheet)])
    rows = (line.split("\t") for line in (STORED / "forms.unimorph").read_text().splitlines())
    assert set(spanish.forms.values_list("lexeme__lemma", "text")) == {
        (lemma, form) for lemma, form, _ in rows
    }
