"""One file with the database, the stored files and the keys, as they all stood at one moment."""

import io
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import IO, Any

from django.conf import settings
from django.core.files.base import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone
from psycopg.conninfo import make_conninfo

from audit.chain import record
from insights import installation
from insights.retention.orphan_files import stored_files
from workmate.launcher.servers import installed_servers
from workmate.operations import keys, readiness

FORMAT = 1
MANIFEST, DATABASE = "manifest.json", "database.dump"
HOME_FOLDERS = ("secrets", "databases", "sources", "locale", "demo-office")
OLDEST_TO_RESTORE_INTO = 17  # The dump sets a parameter that older servers refuse.


def back_up(target: IO[bytes]) -> int:
    """Returns the number of stored files."""
    about = {"format": FORMAT, "version": version("workmate"), "environment": settings.ENVIRONMENT}
    with tarfile.open(fileobj=target, mode="w|") as archive, tempfile.TemporaryFile(dir=settings.HOME.path) as dump:
        _add(archive, MANIFEST, io.BytesIO(json.dumps(about | {"taken": timezone.now().isoformat()}).encode()))
        # Files are copied both before and after the snapshot, so that one which is deleted meanwhile is not missed.
        copied = _add_stored(archive, set())
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            cursor.execute("SELECT pg_export_snapshot()")
            snapshot = cursor.fetchone()[0]
            copied = _add_stored(archive, copied)
            _run("pg_dump", "--format=custom", f"--snapshot={snapshot}", stdout=dump)
        for path in _home_files():
            with suppress(FileNotFoundError), path.open("rb") as content:
                _add(archive, f"home/{path.relative_to(settings.HOME.path)}", content)
        _add(archive, DATABASE, dump)
    record("backup.take", "home:backup", {"files": len(copied)}, actor=None)
    return len(copied)


def _home_files() -> Iterator[Path]:
    inside = (path for name in HOME_FOLDERS for path in sorted((settings.HOME.path / name).rglob("*")))
    return (path for path in (*inside, settings.HOME.path / "settings.env") if path.is_file())


def _add_stored(archive: tarfile.TarFile, copied: set[str]) -> set[str]:
    names = set(stored_files())
    for name in sorted(names - copied):
        try:
            with default_storage.open(name) as content:
                _add(archive, f"files/{name}", content)
        except FileNotFoundError:
            names.remove(name)
    return names | copied


def _add(archive: tarfile.TarFile, name: str, content: IO[bytes]) -> None:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mode = content.seek(0, os.SEEK_END), 0o600
    content.seek(0)
    archive.addfile(entry, content)


def _run(program: str, *arguments: str, **streams: Any) -> None:
    given = {name: str(one) for name, one in connection.get_connection_params().items() if isinstance(one, str | int)}
    given.pop("prepare_threshold", None)
    environment = os.environ | {"PGPASSWORD": given.pop("password", os.environ.get("PGPASSWORD", ""))}
    command = [str(installed_servers() / program), f"--dbname={make_conninfo(**given)}", *arguments]
    done = subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True, **streams)
    if done.returncode:
        raise CommandError(done.stderr.strip().partition("\n")[0])


def restore(source: IO[bytes]) -> dict[str, Any]:
    """Gives the manifest. If it fails, the home is empty again."""
    readiness.refuse_if_any(readiness.storage_problems())
    if not readiness.is_empty() or installation.id_of_files() or any(stored_files()):
        raise CommandError(
            "This home is not empty. Restore into a new WORKMATE_HOME, with an empty database and storage."
        )
    if connection.get_database_version()[0] < OLDEST_TO_RESTORE_INTO:
        raise CommandError(f"Restoring takes PostgreSQL {OLDEST_TO_RESTORE_INTO} or later.")
    with tempfile.TemporaryDirectory(dir=settings.HOME.path) as folder:
        try:
            unpacked = Path(folder)
            about = _unpack(source, unpacked)
            options = ("--single-transaction", "--no-owner", "--no-privileges", "--no-comments")
            _run("pg_restore", *options, str(unpacked / DATABASE))
        except BaseException:
            for name in stored_files():
                default_storage.delete(name)
            raise
        _move_in(unpacked / "home")
    return about


def _unpack(source: IO[bytes], folder: Path) -> dict[str, Any]:
    try:
        with tarfile.open(fileobj=source, mode="r|*") as archive:
            members = ((one.name, content) for one in archive if one.isfile() and (content := archive.extractfile(one)))
            name, content = next(members)
            about: dict[str, Any] = json.load(content) if name == MANIFEST else {}
            if about["format"] > FORMAT:
                raise CommandError(f"WorkMate {about['version']} made this backup. Restore it with that version.")
            for name, content in members:
                if (path := PurePosixPath(name)).is_absolute() or ".." in path.parts:
                    raise ValueError(name)
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                with (folder / path).open("w+b") as copy:
                    shutil.copyfileobj(content, copy)
                    if path.parts[0] == "files":
                        default_storage.save(name.removeprefix("files/"), File(copy))
                        (folder / path).unlink()
        (folder / DATABASE).stat()  # It comes last.
    except (tarfile.TarError, StopIteration, EOFError, FileNotFoundError, KeyError, TypeError, ValueError):
        raise CommandError("This is not a whole backup of WorkMate.") from None
    return about


def _move_in(unpacked: Path) -> None:
    home = settings.HOME.path
    for name in keys.SETTINGS:  # In case they belong to another database, which DATABASE_URL used to name.
        shutil.copy(home / "secrets" / name, settings.HOME.folder("secrets-before-restore"))
    # It names the servers of the home that it came from.
    with suppress(FileNotFoundError):
        (unpacked / "settings.env").rename(home / "settings.env.restored")
    for folder in unpacked.iterdir():
        shutil.copytree(folder, home / folder.name, dirs_exist_ok=True)
    for name in keys.SETTINGS:
        keys.use(name, settings.HOME.keys(name))
