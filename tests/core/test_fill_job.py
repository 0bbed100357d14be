from dataclasses import replace

from lexicon.changes import record
from lexicon.lexemes import add_lexeme
from lexicon.models import Change, WordCount
from lexicon.progress import silent
from paradigms.filler import api
from paradigms.review import Answer, decide_doubt, decide_forms, pending_doubts, pending_forms
from tests.core.builders import ENDINGS, STEMS, add_verbs, regular
from training import versions
from training.live import predict, refresh_table
from training.models import JobKind, JobState
from training.running import Run, run_here


def run(language, kind=JobKind.FILL, **arguments):
    job = run_here(language, kind, silent, **arguments)
    assert job.state == JobState.DONE, job.message
    return job


def suggested(language, lemma):
    return {row.cell.label: row for row in pending_forms(language).filter(lexeme__lemma=lemma)}


def test_one_model_serves_review_the_corpus_and_new_words(spanish, lexicographer):
    add_verbs(spanish, regular(STEMS[::7]) | regular(["habl"], ["V;PRS;1;SG"]))
    add_lexeme(spanish, None, "casa", "N")
    run(spanish)
    first = suggested(spanish, "hablar")
    assert {row.text for row in pending_forms(spanish)} == {"habla", "hablamos", "hablan"}

    third = first["V;PRS;3;SG"]
    decide_forms(third.lexeme, lexicographer, [Answer(third.cell_id, "habla", ())])
    with record(spanish, None, Change.Action.IMPORT) as change:
        token = {"lemma": "hablar", "pos": "V", "form": "hablan", "features": "Number=Plur|Person=3"}
        WordCount.objects.create(language=spanish, count=3, created_in=change, changed_in=change, **token)
    run(spanish)
    second = suggested(spanish, "hablar")
    assert spanish.model_versions.count() == 1, "the forms are the same, so nothing is trained"
    assert "habla" not in {row.text for row in second.values()}
    assert second["V;PRS;3;PL"].confidence > first["V;PRS;3;PL"].confidence
    assert (second["V;PRS;3;PL"].candidates[0][2], second["V;PRS;3;PL"].frequency) == (3, 3)

    refresh_table(add_lexeme(spanish, lexicographer, "saltar", "V"), lexicographer)
    assert {cell: row.text for cell, row in suggested(spanish, "saltar").items()} == regular(["salt"])[
        "saltar"
    ]
    assert {it.form for it in predict(spanish, "pintar", "V", None)} == {f"pint{e}" for e in ENDINGS.values()}


def test_a_worse_model_is_stored_but_not_used_and_a_manager_can_still_choose_it(spanish, monkeypatch):
    add_verbs(spanish, regular(STEMS[::7]))
    run(spanish)
    add_verbs(spanish, regular(STEMS[1::7]) | regular(["habl"], ["V;PRS;1;SG"]))

    def train_on_nonsense(paradigms, settings, previous, progress, train=api.train):
        return train([replace(p, forms=dict.fromkeys(p.forms, ("zz",))) for p in paradigms], settings)

    monkeypatch.setattr(api, "train", train_on_nonsense)
    assert "was worse and is not used" in run(spanish).message
    assert list(spanish.model_versions.order_by("number").values_list("active", flat=True)) == [True, False]
    assert suggested(spanish, "hablar")["V;PRS;3;SG"].text == "habla"
    run(spanish, version=2)
    assert versions.active_version(spanish, JobKind.FILL).number == 2


def test_old_versions_lose_their_weights_but_keep_their_figures(spanish, monkeypatch):
    def land_a_version(run: Run):
        new = versions.new_version(spanish, JobKind.FILL, as_of=0, weights=b"w", figures={"accuracy": 1})
        versions.land(run, new, new, "")

    monkeypatch.setattr("training.fill.fill", land_a_version)
    for _ in range(versions.KEPT_VERSIONS + 2):
        run(spanish)
    stored = spanish.model_versions.order_by("number")
    assert [bytes(version.weights) for version in stored] == [b""] * 2 + [b"w"] * versions.KEPT_VERSIONS
    assert stored[0].figures == {"accuracy": 1}


def test_the_audit_finds_a_slip_and_a_reviewer_mends_it(spanish, lexicographer):
    tables = regular(STEMS[::3])
    tables["balar"]["V;PRS;1;PL"] = "balamis"
    add_verbs(spanish, tables)
    run(spanish, JobKind.AUDIT)
    doubt = pending_doubts(spanish).latest("score")
    assert (doubt.text, doubt.expected) == ("balamis", "balamos")
    decide_doubt(doubt, lexicographer, ["balamos"])
    assert not pending_doubts(spanish).filter(pk=doubt.pk).exists()
    assert doubt.lexeme.forms.get(cell=doubt.cell).text == "balamos"
