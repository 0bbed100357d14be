import pytest

from lexicon.changes import record
from lexicon.entries import add_entry, delete_entry, edit_entry, preview_entry, retype_entry, write_entry
from lexicon.errors import Forbidden, Refusal, Stale, Unconfirmed
from lexicon.lexemes import add_lexeme, delete_lexeme
from lexicon.models import Change
from lexicon.undo import undo

COUNT, MASS, BOUND = "n_-_c_native_le", "n_-_m_native_le", "n_pp-pp_de-mc_native_le"
LEXICON = f"""; The header

; about casa
casa_n := {COUNT} & [ STEM < "casa" >, SORT loc ]. ; beside casa

;;; Animals

oso_n := {COUNT} & [ STEM < "oso" > ].
"""


@pytest.fixture
def casa(srg, load):
    load(srg, "a.tdl", LEXICON)
    return srg.entries.get(identifier="casa_n")


def new_entry(language, lemma, lexical_type=COUNT, homograph=False):
    return add_entry(add_lexeme(language, None, lemma, "N", homograph), None, lexical_type)


def test_the_preview_is_what_is_then_stored(srg, casa):
    preview = preview_entry(srg, "casa", MASS)
    assert preview.startswith("casa_n_2 :=")
    assert add_entry(casa.lexeme, None, MASS).tdl == preview


def test_case_twins_and_homographs_get_identifiers_that_differ_after_folding(srg, erg):
    entries = [new_entry(srg, lemma, homograph=True) for lemma in ("Papa", "papa", "papa")]
    assert [entry.identifier for entry in entries] == ["papa_n", "papa_n_2", "papa_n_3"]
    entries = [new_entry(erg, lemma, "n_-_c_le") for lemma in ("Maße", "masse")]
    assert [entry.identifier for entry in entries] == ["maße_n1", "masse_n2"]


def test_a_new_entry_goes_at_the_end_and_alters_no_other_line(srg, casa, exported):
    before = exported(srg, "tdl")
    entry = new_entry(srg, "abeja")
    assert exported(srg, "tdl") == f"{before}\n{entry.tdl}\n"


def test_a_lexeme_cannot_have_the_same_entry_twice(casa):
    with pytest.raises(Refusal, match="already has an entry"):
        add_entry(casa.lexeme, None, COUNT.upper())


def test_a_language_without_templates_is_told_to_load_a_profile(spanish):
    with pytest.raises(Refusal, match="Load a profile first: srg"):
        preview_entry(spanish, "casa", COUNT)


def test_a_preposition_that_the_entry_could_not_hold_is_refused(srg):
    with pytest.raises(Refusal, match="takes no bound preposition"):
        preview_entry(srg, "casa", COUNT, "a")


def test_editing_one_entry_makes_a_one_entry_diff(srg, casa, lexicographer, exported):
    before = exported(srg, "tdl")
    typed = casa.text.replace(COUNT, MASS).replace("\n", "\r\n")
    change = edit_entry(casa, lexicographer, casa.changed_in_id, typed)
    assert exported(srg, "tdl") == before.replace(f"casa_n := {COUNT}", f"casa_n := {MASS}")
    assert srg.entries.get(pk=casa.pk).type == MASS
    undo(change, lexicographer)
    assert exported(srg, "tdl") == before


def test_saving_an_entry_as_it_is_records_nothing(casa):
    assert edit_entry(casa, None, casa.changed_in_id, casa.text).pk is None


def test_an_entry_with_a_new_stem_moves_to_that_lexeme(srg, casa):
    respelt = casa.text.replace('"casa"', '"oso"')
    with pytest.raises(Unconfirmed, match="would leave casa for the noun “oso”"):
        edit_entry(casa, None, casa.changed_in_id, respelt)
    edit_entry(casa, None, casa.changed_in_id, respelt, confirm=True)
    assert srg.lexemes.get(lemma="oso").entries.count() == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hogar_n := t.", "identifier must stay casa_n"),
        ("casa_n := t. otra_n := t.", "exactly one entry"),
        ("", "exactly one entry"),
        ("casa_n := t & [", "line 1: expected a feature"),
        ("casa_n := t. ; \x00", "not text"),
    ],
)
def test_a_faulty_edit_is_refused(casa, text, message):
    with pytest.raises(Refusal, match=message):
        edit_entry(casa, None, casa.changed_in_id, text)


def test_a_stale_edit_and_a_viewers_edit_are_refused(casa, viewer):
    version = casa.changed_in_id
    edit_entry(casa, None, version, casa.text.replace("loc", "abs"))
    with pytest.raises(Stale):
        delete_entry(casa, None, version)
    with pytest.raises(Forbidden):
        edit_entry(casa, viewer, casa.changed_in_id, casa.text)


def test_deleting_an_entry_takes_its_own_comments_and_leaves_the_others(srg, casa, exported):
    before = exported(srg, "tdl")
    change = delete_entry(casa, None, casa.changed_in_id)
    assert exported(srg, "tdl").split("\n\n")[1:] == [
        "; The header",
        ";;; Animals",
        LEXICON.split("\n\n")[-1],
    ]
    undo(change, None)
    assert exported(srg, "tdl") == before


def test_deleting_the_lexeme_keeps_those_comments_too(srg, casa, exported):
    delete_lexeme(casa.lexeme, None, casa.lexeme.changed_in_id)
    assert "\n; The header\n\n;;; Animals\n\noso_n" in exported(srg, "tdl")


def test_an_entry_can_be_typed_without_a_template_but_not_under_a_taken_identifier(spanish, exported):
    lexeme, text = add_lexeme(spanish, None, "ay", "INTJ"), '; rare\nAy_i := interj & [ STEM < "ay" > ].'
    assert write_entry(lexeme, None, text).type == "interj"
    assert exported(spanish, "tdl").endswith(f"\n\n{text}\n")
    with pytest.raises(Refusal, match="Ay_i is taken"):
        write_entry(lexeme, None, "ay_i := other.")


def retype(entry, *arguments):
    with record(entry.language, None, Change.Action.EDIT) as change:
        retype_entry(change, entry, *arguments)


def test_retyping_an_entry_from_a_template_writes_it_again_under_its_identifier(srg):
    entry = new_entry(srg, "temor")
    retype(entry, BOUND, "a")
    assert entry.tdl.startswith(f"temor_n := {BOUND} &")
    assert "--OCOMPKEY _a_p_sel_rel" in entry.tdl
    assert entry.preposition == "a"


def test_retyping_an_entry_that_a_person_wrote_keeps_their_features(casa):
    retype(casa, MASS)
    assert casa.tdl == f'casa_n := {MASS} & [ STEM < "casa" >, SORT loc ].'
    with pytest.raises(Refusal, match="differs from what its template writes"):
        retype(casa, BOUND, "a")
