"""An old or an edited file damages nothing."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.core.management.base import CommandError

from lexicon.entries import edit_entry
from lexicon.languages import language_or_new
from lexicon.lexemes import delete_lexeme, edit_lexeme, merge_lexemes
from lexicon.transfer.exporting import export
from lexicon.undo import undo
from tests.admin.visiting import Visitor, work
from tests.core.builders import STEMS, add_verbs, everything, regular
from tests.formats.conftest import with_profile

TDL = """
abeja_n := n_-_c_native_le & [ STEM < "abeja" >, KEYREL.PRED "_abeja_n_rel" ].

oso_n := n_-_c_native_le & [ STEM < "oso" >, KEYREL.PRED "_oso_n_rel" ].
"""


def plurals(language, lemma):
    return sorted(language.forms.filter(lexeme__lemma=lemma, cell__key="N;PL").values_list("text", flat=True))


def edit(language, identifier, old, new):
    entry = language.entries.get(identifier=identifier)
    return edit_entry(entry, None, entry.changed_in_id, entry.text.replace(old, new))


def test_a_row_copied_above_an_edited_one_is_new(srg, take, load, exported):
    take(srg, "copied-row-entries.csv", "copied-row-forms.csv")
    header, row = exported(srg, "entry-table").splitlines()
    load(srg, "a.csv", "\n".join([header, row.replace("mesa,", "casa,"), row.replace("n_-_c", "n_-_m")]))
    assert sorted(srg.entries.values_list("identifier", "lexeme__lemma", "type")) == [
        ("casa_n", "casa", "n_-_c_native_le"),
        ("mesa_n", "mesa", "n_-_m_native_le"),
    ]
    assert (plurals(srg, "mesa"), plurals(srg, "casa")) == (["mesaz"], [])


@pytest.mark.parametrize("format", ["table", "paradigm-table"])
def test_a_typo_mended_in_an_exported_sheet_does_not_come_back(spanish, take, load, exported, format):
    take(spanish, "copied-row-forms.csv")
    load(spanish, "a.csv", exported(spanish, format).replace("mesaz", "mesas"))
    assert "Passed over" in take(spanish, "copied-row-forms.csv").notes[-1]
    assert plurals(spanish, "mesa") == ["mesas"]


def test_a_preview_lists_the_cells_that_gain_a_rival_and_offers_to_replace(spanish, load, lexicographer):
    load(spanish, "a.csv", "lemma,N;PL\nmesa,mesaz\nrubí,rubís\n")
    mended = SimpleUploadedFile("a.csv", "lemma,N;PL\nmesa,mesas\nrubí,rubís / rubíes\n".encode())
    visitor = Visitor(lexicographer)
    visitor.send("import/", files=mended, format="")
    preview = work()
    assert preview.result["rivals"] == ["mesa, N;PL: mesas beside mesaz"]
    assert "replace the old forms" in visitor.read(f"jobs/{preview.pk}/")
    visitor.send(f"import/{preview.pk}/", replace="")
    work()
    assert (plurals(spanish, "mesa"), plurals(spanish, "rubí")) == (["mesas"], ["rubíes", "rubís"])


@pytest.mark.parametrize("mine", [("_abeja_", "_wasp_"), ("n_-_c", "n_-_m")])
def test_an_entry_edited_on_both_sides_is_refused_with_both_versions(srg, load, refused, mine):
    load(srg, "a.tdl", TDL)
    edit(srg, "abeja_n", "_abeja_", "_bee_")
    [problem] = refused(srg, "a.tdl", TDL.replace(*mine, 1))
    assert "_bee_" in problem and mine[1] in problem
    load(srg, "a.tdl", TDL.replace(*mine, 1), replace=True)
    assert mine[1] in srg.entries.get(identifier="abeja_n").tdl


def test_a_file_fetched_after_the_edit_may_edit_the_entry_further(srg, load, exported):
    load(srg, "a.tdl", TDL)
    edit(srg, "abeja_n", "_abeja_", "_bee_")
    load(srg, "a.tdl", exported(srg, "tdl").replace("n_-_c", "n_-_m", 1))
    edit(srg, "abeja_n", "_bee_", "_bees_")
    edit(srg, "oso_n", "_oso_", "_bear_")
    load(srg, "a.tdl", exported(srg, "tdl").replace("_bees_", "_wasp_"))
    abeja = srg.entries.get(identifier="abeja_n")
    assert (abeja.type, "_wasp_" in abeja.tdl) == ("n_-_m_native_le", True)


@pytest.mark.parametrize(
    "act",
    [
        lambda sal, mesa: edit_lexeme(sal, None, sal.changed_in_id, "salt", "N"),
        lambda sal, mesa: merge_lexemes(sal, mesa, None),
        lambda sal, mesa: delete_lexeme(sal, None, sal.changed_in_id),
    ],
)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "lemma,gloss,N;PL\nsal,salt,sales\nmesa,table,mesas\n"),
        ("a.csv", "lemma,pos\nsal,N\nmesa,N\n"),
        ("a.csv", "lemma,type\nsal,n_-_m_native_le\nmesa,n_-_c_native_le\n"),
        ("a.tdl", TDL.replace("abeja", "sal").replace("oso", "mesa")),
    ],
)
def test_an_old_file_brings_back_no_lexeme_that_was_renamed_merged_or_deleted(srg, load, act, name, content):
    load(srg, name, content)
    act(*(srg.lexemes.get(lemma=lemma) for lemma in ("sal", "mesa")))
    report = load(srg, name, content)
    assert report.change_id is None
    assert "passed over" in " ".join(report.notes).lower() or srg.entries.filter(identifier="sal_n").exists()


def test_a_word_without_a_class_takes_it_from_a_later_import(spanish, load):
    add_verbs(spanish, regular(STEMS[:10]))
    assert load(spanish, "a.csv", "lemma,gloss\nsaltar,jump\nmirar,look\n").unclassified == 2
    with pytest.raises(CommandError, match=r"no part of speech .* --pos"):
        call_command("fill", language="es")
    load(spanish, "a.csv", "lemma\nsaltar\n", pos="verb")
    load(spanish, "b.tsv", "mirar\tmiro\tV;PRS;1;SG\n")
    assert sorted(spanish.lexemes.filter(comments__isnull=False).values_list("lemma", "pos")) == [
        ("mirar", "V"),
        ("saltar", "V"),
    ]
    assert spanish.lexemes.count() == 12


@pytest.mark.parametrize("previews", [1, 2])
def test_the_class_that_a_preview_asks_for_counts_whichever_button_is_pressed(
    spanish, lexicographer, previews
):
    visitor = Visitor(lexicographer)
    visitor.send("import/", files=SimpleUploadedFile("a.txt", b"saltar\nmirar\n"), format="")
    if previews == 2:
        visitor.send(f"import/{work().pk}/again/", pos="V")
    visitor.send(f"import/{work().pk}/", pos="V" if previews == 1 else "")
    work()
    assert sorted(spanish.lexemes.values_list("lemma", "pos")) == [("mirar", "V"), ("saltar", "V")]


def test_entries_take_their_class_from_a_later_profile_until_that_is_undone(spanish, load):
    load(
        spanish,
        "a.tdl",
        "".join(
            f'{n} := {t} & [ STEM < "{s}" > ].\n'
            for n, t, s in [
                ("a", "aj_-_i_le", "alto"),
                ("b", "av_-_i_le", "alto"),
                ("c", "aj_-_i_le", "rojo"),
            ]
        ),
    )
    before = everything()
    with_profile(spanish, "srg")
    assert sorted(spanish.lexemes.values_list("lemma", "pos")) == [
        ("alto", "ADJ"),
        ("alto", "ADV"),
        ("rojo", "ADJ"),
    ]
    undo(spanish.changes.latest("pk"), None)
    assert everything() == before


def test_an_export_that_is_read_slowly_has_one_moments_state(transactional_db):
    language = language_or_new("es")
    imported = add_verbs(language, regular([f"v{number}" for number in range(2000)]))
    blocks = export(language, None, "unimorph").stream()
    undo(imported, None)
    assert b"".join(blocks).count(b"\n") == 8000
