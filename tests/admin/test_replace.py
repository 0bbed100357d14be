import re
from urllib.parse import urlencode

import pytest
from django.core.management import call_command

from lexicon.entries import add_entry
from lexicon.models import Origin
from lexicon.search import Selection, find_lexemes
from lexicon.undo import undo
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import set_cell
from tests.admin.visiting import Visitor, work
from tests.core.builders import STEMS, add_verbs, cell, everything, forms, regular


class Previewed:
    def __init__(self, user, find, replacement, place="anywhere", target="forms", **selection):
        plan = {"find": find, "replacement": replacement, "place": place, "target": target, **selection}
        self.visitor, self.path = Visitor(user), f"/admin/es/replace/?{urlencode(plan)}"
        self.html = self.visitor.get(self.path).text

    def replace(self):
        fields = {
            name: re.findall(rf'name="{name}" value="(\d+)"', self.html)
            for name in ("as_of", "count", "shown")
        }
        return self.visitor.told(
            self.path, **fields, ticked=re.findall(r'value="(\d+)"[^>]* checked', self.html)
        )


@pytest.fixture
def verbs(spanish):
    add_verbs(spanish, {"asar": {"V;SG": "asa", "V;PL": "Asan"}, "casar": {"V;SG": "casa", "V;PL": "casán"}})
    return spanish


@pytest.mark.parametrize(
    ("rule", "selection", "result"),
    [
        (("a", "o"), {}, "Ason cosán coso oso"),
        (("a", "o", "start"), {}, "Asan casa casán osa"),
        (("a", "", "end"), {}, "Asan as cas casán"),
        (("asa", "x", "whole"), {}, "Asan casa casán x"),
        (("", " se", "end"), {"features": "sg"}, "Asan asa se casa se casán"),
        (("a\u0301", "a"), {}, "Asan asa casa casan"),
        (("s", "z"), {"q": "cas"}, "Asan asa caza cazán"),
    ],
)
def test_forms_are_replaced_as_previewed_and_undone_in_one_step(
    verbs, lexicographer, rule, selection, result
):
    before = everything()
    preview = Previewed(lexicographer, *rule, **selection)
    assert everything() == before
    preview.replace()
    assert sorted(" ".join(forms(verbs)).split()) == sorted(result.split())
    undo(verbs.changes.last(), lexicographer)
    assert everything() == before


def test_variants_that_shift_onto_each_other_are_all_kept_and_a_defective_cell_stays_so(verbs, lexicographer):
    asar = verbs.lexemes.get(lemma="asar")
    set_cell(asar, cell(verbs, "V;SG"), None, ["asa", "asas"], ["asa"])
    set_cell(asar, cell(verbs, "V;PL"), None, [DEFECTIVE], ["Asan"])
    Previewed(lexicographer, "", "s", "end", ids=asar.pk).replace()
    assert forms(verbs) == [DEFECTIVE, "asas", "asass", "casa", "casán"]


def test_a_form_accepted_in_bulk_is_not_passed_off_as_typed(verbs, lexicographer):
    verbs.forms.filter(text="asa").update(origin=Origin.BULK)
    Previewed(lexicographer, "sa", "za", "end").replace()
    assert [verbs.forms.get(text=text).origin for text in ("aza", "caza")] == [Origin.BULK, Origin.TYPED]


def test_renamed_lemmas_are_found_and_sorted_anew_and_a_clash_is_left_alone(verbs, lexicographer):
    add_verbs(verbs, {"cosar": {}, "osar": {}, "pasar": {}})
    before = everything()
    preview = Previewed(lexicographer, "asar", "osar", "end", "lemmas")
    assert preview.html.count("There would be two lexemes") == 2
    assert "in 1 lemma" in preview.replace()
    assert [str(it) for it in find_lexemes(verbs, Selection("posar")).rows] == ["posar"]
    undo(verbs.changes.last(), lexicographer)
    assert everything() == before


def test_entries_get_a_new_type_but_keep_their_identifiers_and_stay_valid(verbs, lexicographer):
    call_command("profile", "srg", language="es")
    entry = add_entry(verbs.lexemes.get(lemma="casar"), None, "n_-_c_native_le", confirm=True)
    before = everything()
    assert "Left as it is" in Previewed(lexicographer, "]", "", target="entries").html
    assert "No entry matches" in Previewed(lexicographer, f"{entry} :=", "x :=", target="entries").html
    Previewed(lexicographer, "n_-_c_", "n_-_m_", target="entries").replace()
    assert verbs.entries.values_list("identifier", "type").get() == (entry.identifier, "n_-_m_native_le")
    undo(verbs.changes.last(), lexicographer)
    assert everything() == before


def test_a_replacement_is_refused_if_the_matches_changed_after_its_preview(verbs, lexicographer):
    preview = Previewed(lexicographer, "s", "z")
    set_cell(verbs.lexemes.get(lemma="asar"), cell(verbs, "V;SG"), None, ["aso"], ["asa"])
    assert "changed since the preview" in preview.replace()
    assert "aso" in forms(verbs)


def test_a_large_replacement_runs_as_a_job(spanish, lexicographer):
    add_verbs(spanish, regular([*STEMS, "sol"]))
    Previewed(lexicographer, "", "re", "start").replace()
    assert work().message == "Replaced “” with “re” in 304 forms."
    assert all(form.startswith("re") for form in forms(spanish))
