"""PostgreSQL's advisory locks."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection


def lock_until_commit(key: int | UUID) -> None:
    """Waits for any other transaction that holds the same key."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key.int >> 65 if isinstance(key, UUID) else key])


@contextmanager
def job_lock(name: str) -> Iterator[bool]:
    """Shows that a long job is alive. Yields whether the lock was free, and if so holds it until the block ends.

    Unlike a lease it needs no renewing, and PostgreSQL drops it the moment its holder dies.
    """
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        [acquired] = cursor.fetchone()
    try:
        yield acquired
    finally:
        if acquired:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
