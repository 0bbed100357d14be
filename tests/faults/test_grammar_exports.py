"""What is exported is right for the grammar that reads it."""

import pytest

from lexicon.entries import add_entry
from lexicon.errors import Refusal
from lexicon.formats.source import Source
from lexicon.lexemes import add_lexeme
from lexicon.transfer.importing import import_files
from paradigms.forms import add_cell
from tests.admin.visiting import Visitor
from tests.review.lexicons import doubt_forms, three_verbs
from tests.review.reviewing import Reviewer


def test_a_proper_name_gets_a_carg(erg, srg, take):
    for language, name in ((erg, "erg-name.csv"), (srg, "srg-other.csv")):
        take(language, name)
        entry = language.entries.get(lexeme__lemma="Zorblat")
        assert 'CARG "Zorblat"' in entry.tdl and "PRED" not in entry.tdl


def test_irregular_forms_get_the_rules_of_the_lexicons_own_grammar(erg, take, load, exported):
    take(erg, "irregs-forms.tsv")
    assert exported(erg, "irregs") == '"\noxen N_PL-IRREG_OLR ox\nsang V_PST_OLR sing\n"\n'
    load(erg, "old.tdl", 'ox_n1 := n_-_c_le & [ STEM < "ox" > ].')
    assert "sang PAST_VERB_ORULE sing" in exported(erg, "irregs")
    load(erg, "inflr.tdl", "v_pst_olr := %suffix (* ed) v_pst_inflrule.")
    assert exported(erg, "irregs") == '"\nsang V_PST_OLR sing\n"\n'
    assert "no rule of the grammar: 1, namely oxen" in exported.omissions[-1]


def test_todays_irregs_meet_the_cells_and_come_back(erg, shared_data, exported):
    files = [shared_data / "lexicons" / name for name in ("erg-inflr.tdl", "erg-irregs.tab")]
    import_files(erg, None, list(map(Source, files)))
    assert erg.forms.get(lexeme__lemma="sing", cell__label="V;PST").text == "sang"
    assert not erg.entries.exists()
    rows = {" ".join(line.split()) for line in files[1].read_text().splitlines() if len(line.split()) == 3}
    lost = {row.split()[1] for row in rows - set(exported(erg, "irregs").splitlines()) if row[0] != ";"}
    # A row of either plural rule is written back by whether its form differs from the stem.
    assert lost <= {"N_PL-IRREG_OLR", "N_PL-IRREG-NOAFF_OLR"}


def test_usted_is_third_person_and_clitics_are_left_out(srg, take, exported):
    take(srg, "freeling-spa.tsv")
    lines = exported(srg, "freeling").splitlines()[4:-1]
    assert lines == [
        "baila bailar VMIP3S0",
        "bailado bailar VMP0000",
        "baile bailar VMM03S0",
        "mesas mesa NCCP000",
    ]
    assert "no FreeLing tag: 2" in exported.omissions[-1]


@pytest.mark.parametrize("names", [("ohm-sign.tdl", "ohm-sign.tab"), ("ohm-sign.tab", "ohm-sign.tdl")])
def test_both_exports_spell_a_stem_alike(erg, take, exported, names):
    take(erg, *names)
    assert '"k\u2126"' in exported(erg, "tdl") and "k\u2126 PLUR_RULE k\u2126" in exported(erg, "irregs")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("-", [""]), ("conto, cuenta", ["conto", "cuenta"]), (r"\-", ["-"]), ("?", ["cuento"])],
)
@pytest.mark.parametrize("queue", ["doubts", "forms"])
def test_a_typed_cell_is_read_alike_on_every_page(spanish, lexicographer, queue, typed, stored):
    three_verbs(spanish)
    doubt_forms(spanish, {"cuento": "conto"})
    first = spanish.forms.get(text="cuento")
    Reviewer(lexicographer, queue).step("answer", text=typed, cell=first.cell_id, seen='["cuento"]')
    assert sorted(first.lexeme.forms.filter(cell=first.cell).values_list("text", flat=True)) == stored


def test_a_preposition_must_be_a_word(srg):
    with pytest.raises(Refusal, match="no preposition"):
        add_entry(add_lexeme(srg, None, "temor", "N"), None, "n_pp-pp_de-mc_native_le", '"')


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"mesa"', '"misa"', "leave mesa for a new noun “misa”"),
        ("n_-_c", "v_-", "for a new verb “mesa”"),
        ("n_-_c", "n_-_x", "No other entry has the type"),
    ],
)
def test_an_edit_with_a_consequence_is_saved_only_once_it_is_confirmed(
    srg, take, lexicographer, old, new, told
):
    take(srg, "copied-row-entries.csv")
    entry, visitor = srg.entries.get(), Visitor(lexicographer)
    edit = {
        "path": f"entries/{entry.pk}/edit/",
        "version": entry.changed_in_id,
        "text": entry.tdl.replace(old, new),
    }
    page = visitor.send(**edit).text
    assert told in page and 'type="checkbox" name="confirm"' in page and srg.entries.get().tdl == entry.tdl
    visitor.send(**edit, confirm="on")
    assert srg.entries.get().tdl == edit["text"]


def test_a_cell_is_of_its_own_part_of_speech_whoever_adds_it(spanish):
    plural = add_cell(spanish, None, "N", "N;PL")
    assert add_cell(spanish, None, "N", "pl") == plural
    with pytest.raises(Refusal, match="another part of speech"):
        add_cell(spanish, None, "N", "V;PST")
