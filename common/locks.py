from uuid import UUID

from django.db import connection


def lock_until_commit(key: int | UUID) -> None:
    """Waits for any other transaction that holds the same key."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key.int >> 65 if isinstance(key, UUID) else key])
