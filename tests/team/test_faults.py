"""Each fault ends with no decision lost, nothing half written, and the job done once or clearly failed."""

import random
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from redis import Redis

from lexicon.errors import Stale
from lexicon.models import Decision, Role, Verdict
from lexicon.packing import pack
from lexicon.progress import silent
from paradigms.models import FormSuggestion
from paradigms.review import Answer, decide_forms, pending_forms
from tests.core.builders import ENDINGS, everything, suggest
from tests.team.installation import ended, wait_for
from training.jobs import run_again
from training.models import Job, JobFile, JobKind, JobState
from training.pulse import pulse
from training.running import claim, execute, run_here


def old_suggestions(language):
    unfinished = language.lexemes.exclude(forms__text__endswith="amos").order_by("pk")[:40]
    cells = list(ENDINGS.items())[1:]
    suggest(
        language, [(it.lemma, cell, it.lemma[:-2] + end, 0.9) for it in unfinished for cell, end in cells]
    )
    return list(pending_forms(language).select_related("lexeme__language").order_by("pk"))


def decide(suggestion, user=None, accept=True):
    answer = Answer(suggestion.cell_id, suggestion.text, (suggestion.text,) if accept else ())
    return decide_forms(suggestion.lexeme, user, [answer])


def under_way(job, beyond=0.0):
    wait_for(lambda: (beat := pulse(job)) and beyond < beat.fraction < 0.9, "the job to be under way")


def assert_landed_once(language, job, pending):
    job = ended(job)
    assert job.state == JobState.DONE, job.message
    assert [version.active for version in language.model_versions.all()] == [True]
    assert pending_forms(language).count() == pending
    wait_for(lambda: not FormSuggestion.objects.filter(batch__shown=False).exists(), "the sweep")


def test_a_worker_killed_while_training_has_its_job_run_again(site, toy):
    language = toy()
    first = old_suggestions(language)[0]
    worker, job = site.start("worker"), site.queue(language, "fill")
    under_way(job)
    worker.send_signal(signal.SIGKILL)
    decide(first)
    assert not language.model_versions.exists()
    site.start("worker"), site.start("scheduler")
    assert_landed_once(language, job, pending=29)
    assert (ended(job).attempt, Decision.objects.count()) == (2, 1)


def test_a_worker_killed_while_writing_suggestions_shows_none_of_them(site, toy):
    language = toy(unfinished=2000)
    old = old_suggestions(language)
    worker, job = site.start("worker"), site.queue(language, "fill")
    wait_for(FormSuggestion.objects.filter(batch__active=False).exists, "the first new suggestions", 0.005)
    worker.send_signal(signal.SIGKILL)
    assert list(pending_forms(language).order_by("pk")) == old
    decide(old[0])
    site.start("worker"), site.start("scheduler")
    assert_landed_once(language, job, pending=5999)


def test_a_message_delivered_twice_runs_its_job_once(site, toy):
    language = toy()
    job = site.queue(language, "fill")
    site.python(f"from training.jobs import Job, nudge; nudge(Job.objects.get(pk={job.pk}))")
    site.start("worker"), site.start("worker")
    assert_landed_once(language, job, pending=30)
    assert (ended(job).attempt, language.batches.count()) == (1, 1)


@pytest.mark.services
def test_a_job_queued_while_redis_is_down_runs_when_it_is_back(team, toy):
    language = toy()
    old_suggestions(language)
    team.start("worker"), team.start("scheduler")
    ended(team.queue(language, "accept", min_confidence=1))
    team.redis.stop()
    job = team.queue(language, "accept", min_confidence=0.5)
    assert job.state == JobState.QUEUED
    team.redis.start()
    assert (ended(job).state, pending_forms(language).count()) == (JobState.DONE, 0)


@pytest.mark.services
def test_a_job_outlives_the_emptying_of_redis(team, toy):
    language = toy()
    old_suggestions(language)
    job = team.queue(language, "accept", min_confidence=0.5)
    with Redis.from_url(team.redis.url) as client:
        assert client.llen("quick") == 1
        client.flushall()
    team.start("worker"), team.start("scheduler")
    assert (ended(job).state, pending_forms(language).count()) == (JobState.DONE, 0)


