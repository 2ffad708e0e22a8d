"""One id, in the database and beside the stored files, which shows that the two belong together.

The database keeps it as an event, where nothing can change it.
"""

import uuid
from contextlib import suppress

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from audit.chain import record
from audit.models import Event

ID_FILE = "installation-id"
_ACTION, _PREFIX = "installation.bind", "installation:"


def id_of_database() -> str:
    """Empty if it has none. It works on a database that has not been migrated yet."""
    if Event._meta.db_table not in connection.introspection.table_names():
        return ""
    latest = Event.objects.filter(action=_ACTION).values_list("target", flat=True).first()
    return (latest or "").removeprefix(_PREFIX)


def id_of_files() -> str:
    with suppress(FileNotFoundError), default_storage.open(ID_FILE) as file:
        return str(file.read(100).decode(errors="replace")).strip()
    return ""


def is_bound() -> bool:
    own = id_of_database()
    return bool(own) and own == id_of_files()


def give_database_new_id(cause: str) -> None:
    record(_ACTION, f"{_PREFIX}{uuid.uuid4()}", {"cause": cause}, actor=None)


def mark_files() -> None:
    """Call it only once the database's id is committed. Files with an id that no database has could never start."""
    if (own := id_of_database()) != id_of_files():
        default_storage.delete(ID_FILE)
        default_storage.save(ID_FILE, ContentFile(f"{own}\n".encode()))
