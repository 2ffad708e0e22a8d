import io
import stat
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from agents.after_restore import prevent_repeated_writes
from agents.conversations import cards
from agents.conversations.tasks import start_task
from agents.models import Schedule
from agents.runtime import loop
from agents.runtime.progress import Progress
from tests.support import automation
from tests.support.stack import Api, Stack
from workmate.operations import backups

pytestmark = pytest.mark.slow


def test_a_backup_under_load_restores_whole_also_after_the_keys_are_replaced(live, tmp_path, unique):
    admin, intern, ended = live.api("admin"), live.api("intern"), threading.Event()
    collection = admin.collection()
    admin.indexed(admin.upload(collection, "kept.md", f"The {unique} ferry leaves at noon.".encode()))
    waiting = intern.use("create_ticket", title=unique, description="From before the backup.")

    def load():
        while not ended.is_set():
            document = admin.upload(collection, "passing.md", b"It comes and goes.")
            intern.approve(intern.use("create_ticket", title="Load", description="Load"))
            admin.delete(f"documents/{document['id']}/")

    with ThreadPoolExecutor() as threads:
        loading = threads.submit(load)
        taken = live.run("backup", file := tmp_path / "backup.tar")
        ended.set()
        loading.result()
    assert (taken.returncode, stat.S_IMODE(file.stat().st_mode)) == (0, 0o600), taken.stderr

    copy = Stack(tmp_path / "copy", "--demo")
    assert "workmate up --demo" in copy.run("restore", file).stdout
    assert "everyone is signed out" in copy.run("rotate_keys").stdout
    assert (copy.home / "secrets/credentials").read_text() != (live.home / "secrets/credentials").read_text()
    with copy:
        admin, intern = (Api(copy.url, one.headers["Authorization"].split()[1]) for one in (admin, intern))
        assert admin.search(f"When does the {unique} ferry leave?")[0]["filename"] == "kept.md"
        assert intern.approve(waiting)["calls"][0]["status"] == "succeeded"
        assert (len(intern.tickets(unique)), live.api("intern").tickets(unique)) == (1, [])
        assert copy.run("audit", "verify").returncode == 0
    originals = {path.read_bytes() for path in (copy.home / "files/documents").rglob("*") if path.is_file()}
    assert f"The {unique} ferry leaves at noon.".encode() in originals


def test_a_home_that_holds_anything_is_never_restored_into(db):
    with pytest.raises(CommandError, match="not empty"):
        backups.restore(io.BytesIO())


def archive(*members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as made:
        for name, content in members:
            backups._add(made, name, io.BytesIO(content))
    return file.getvalue()


ABOUT = (backups.MANIFEST, b'{"format": 1}')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a whole backup"),
        (archive(("notes.txt", b"Other")), "not a whole backup"),
        (archive(ABOUT), "not a whole backup"),
        (archive(ABOUT, (backups.DATABASE, b"x" * 9000))[:6000], "not a whole backup"),
        (archive(ABOUT, ("../outside", b""), (backups.DATABASE, b"")), "not a whole backup"),
        (archive((backups.MANIFEST, b'{"format": 2, "version": "9.0"}')), "WorkMate 9.0 made"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_whole_backup_is_refused(tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        backups._unpack(io.BytesIO(content), tmp_path / "inside")
    assert not (tmp_path / "outside").exists()


def test_what_was_about_to_happen_is_not_done_a_second_time(target, db, make_user):
    user = make_user(department="Sales East", labels=["accounts.use"], rows=[("accounts", "region")])
    task = start_task("/set_limit account=A-east limit=5", acting_user=user)
    loop.run_task(task.pk)
    [card] = Progress.of(task).cards
    cards.decide(card.pk, approve=True, digest=card.digest, acting_user=user)
    schedule = automation.schedule_of(user, None)
    Schedule.objects.filter(pk=schedule.pk).update(next_at=timezone.now() - timedelta(hours=1))
    prevent_repeated_writes()
    loop.run_task(task.pk)
    assert (Progress.of(task).calls[0].status, target.writes) == ("unknown", [])
    assert Schedule.objects.get(pk=schedule.pk).next_at > timezone.now()
