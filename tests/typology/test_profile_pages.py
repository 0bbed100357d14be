import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon.errors import Stale
from lexicon.undo import undo
from tests.admin.visiting import Visitor
from tests.typology.test_classifier import STEMS
from tests.typology.texts import COUNT, MASS, classify, conllu, give_entries, import_path
from typology.cue_trial import try_cue
from typology.profile import Cue
from typology.profiling import profile_version, stored_profile
from typology.review import accept_type, pending_types


@pytest.fixture
def visitor(manager):
    return Visitor(manager)


def test_a_third_language_is_set_up_by_forms_alone(spanish, visitor, source):
    visitor.send("profile/features/new/", name="zählbar")
    visitor.send("profile/types/new/", name="count-noun-lex", features=["zählbar"], share=1)
    visitor.send("profile/types/new/", name="mass-noun-lex", share=1, lacks="PL")
    visitor.send("profile/cues/new/", name="Plural", pattern='[Number="Plur"]', **{"weight_zählbar": "3"})
    visitor.send(
        "profile/templates/new/",
        types="*-noun-lex",
        position=0,
        identifier="$lemma",
        body="[ STEM < $stem > ]",
    )
    import_path(spanish, source(conllu(*["Hund+e", "Milch"] * 5)).path)
    classify(spanish)
    for suggestion in pending_types(spanish):
        accept_type(suggestion, None)
    assert {entry.tdl for entry in spanish.entries.all()} == {
        'hund := count-noun-lex &\n  [ STEM < "Hund" > ].',
        'milch := mass-noun-lex &\n  [ STEM < "Milch" > ].',
    }


def test_a_downloaded_profile_can_be_uploaded_again(profiled, visitor, srg):
    saved = visitor.read("profile/file/")
    visitor.send("profile/load/", built_in="erg", seen=profile_version(profiled))
    assert stored_profile(profiled) != srg
    file = SimpleUploadedFile("mine.yaml", saved.encode())
    assert (
        visitor.told("profile/load/", file=file, seen=profile_version(profiled))
        == "Loaded the profile mine.yaml"
    )
    assert stored_profile(profiled) == srg


def test_a_load_from_a_stale_page_is_refused(profiled, visitor):
    seen = profile_version(profiled)
    visitor.send("profile/features/new/", name="human")
    assert "edited since" in visitor.told("profile/load/", built_in="erg", seen=seen)


def test_an_edit_from_a_stale_page_is_refused_and_keeps_what_was_typed(profiled, visitor):
    cue = profiled.cues.get(name="plural")
    path, form = f"profile/cues/{cue.pk}/", {"name": "plural", "version": cue.changed_in_id}
    visitor.send(path, pattern='"first"', **form)
    page = visitor.send(path, pattern='"second"', **form).text
    assert "was changed by manager" in page and "&quot;second&quot;" in page
    assert profiled.cues.get(name="plural").pattern == '"first"'


def test_renaming_a_feature_renames_it_in_types_and_cues(profiled, visitor):
    row = profiled.features.get(name="count")
    visitor.send(f"profile/features/{row.pk}/", name="countable", version=row.changed_in_id)
    profile = stored_profile(profiled)
    assert profile.type_named(COUNT).features == ("countable", "intrans")
    assert profile.cues[0].weights == {"countable": 3, "mass": -2}


def test_a_feature_in_use_can_be_neither_deleted_nor_undone(profiled, visitor):
    visitor.send("profile/features/new/", name="human")
    visitor.send("profile/types/new/", name="person_le", features=["human"], share=1)
    row = profiled.features.get(name="human")
    told = visitor.told(f"profile/features/{row.pk}/delete/", version=row.changed_in_id)
    assert told == "Take human out of these first: person_le."
    with pytest.raises(Stale, match="builds on this"):
        undo(row.created_in, None)
    assert profiled.features.filter(name="human").exists()


@pytest.mark.parametrize(
    ("rows", "typed", "message"),
    [
        ("cues", {"name": "x", "pattern": '[lema="a"]'}, "At character 2: there is no attribute lema"),
        ("cues", {"name": "plural", "pattern": "[]"}, "already a cue called “plural”"),
        ("features", {"name": "type"}, "cannot name a feature"),
        ("types", {"name": "x_le", "share": 0}, "above zero"),
        (
            "templates",
            {"types": "*", "position": 0, "identifier": "$lema", "body": "[]"},
            "unknown placeholder",
        ),
    ],
)
def test_a_faulty_row_is_explained_and_not_stored(profiled, visitor, srg, rows, typed, message):
    assert message in visitor.send(f"profile/{rows}/new/", **typed).text
    assert stored_profile(profiled) == srg


def test_only_a_manager_saves_but_anyone_may_try_a_pattern(sampled, lexicographer):
    visitor = Visitor(lexicographer)
    assert visitor.send("profile/cues/new/", name="x", pattern="[]").status_code == 403
    assert "3 matches, with 2 nouns" in visitor.read(
        "profile/cues/trial/", pattern='"un" @[lemma="perro|barco|libro|mapa"]'
    )
    assert "[upos=<mark>N</mark>OUN]" in visitor.read("profile/cues/trial/", pattern="[upos=NOUN]")


def test_a_trial_says_how_well_the_cue_separates_the_reviewed_nouns(profiled, source):
    texts = [text for stem in STEMS[:10] for text in (f"{stem}o+s", f"{stem}o", f"{stem}a")]
    import_path(profiled, source(conllu(*texts)).path)
    give_entries(profiled, {f"{stem}o": COUNT for stem in STEMS} | {f"{stem}a": MASS for stem in STEMS})
    trial = try_cue(profiled, Cue("plural", '[Number="Plur"]'))
    assert (trial.matches, trial.occurrences) == (10, 30)
    assert [(*row, row.leaning) for row in trial.separations] == [
        ("mass", 10, 10, 0, 50, 0, "against"),
        ("count", 10, 10, 50, 0, 100, "for"),
    ]


def test_the_corpora_page_lists_each_file(sampled, viewer):
    assert "corpus.conllu" in Visitor(viewer).read("corpora/")
