"""From real files to an entry that a grammar fetches."""

from urllib.request import Request, urlopen

import pytest
from delphin import tdl
from django.core.management import call_command
from playwright.sync_api import expect

from lexicon.tokens import create_token
from tests.browser.pressing import press
from tests.team.installation import Installation, ended

pytestmark = pytest.mark.browser


@pytest.fixture
def workers(transactional_db, tmp_path):
    installation = Installation.on_test_database(tmp_path)
    for _ in range(2):
        installation.start("worker", LEXWRIGHT_JOB_TIMEOUT="60")
    yield
    installation.stop()


def test_real_files_become_a_reviewed_entry(
    shared_data, spanish, lexicographer, page, workers, live_server, tmp_path
):
    call_command("profile", "srg", language="es")
    verbs = shared_data / "tasks/few-tables/spanish-medium/given.tsv.gz"
    call_command("import", verbs, language="es", format="unimorph")
    call_command("import", *sorted(shared_data.glob("corpora/es-*.conllu.gz")), language="es")
    assert sum(corpus.words for corpus in spanish.corpora.all()) == 982_811

    for button in ("Fill paradigms", "Classify nouns"):
        page.goto("/admin/es/")
        press(page, button)
    jobs = [ended(job) for job in spanish.jobs.all()]
    assert [job.state for job in jobs] == ["done", "done"], [job.message for job in jobs]

    for queue in ("forms", "types"):
        page.goto(f"/admin/es/review/{queue}/")
        page.wait_for_selector(".desk:not([aria-busy], [data-fresh])")
        page.keyboard.press("a")
        expect(page.locator("[data-outcome]")).to_contain_text("Accepted")
    assert spanish.forms.filter(origin="accepted", created_in__user=lexicographer).exists()

    address = f"{live_server.url}/api/v1/languages/es/exports/tdl"
    token = {"Authorization": f"Bearer {create_token(lexicographer, 'grammar')}"}
    (tmp_path / "lexicon.tdl").write_bytes(urlopen(Request(address, headers=token)).read())
    (entry,) = [
        item for event, item, _ in tdl.iterparse(tmp_path / "lexicon.tdl") if event == "TypeDefinition"
    ]
    assert str(entry.supertypes[0]) in (shared_data / "lexicons/srg-type-names.txt").read_text().split()
    assert [str(word) for word in entry["STEM"].values()] == [spanish.entries.get().lexeme.lemma]
