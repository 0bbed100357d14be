import html
import re
from urllib.parse import parse_qsl

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command

from lexicon.entries import edit_entry
from lexicon.errors import Refusal
from lexicon.lexemes import add_lexeme
from lexicon.releases import freeze
from lexicon.search import Selection, find_lexemes
from lexicon.transfer.exporting import export
from lexwright.secret import private_database
from paradigms.filler.data import Paradigm
from paradigms.review import pending_forms
from paradigms.search import find_forms
from paradigms.suggesting import Ranked, Table, replace_suggestions
from tests.admin.visiting import Visitor
from tests.core.builders import add_verbs
from tests.review import lexicons
from typology.concordance import concordance
from typology.models import TypeRow
from typology.nouns import reviewed_types
from typology.profile_edits import save_profile_row
from typology.profiling import required_profile, type_table


def found(language, q="", glosses=False, **more):
    return [lexeme.lemma for lexeme in find_lexemes(language, Selection(q, **more), glosses=glosses).rows]


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("ñandu", ["ñandú"]),
        ("compañia", ["compañía"]),
        ("COMPAÑ*ia", ["compañía"]),
        ("nandu", ["nandu", "ñandú"]),
        ("viêt", ["việt"]),
    ],
)
def test_an_accent_counts_only_where_it_is_typed(spanish, typed, lemmas):
    for lemma in ("ñandú", "nandu", "compañía", "compania", "việt", "viet"):
        add_lexeme(spanish, None, lemma, "N")
    assert found(spanish, typed) == lemmas


def test_a_lexeme_is_found_by_an_identifier_a_pattern_of_types_or_a_gloss(srg, load):
    load(
        srg,
        "a.csv",
        "lemma,type,gloss\nsal,n_-_m_native_le,salt\nsalir,v_-_native_le,leave\ntemor,n_pp_c_native_le,fear\n",
    )
    assert (found(srg, "Temor_N-PP"), found(srg, "*_v")) == (["temor"], ["salir"])
    assert found(srg, type="n_*") == ["sal", "temor"]
    assert (found(srg, "lea", glosses=True), found(srg, "sal", glosses=True)) == (["salir"], ["sal", "salir"])


def test_pages_of_forms_follow_the_dictionary_and_skip_none(spanish):
    add_verbs(spanish, {word: {"V;1": word, "V;2": word} for word in ("oso", "ñu", "nuez", "árbol")})
    texts, after = [], ""
    for _ in range(3):
        page = find_forms(spanish, "*", after=after, limit=3)
        texts, after = texts + [form.text for form in page.rows], page.next
    assert (texts[::2], after) == (["árbol", "nuez", "ñu", "oso"], "")


def test_a_prepositions_concordance_has_no_verbs(spanish, load):
    load(
        spanish, "a.conllu", "1\tlikes\tlike\tVERB\t_\t_\t_\t_\t_\t_\n2\tlike\tlike\tADP\t_\t_\t_\t_\t_\t_\n"
    )
    assert [line.keyword for line in concordance(spanish, "like", "ADP")] == ["like"]


def test_a_corrected_entry_teaches_though_it_was_accepted_in_bulk(spanish, tmp_path):
    lexicons.nouns(spanish, tmp_path)
    call_command("accept", language="es", min_confidence=0)
    entry = spanish.entries.get(lexeme__lemma="libro")
    assert "libro" not in reviewed_types(spanish, type_table(spanish))
    edit_entry(entry, None, entry.changed_in_id, entry.tdl.replace("n_-_c", "n_pp_c"))
    assert reviewed_types(spanish, type_table(spanish))["libro"] == ["n_pp_c_native_le"]


def test_a_half_built_profile_is_told_what_it_lacks(spanish):
    save_profile_row(TypeRow(language=spanish), None, None, {"name": "noun_le"})
    with pytest.raises(Refusal, match=r"still needs a feature and a second noun type\. Add"):
        required_profile(spanish)


def test_the_bulk_page_keeps_the_queues_filters_and_names_a_bad_threshold(spanish, lexicographer):
    lexicons.three_verbs(spanish)
    visitor = Visitor(lexicographer)
    link = re.search(r'href="([^"]+)">Accept in bulk…', visitor.read("review/forms/", min_frequency=25))[1]
    query = dict(parse_qsl(html.unescape(link).partition("?")[2])) | {"confidence": 90}
    seen = re.search(r'name="seen" value="(.*?)"', visitor.read("bulk-accept/", **query))[1]
    assert "Accepted 1 forms" in visitor.told("bulk-accept/", seen=seen, **query)
    assert "less than or equal to 100" in visitor.read("bulk-accept/", confidence=990)


def test_a_refill_changes_the_tag_of_the_suggestions_export(spanish):
    lexicons.three_verbs(spanish)
    before, old = export(spanish, None, "form-suggestions").etag, pending_forms(spanish).get(text="contas")
    table = Table(
        Paradigm("contar", "V", {}, key=old.lexeme_id),
        {old.cell: [Ranked("cuentas", 0.9, 0, [])]},
        None,
        0,
        old.basis,
    )
    replace_suggestions(spanish, table)
    now = export(spanish, None, "form-suggestions")
    assert now.etag != before and b"cuentas\t0.9" in b"".join(now.stream())


def test_a_release_names_its_downloads(spanish):
    assert (
        export(spanish, None, "tdl", release=freeze(spanish, None, "2027.1")).filename == "lexicon-2027.1.tdl"
    )


def test_a_lockout_is_explained_is_not_prolonged_and_can_be_lifted(client, lexicographer, admin_user):
    def sign_in(password):
        return client.post("/admin/login/", {"username": "lexicographer", "password": password})

    for _ in range(5):
        sign_in("guess")
    since = AccessAttempt.objects.get().attempt_time
    assert "An administrator can lift this" in sign_in("guess").text
    assert AccessAttempt.objects.get().attempt_time == since
    administrator = Visitor(admin_user)
    assert "Lift the lockout" in administrator.read("/admin/~/users/")
    administrator.send(f"/admin/~/users/{lexicographer.pk}/unlock/")
    assert sign_in("lexicographer-password").status_code == 302


def test_the_database_is_private_in_a_folder_that_is_not(tmp_path):
    for name in ("lexwright.sqlite3", "lexwright.sqlite3-wal"):
        (tmp_path / name).touch(0o644)
    private_database(tmp_path)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
