import json
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.db import connection

from lexicon.backup.restore import restore
from lexicon.backup.write import write_backup
from lexicon.errors import Refusal
from lexicon.lexemes import add_lexeme, delete_lexeme
from lexicon.models import Change, Language, Lexeme
from lexicon.transfer.exporting import export
from lexicon.undo import undo
from paradigms.review import pending_forms
from tests.core.builders import everything
from tests.team.installation import STORED_BACKUPS
from training.live import predict


def contents(path):
    """Every row, less the scheduler's note of when its tables last changed."""
    with ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)]
            for name in archive.namelist()
            if name.endswith(".jsonl") and "periodictasks" not in name
        }


@pytest.mark.parametrize("stored", STORED_BACKUPS, ids=lambda path: path.stem)
def test_a_backup_from_any_released_version_opens_whole(transactional_db, stored):
    restore(stored, replace=False)
    language = Language.objects.get()
    for format in ("tdl", "unimorph"):
        expected = stored.with_suffix(f".{format}").read_bytes()
        assert b"".join(export(language, None, format).stream()) == expected
    assert pending_forms(language).exists()
    assert "saltamos" in {prediction.form for prediction in predict(language, "saltar", "V", None)}
    for change in language.changes.filter(undone_in=None).exclude(action=Change.Action.UNDO).order_by("-pk"):
        undo(change, None)
    assert not any(everything().values())


@pytest.mark.services
def test_everything_goes_from_sqlite_to_postgresql_and_back(team, empty, tmp_path):
    empty.run("restore", STORED_BACKUPS[-1])
    empty.run("backup", tmp_path / "first.zip")
    team.run("restore", tmp_path / "first.zip")
    team.run("backup", tmp_path / "second.zip")
    empty.run("restore", tmp_path / "second.zip", "--replace")
    empty.run("backup", tmp_path / "third.zip")
    first, second, third = (contents(tmp_path / f"{name}.zip") for name in ("first", "second", "third"))
    assert first == second == third
    assert first["lexicon_revision.jsonl"] and first["training_modelversion.jsonl"]


def test_a_deletion_can_be_undone_after_a_restore_and_more_work(toy, tmp_path, empty):
    language = toy()
    last = add_lexeme(language, None, "último", "ADJ")
    delete_lexeme(last, None, last.changed_in_id)
    write_backup(tmp_path / "backup.zip")
    empty.run("restore", tmp_path / "backup.zip")
    added = empty.python(
        "from lexicon.lexemes import *; print(add_lexeme(Language.objects.get(), None, 'nuevo', 'ADJ').pk)"
    )
    assert int(added) > last.pk


def test_a_backup_is_of_one_moment_and_blocks_no_writer(toy, tmp_path):
    language = toy()
    before, written = everything(), []

    def write():
        written.append(add_lexeme(language, None, f"w{len(written)}", "N"))
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        write_backup(tmp_path / "backup.zip", lambda stage, fraction: pool.submit(write).result(10))
    assert len(written) > 3
    assert stat.S_IMODE((tmp_path / "backup.zip").stat().st_mode) == 0o600
    with pytest.raises(Refusal, match="--replace"):
        restore(tmp_path / "backup.zip", replace=False)
    replaced = restore(tmp_path / "backup.zip", replace=True)
    assert everything() == before
    assert len(contents(replaced)["lexicon_lexeme.jsonl"]) == len(before[Lexeme]) + len(written)


@pytest.mark.parametrize("damage", ["cut short", "flipped byte", "other file"])
def test_a_damaged_backup_changes_nothing(toy, tmp_path, damage):
    toy()
    path = tmp_path / "backup.zip"
    write_backup(path)
    data = bytearray(path.read_bytes())
    data[ZipFile(path).getinfo("paradigms_form.jsonl").header_offset + 150] ^= 0xFF
    path.write_bytes({"cut short": data[:2000], "flipped byte": data, "other file": b"lemma\n"}[damage])
    before = everything()
    with pytest.raises(Refusal, match="damaged"):
        restore(path, replace=True)
    assert everything() == before


def test_an_upgrade_is_preceded_by_a_backup_that_restores_into_the_new_version(empty, transactional_db):
    empty.run("createsuperuser", "--no-input", "--username=owner", "--email=", DJANGO_SUPERUSER_PASSWORD="x")
    empty.run("migrate", "django_celery_beat", "0018", "--skip-checks")
    shutil.rmtree(empty.home / "backups")
    assert "There is none yet" in empty.run("fill", "--language", "es", fails=True)
    (backup,) = (empty.home / "backups").glob("before-migration-*.zip")
    restore(backup, replace=False)
    assert User.objects.get().username == "owner"


def test_a_database_of_a_later_version_is_left_alone(empty):
    empty.run("fill", "--language", "es", fails=True)
    with closing(sqlite3.connect(empty.home / "lexwright.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'lexicon', '0999_future', '2030-01-01')")
    assert "later version" in empty.run("profile", "srg", "--language", "es", fails=True)
