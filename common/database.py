from django.db import connection


def release_database() -> None:
    """Hands a pooled connection back before a long wait."""
    if not connection.in_atomic_block and connection.settings_dict["OPTIONS"].get("pool"):
        connection.close()
