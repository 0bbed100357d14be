import difflib
import gzip

import pytest
from delphin import tdl

from lexicon.entries import delete_entry, edit_entry
from lexicon.formats.source import Source
from lexicon.formats.tdl import CODING_LINE
from lexicon.transfer.exporting import export
from lexicon.transfer.importing import import_files
from lexicon.undo import undo
from tests.core.builders import everything


def entry(name, stem=None, pred=None, type="n_-_c_native_le"):
    stem = stem or name.removesuffix("_n")
    return f'{name} := {type} &\n  [ STEM < "{stem}" >,\n    KEYREL.PRED "_{pred or stem}_n_rel" ].\n'


LEXICON = "\n".join(
    ["; Nouns\n", entry("zorro_n"), "; checked\n" + entry("abeja_n"), entry("casa_n"), "; end\n"]
)


def changed_lines(old, new):
    return [line for line in difflib.ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize(
    ("name", "encoding", "entries"),
    [
        ("srg-sample.tdl", "utf-8", 5),
        ("erg-robust.tdl", "utf-8", 131),
        ("jacy-function-words.euc-jp.tdl.gz", "euc-jp", 404),
        ("zhong.tdl.gz", "utf-8", 17_324),
        ("erg-2007.tdl.gz", "utf-8", 29_103),
    ],
)
def test_a_real_lexicon_comes_back_character_for_character(
    shared_data, erg, exported, name, encoding, entries
):
    path = shared_data / "lexicons" / name
    erg.code = "ja" if "jacy" in name else "en"
    import_files(erg, None, [Source(path)])
    with (gzip.open if name.endswith(".gz") else open)(path, "rt", encoding=encoding) as file:
        original = file.read()
    assert erg.entries.count() == entries
    same = exported(erg, "tdl").removeprefix(CODING_LINE).strip() == original.strip()
    assert same


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["erg-robust.tdl", "jacy-function-words.euc-jp.tdl.gz"])
def test_identifiers_and_types_are_those_that_pydelphin_reads(shared_data, erg, exported, pydelphin, name):
    import_files(erg, None, [Source(shared_data / "lexicons" / name, encoding="euc-jp" * ("jacy" in name))])
    theirs = [it for it in pydelphin(exported(erg, "tdl")) if isinstance(it, tdl.TypeDefinition)]
    ours = erg.entries.order_by("position").values_list("identifier", "type")
    assert [(it.identifier, str(it.supertypes[0]).lower()) for it in theirs] == list(ours)


def test_entries_join_lexemes_by_stem_and_part_of_speech(srg, load):
    load(srg, "forms.tsv", "canto\tcantos\tN;PL\n")
    load(srg, "a.tdl", entry("canto_n") + entry("canto_v", "canto", type="v_np_native_le"))
    assert sorted(srg.entries.values_list("identifier", "lexeme__pos")) == [
        ("canto_n", "N"),
        ("canto_v", "V"),
    ]
    assert srg.lexemes.get(pos="N").forms.count() == 1


def test_without_a_profile_the_predicate_tells_the_part_of_speech(spanish, load):
    load(spanish, "a.tdl", entry("casa_n"))
    assert spanish.lexemes.get().pos == "N"


def test_a_bound_preposition_is_read_back(erg, load):
    load(erg, "a.tdl", 'x := N_pp_c_le & [ ORTH < "way" >, SYNSEM.LKEYS.--COMPKEY _out+of_p_sel_rel ].')
    assert erg.entries.values_list("type", "preposition").get() == ("n_pp_c_le", "out of")


def test_two_entries_alike_but_for_pred_are_both_kept(srg, load):
    load(srg, "a.tdl", entry("banco_n", "banco", "seat") + entry("banco_n2", "banco", "bank"))
    assert srg.lexemes.get().entries.count() == 2


def test_a_decomposed_file_gives_what_a_composed_one_does_but_a_sign_stays_a_sign(srg, load, exported):
    load(srg, "a.tdl", entry("cancio\u0301n_n") + "\n" + entry("ohm_n", "\u2126"))
    assert exported(srg, "tdl") == "\n".join([CODING_LINE, entry("canción_n"), entry("ohm_n", "\u2126")])
    assert sorted(srg.lexemes.values_list("lemma", flat=True)) == ["canción", "\u03a9"]