def test_an_import_killed_halfway_stores_nothing_and_then_everything(site, toy):
    language = toy()
    before = everything()
    rows = "".join(f"w{n // 4}\tw{n}\tN;{n % 4}\n" for n in range(120_000))
    with pack([rows.encode()]) as packed:
        uploads = [JobFile.keep(language, "words.tsv", packed)]
    worker, job = site.start("worker"), site.queue(language, "import", uploads=uploads, format="unimorph")
    under_way(job, beyond=0.05)
    worker.send_signal(signal.SIGKILL)
    worker.wait()
    assert everything() == before
    site.start("worker"), site.start("scheduler")
    assert (ended(job).state, language.forms.count(), language.changes.count()) == (JobState.DONE, 120_050, 2)


@pytest.mark.services
def test_a_dropped_connection_fails_the_job_clearly_and_spares_the_worker(team, toy):
    language = toy()
    old = old_suggestions(language)
    team.start("worker")
    job = team.queue(language, "fill")
    wait_for(lambda: (beat := pulse(job)) and beat.fraction > 0, "training")
    with connection.cursor() as cursor:
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        cursor.execute(f"SELECT pg_terminate_backend(pid) FROM {others}")
    assert (ended(job).state, "The database could not be used" in ended(job).message) == ("failed", True)
    assert list(pending_forms(language).order_by("pk")) == old
    assert_landed_once(language, team.queue(language, "fill"), pending=30)


@pytest.fixture
def full_disk(transactional_db):
    """Leaves room for small rows but not for a model. Calling the result makes room again."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            pages = cursor.execute("VACUUM").execute("PRAGMA page_count").fetchone()[0]
        fill, free = f"PRAGMA max_page_count = {pages + 25}", "PRAGMA max_page_count = 1000000000"
    else:
        fill = """CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql;
            CREATE TRIGGER no_room BEFORE INSERT ON training_modelversion EXECUTE FUNCTION no_room()"""
        free = "DROP FUNCTION IF EXISTS no_room CASCADE"
    connection.cursor().execute(fill)
    yield lambda: connection.cursor().execute(free)
    connection.cursor().execute(free)


def test_with_no_room_for_the_model_the_old_suggestions_stay(toy, full_disk):
    language = toy()
    old = old_suggestions(language)
    job = run_here(language, JobKind.FILL, silent)
    assert (job.state, job.message[:24]) == (JobState.FAILED, "There is no room left on")
    assert (list(FormSuggestion.objects.order_by("pk")), language.model_versions.count()) == (old, 0)
    full_disk()
    assert_landed_once(language, execute(claim(run_again(job, None).pk)), pending=30)


def test_eight_reviewers_overlap_while_a_retraining_lands(site, toy, member):
    language = toy(unfinished=40)
    old = old_suggestions(language)
    reviewers = [member(f"reviewer{n}", language, Role.LEXICOGRAPHER) for n in range(8)]
    site.start("worker")
    job = site.queue(language, "fill")
    wait_for(lambda: language.batches.count() == 2, "the job to start writing", 0.005)

    def review(user):
        chance, won = random.Random(user.username), []
        for suggestion in chance.sample(old, 30):
            accept = chance.random() < 0.7
            try:
                decide(suggestion, user, accept)
                won.append((suggestion.text, Verdict.ACCEPTED if accept else Verdict.REJECTED, user.pk))
            except Stale:
                pass
        connection.close()
        return won

    with ThreadPoolExecutor(8) as pool:
        won = [decision for decisions in pool.map(review, reviewers) for decision in decisions]
    ended(job)
    # A form that was rejected before its cell was ranked gives way to the runner-up, if there is one.
    rejected = {text for text, verdict, _ in won if verdict == Verdict.REJECTED}
    runners_up = pending_forms(language).exclude(text__in=[it.text for it in old])
    assert set(runners_up.values_list("lexeme", "cell")) <= {
        (it.lexeme_id, it.cell_id) for it in old if it.text in rejected
    }
    assert_landed_once(language, job, pending=len(old) - len(won) + runners_up.count())
    assert 60 < len(won) == len({text for text, *_ in won})
    assert sorted(Decision.objects.values_list("proposed", "verdict", "created_in__user")) == sorted(won)
    accepted = sorted(text for text, verdict, _ in won if verdict == Verdict.ACCEPTED)
    assert sorted(language.forms.filter(origin="accepted").values_list("text", flat=True)) == accepted
    landed = Job.objects.get(pk=job.pk).finished
    assert language.changes.filter(action="review", at__gt=landed).exists()
