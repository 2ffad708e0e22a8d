"""On a database that is not theirs, all stored files look left over. They must never be taken for that."""

import json
import os
import shutil
import uuid
from datetime import timedelta

import psycopg
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from agents.models import Exchange
from agents.runtime import trace
from audit.models import Event
from insights.jobs import tidy
from insights.models import Gap
from permissions.models import User
from tests.support.bucket import bucket_handler
from tests.support.first_release import COMPANY_BACKUP, load_dump, unpack_as_home
from tests.support.history import History
from tests.support.servers import serving
from tests.support.stack import Stack

TIDY = ("shell", "-v0", "-c", "from insights.jobs import tidy; tidy()")


@pytest.fixture
def new_database(stack):
    """Gives the address of an empty database on the shared server."""
    sockets, names = settings.DATABASES["default"]["HOST"], []
    with psycopg.connect(host=sockets, user="workmate", dbname="postgres", autocommit=True) as server:

        def make():
            names.append(f"d{uuid.uuid4().hex}")
            server.execute(f"CREATE DATABASE {names[-1]}")
            return f"postgres://workmate@/{names[-1]}?host={sockets}"

        yield make
        for name in names:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def home_on(database, path, **more):
    return Stack(path, DATABASE_URL=database, REDIS_URL=f"{settings.REDIS_URL}?db=4", **more)


@pytest.fixture
def unbound(new_database, tmp_path):
    """A home as the first release left it, with one document and no id."""
    load_dump(unpack_as_home(COMPANY_BACKUP, tmp_path / "home"), database := new_database())
    home = home_on(database, tmp_path / "home")
    [home.original] = (home.home / "files/documents").glob("*/*")
    return home


def refusal(done):
    assert done.returncode == 1, done.stdout
    return done.stderr


@pytest.mark.slow
def test_a_home_without_an_id_is_bound_only_to_its_own_database_and_then_starts_on_no_other(unbound, new_database):
    empty, wrong, marker = new_database(), new_database(), unbound.home / "files/installation-id"
    assert "this one is empty" in refusal(unbound.run("upgrade", DATABASE_URL=empty))
    (unbound.home / "secrets/first-password").unlink()
    assert "does not know 1 of the 1 stored files" in refusal(unbound.run("upgrade", DATABASE_URL=empty))
    with psycopg.connect(empty) as database:
        tables = database.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'").fetchone()
    assert (tables, marker.exists()) == ((0,), False)

    assert unbound.run("upgrade").returncode == 0
    (twin := unbound.home.with_name("twin")).mkdir()  # It has the same keys, so only the id tells the two apart.
    shutil.copytree(unbound.home / "secrets", twin / "secrets", ignore=shutil.ignore_patterns("first-password"))
    assert home_on(wrong, twin).run("upgrade").returncode == 0
    for database, command in [
        (empty, ["up", "--port", 0]),
        (wrong, ["upgrade"]),
        (wrong, ["run", "worker"]),
        (wrong, ["backup", twin]),
    ]:
        assert marker.read_text().strip() in refusal(unbound.run(*command, DATABASE_URL=database))
    assert (unbound.run(*TIDY, DATABASE_URL=wrong).returncode, unbound.original.exists()) == (0, True)
    assert (unbound.run(*TIDY).returncode, unbound.original.exists()) == (0, True)


@pytest.mark.slow
def test_a_database_is_bound_to_storage_without_its_files_only_by_an_operators_choice(unbound):
    unbound.original.unlink()
    assert "None of this database's 1 files" in refusal(unbound.run("upgrade"))
    assert unbound.run("upgrade", "--bind-files").returncode == 0
    assert unbound.run("upgrade").returncode == 0


@pytest.mark.slow
def test_a_restored_copy_has_its_own_id_and_its_backups_environment_also_in_a_bucket(new_database, tmp_path):
    objects = {}
    with serving(bucket_handler(objects)) as address:
        storage = address.replace("//", "//key:secret@") + "/files/"
        original = home_on(new_database(), tmp_path / "original", WORKMATE_STORAGE_URL=f"{storage}original")
        copy = home_on(new_database(), tmp_path / "copy", WORKMATE_STORAGE_URL=f"{storage}copy", WORKMATE_ENV="staging")
        assert original.run("restore", COMPANY_BACKUP, WORKMATE_ENV="staging").returncode == 0
        made_for = "from tools.models import Connection; print(Connection.objects.get().environment)"
        assert original.run("shell", "-v0", "-c", made_for).stdout == "development\n"
        assert original.run("backup", backup := tmp_path / "backup.tar").returncode == 0
        assert copy.run("restore", backup).returncode == 0
        assert objects["original/installation-id"] != objects["copy/installation-id"]

        objects["original/work/newer"] = objects["copy/work/left-over"] = b"."
        astray = {"WORKMATE_STORAGE_URL": f"{storage}original"}
        assert "belong to the installation" in refusal(copy.run("run", "web", **astray))
        assert "None of this database's 1 files" in refusal(copy.run("run", "web", WORKMATE_STORAGE_URL=""))
        before = set(objects)
        assert [copy.run(*TIDY, **where).returncode for where in (astray, {})] == [0, 0]
        assert before - set(objects) == {"copy/work/left-over"}


def test_every_clean_up_records_what_it_removes(db):
    long_ago, user, history = timezone.now() - timedelta(40), User.objects.get(username="east"), History()
    task = history.task(user, long_ago)
    history.save()
    Exchange.objects.filter(task=task).update(packed=b".")
    Gap.objects.create(task=task, user=user, kind="unanswered", text="Words", asked_at=long_ago)
    Session.objects.create(pk="expired", expire_date=long_ago)
    stray = default_storage.save(f"documents/00/{uuid.uuid4().hex}", ContentFile(b"."))
    os.utime(default_storage.path(stray), (0, 0))
    newer = Event.objects.filter(action="retention.remove", number__gt=Event.objects.first().number)
    tidy()
    trace.delete_old_traces()
    said = {name: value for one in newer for name, value in json.loads(one.payload.json).items()}
    assert [said.get(kind) for kind in ("files without rows", "sessions", "gaps", "traces")] == [1, 1, 1, 1]
    assert (said["removed"], default_storage.exists(stray)) == ([stray], False)
