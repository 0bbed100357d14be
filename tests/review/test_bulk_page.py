import pytest

from paradigms.models import FormSuggestion
from tests.admin.visiting import Visitor, work
from tests.core.builders import forms
from training.admin import bulk


@pytest.fixture
def visitor(lexicographer):
    return Visitor(lexicographer)


def previewed(visitor, **choice):
    choice = {"kind": "forms", "confidence": 99} | choice
    return choice | {"seen": visitor.get("/admin/es/bulk-accept/", choice).context["preview"].seen}


def test_the_preview_counts_the_forms_and_the_errors_to_expect(spanish, visitor, verbs):
    page = visitor.read("bulk-accept/", confidence=50)
    assert ("Accept 6 forms" in page, "under 1" in page, len(forms(spanish))) == (True, True, 3)
    FormSuggestion.objects.update(confidence=0.5)
    assert "about 3" in visitor.read("bulk-accept/", confidence=50)


def test_a_threshold_takes_what_stands_exactly_on_it(spanish, visitor, verbs):
    assert "Accepted 2 forms" in visitor.told("bulk-accept/", **previewed(visitor, confidence=99.9))


def test_many_forms_are_accepted_by_a_job(spanish, visitor, verbs, monkeypatch):
    monkeypatch.setattr(bulk, "MAX_IN_REQUEST", 2)
    response = visitor.send("bulk-accept/", **previewed(visitor))
    assert len(forms(spanish)) == 3
    assert response.url == f"/admin/es/jobs/{work().pk}/"
    assert len(forms(spanish)) == 6


def test_more_than_was_previewed_is_never_taken(spanish, visitor, verbs):
    choice = previewed(visitor)
    FormSuggestion.objects.update(confidence=0.999)
    assert "changed since the preview" in visitor.send("bulk-accept/", **choice).text
    assert "Look at the preview first" in visitor.send("bulk-accept/", **choice | {"seen": ""}).text
    assert len(forms(spanish)) == 3


def test_noun_types_are_accepted_apart_from_forms(spanish, visitor, verbs, nouns):
    visitor.send("bulk-accept/", **previewed(visitor, kind="types", confidence=0))
    assert (spanish.entries.count(), len(forms(spanish))) == (3, 3)


@pytest.mark.parametrize("confidence", ["", "nan", "101", "high"])
def test_a_bad_threshold_gets_no_button(visitor, verbs, confidence):
    page = visitor.read("bulk-accept/", confidence=confidence)
    assert ("from 0 to 100" in page, 'name="seen"' in page) == (True, False)


def test_a_viewer_cannot_accept(visitor, viewer, verbs):
    assert Visitor(viewer).send("bulk-accept/", **previewed(visitor)).status_code == 403