def test_byte_order_marks_of_joined_files_are_no_part_of_an_identifier(srg, load, exported):
    load(srg, "a.tdl", f"\ufeff{entry('casa_n')}\ufeff; more\n\ufeff{entry('oso_n')}")
    assert exported(srg, "tdl") == f"{CODING_LINE}\n{entry('casa_n')}; more\n{entry('oso_n')}"


def test_importing_a_file_or_its_export_again_changes_nothing(srg, load, exported):
    second = "; Verbs\n\n" + entry("ir_v", "ir")
    load(srg, "a.tdl", LEXICON)
    load(srg, "b.tdl", second)
    before = everything()
    for text in (LEXICON, second, exported(srg, "tdl")):
        assert load(srg, "again.tdl", text).counts == []
    assert everything() == before


def test_an_edited_export_changes_only_what_was_edited_and_is_undone_as_one(srg, load, exported):
    load(srg, "a.tdl", LEXICON)
    first = exported(srg, "tdl")
    edited = first.replace("_abeja_n_rel", "_bee_n_rel").replace("casa_n :=", entry("oso_n") + "\ncasa_n :=")
    report = load(srg, "a.tdl", edited)
    assert "entries: 1 added, 1 changed" in report.summary
    assert exported(srg, "tdl") == edited
    undo(srg.changes.get(pk=report.change_id), None)
    assert exported(srg, "tdl") == first


def test_a_file_fetched_earlier_does_not_take_back_a_colleagues_edit_or_deletion(srg, load, exported):
    load(srg, "a.tdl", LEXICON)
    fetched = exported(srg, "tdl")
    abeja, casa = srg.entries.get(identifier="abeja_n"), srg.entries.get(identifier="casa_n")
    edit_entry(abeja, None, abeja.changed_in_id, abeja.text.replace("_abeja_", "_bee_"))
    delete_entry(casa, None, casa.changed_in_id)
    expected = exported(srg, "tdl").replace("_zorro_", "_fox_")
    report = load(srg, "a.tdl", fetched.replace("_zorro_", "_fox_"))
    assert exported(srg, "tdl") == expected
    assert report.notes == ["Passed over, having been corrected or deleted in Lexwright: 2, such as abeja_n"]


def test_a_reordered_file_reorders_the_export(srg, load, exported):
    load(srg, "a.tdl", "\n".join(map(entry, ["a_n", "b_n", "c_n"])))
    reordered = "\n".join(map(entry, ["new_n", "c_n", "x_n", "y_n", "a_n", "b_n", "z_n"]))
    load(srg, "a.tdl", reordered)
    assert exported(srg, "tdl") == f"{CODING_LINE}\n{reordered}"


def test_entries_missing_from_a_file_are_kept_and_that_is_said(srg, load):
    load(srg, "a.tdl", LEXICON)
    assert load(srg, "a.tdl", entry("casa_n")).notes == [
        "a.tdl: entries that are stored but not in this file were kept: 2."
    ]
    assert srg.entries.count() == 3


def test_an_include_is_reported_and_not_followed(srg, load, saved):
    saved("more.tdl", entry("oso_n"))
    [note] = load(srg, "a.tdl", ':include "more".\n' + entry("casa_n")).notes
    assert 'must be imported too, kept only as comments: 1, namely :include "more". (a.tdl, line 1)' in note
    assert srg.entries.count() == 1


def test_one_identifier_with_two_definitions_in_two_files_is_refused(srg, saved):
    files = [Source(saved("a.tdl", entry("casa_n"))), Source(saved("b.tdl", "\n" + entry("Casa_n", "hogar")))]
    [problem] = import_files(srg, None, files, dry_run=True).problems
    assert str(problem) == "b.tdl, line 2: “Casa_n” is also defined in another file of this import."


def test_a_syntax_error_stores_nothing(srg, refused):
    assert refused(srg, "a.tdl", entry("casa_n") + "oso_n := .\n") == [
        "a.tdl, line 4: expected a type, a string, “[” or “<” in “oso_n”, but found “.”."
    ]


def test_the_etag_follows_the_entries_alone(srg, load):
    def etag():
        return export(srg, None, "tdl").etag

    load(srg, "a.tdl", LEXICON)
    first = etag()
    load(srg, "forms.tsv", "casa\tcasas\tN;PL\n")
    assert etag() == first
    report = load(srg, "a.tdl", LEXICON.replace("; checked", "; checked twice"))
    assert etag() != first
    undo(srg.changes.get(pk=report.change_id), None)
    assert etag() == first
