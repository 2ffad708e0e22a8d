"""Checks that the stored files and the database belong together.

With the wrong database, the clean-up would delete every file as an orphan.
"""

from collections.abc import Iterator

from django.conf import settings
from django.db import connection

from insights import installation
from insights.retention.orphan_files import files_with_rows, stored_files

_ADVICE = (
    "Check DATABASE_URL, WORKMATE_HOME and WORKMATE_STORAGE_URL. If they are right, `workmate upgrade --bind-files` "
    "joins the two, and every stored file that this database does not know is then deleted."
)


def mismatch() -> Iterator[str]:
    """Compares the two ids. It works on a database that has not been migrated yet."""
    if files := installation.id_of_files():
        if files != (database := installation.id_of_database()):
            whose = f"belongs to {database}" if database else "does not"
            yield f"The stored files belong to the installation {files}, and this database {whose}. {_ADVICE}"
    elif not connection.introspection.table_names() and (settings.HOME.path / "secrets/first-password").exists():
        yield f"This home has been used with a database, and this one is empty. {_ADVICE}"


def likely_mismatch() -> Iterator[str]:
    """Files that have no id yet are judged by their names, which are random. The database must be up to date."""
    if installation.id_of_files():
        return
    stored, known = set(stored_files()), files_with_rows()
    unknown = stored - known
    if len(unknown) > len(stored & known):  # A crash leaves a few.
        yield f"This database does not know {len(unknown):,} of the {len(stored):,} stored files. {_ADVICE}"
    elif known and not stored:
        yield f"None of this database's {len(known):,} files is in the storage. {_ADVICE}"
