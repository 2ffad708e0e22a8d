"""Whether anything more can be stored."""

import errno
import shutil
import time
import uuid
from contextlib import suppress
from functools import lru_cache

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, ProgrammingError, connection, transaction
from psycopg.errors import DiskFull

# PostgreSQL stops when it cannot begin another 16 MB of its write-ahead log.
MIN_FREE_BYTES = 32 * 2**20
TRIAL_LASTS_SECONDS = 15


def free_bytes() -> int:
    """On the fullest disk of the home, whose folders may be mounted from several."""
    folders = (settings.HOME.path / name for name in ("", "files", "postgres"))
    return min(shutil.disk_usage(folder).free for folder in folders if folder.exists())


def write_a_file() -> None:
    name = f"trial-{uuid.uuid4()}"
    try:
        default_storage.save(name, ContentFile(b"Written."))
    finally:
        default_storage.delete(name)


def _write_a_row() -> None:
    # A user who may not make temporary tables cannot tell, which is no fault.
    with suppress(ProgrammingError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE trial ON COMMIT DROP AS SELECT 1")


@lru_cache(maxsize=1)
def _try_writing(period: int) -> None:
    """Only a write shows a quota, a disk that has turned read-only, or another machine's full one."""
    write_a_file()
    _write_a_row()


def can_store() -> bool:
    """Tries a write, and lets its error through. A success is remembered for a few seconds."""
    if free_bytes() < MIN_FREE_BYTES:
        return False
    _try_writing(int(time.monotonic() // TRIAL_LASTS_SECONDS))
    return True


def is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, DatabaseError):
        return isinstance(error.__cause__, DiskFull)
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
