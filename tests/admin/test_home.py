from datetime import timedelta

import pytest
from django.utils import timezone

from lexicon.lexemes import add_lexeme
from lexicon.models import Change
from lexicon.undo import undo
from paradigms.forms import set_cell
from paradigms.review import Answer, decide_forms
from tests.admin.visiting import Visitor
from tests.core.builders import add_verbs, cell, suggest
from training import overview
from training.admin.plots import BOTTOM, TOP, plot


def test_coverage_counts_a_cell_with_variants_once(spanish):
    add_verbs(spanish, {"asar": {"V;SG": "asa", "V;PL": ""}, "osar": {"V;SG": "osa", "V;PL": "osan"}})
    set_cell(spanish.lexemes.get(lemma="asar"), cell(spanish, "V;SG"), None, ["asa", "aza"], ["asa"])
    add_lexeme(spanish, None, "sol", "N")
    assert overview.coverage(spanish) == [
        overview.Coverage("V", 2, 2, 75, 0),
        overview.Coverage("N", 1, 0, 0, 0),
    ]


def test_the_coverage_of_a_large_lexicon_is_marked_as_an_estimate(spanish, viewer):
    add_verbs(spanish, {f"v{number}": {"V;SG": "x" * (number % 2)} for number in range(3000)})
    assert overview.coverage(spanish)[0].filled == pytest.approx(50, abs=3)
    assert "≈50%" in Visitor(viewer).read("")


def test_acceptance_is_by_day_and_forgets_what_was_undone(spanish, viewer):
    add_verbs(spanish, {lemma: {"V;SG": ""} for lemma in "abcde"})
    suggest(spanish, [(lemma, "V;SG", "x", 0.5) for lemma in "abcde"])
    changes = [
        decide_forms(spanish.lexemes.get(lemma=lemma), None, [Answer(cell(spanish, "V;SG").pk, "x", answer)])
        for lemma, answer in {"a": ("x",), "b": ("x",), "c": ("y",), "d": ()}.items()
    ]
    Change.objects.filter(pk=changes[0].pk).update(at=timezone.now() - timedelta(days=3))
    undo(changes[3], None)
    assert [share for _, share in overview.acceptance(spanish, "forms")] == [100, 50]
    page = Visitor(viewer).get("/admin/es/")
    assert [queue.number for queue in page.context["queues"]] == [2, 0, 0, 0]
    assert page.text.count("<circle") == 2


@pytest.mark.parametrize("values", [[100], [0, 100], [79.9, 80], [60, 60]])
def test_every_point_of_a_plot_is_inside_it(values):
    now = timezone.now()
    [(_, marks)] = plot(
        {"Forms": [(now + timedelta(days), value) for days, value in enumerate(values)]}
    ).series
    assert all(TOP <= mark.y <= BOTTOM and 0 < mark.x < 480 for mark in marks)
