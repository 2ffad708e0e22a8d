"""Stored files whose rows are gone, as a crash or a cancelled task leaves them."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from django.apps import apps
from django.core.files.storage import default_storage
from django.db.models import FileField
from django.utils import timezone

from audit.erasing import record_clean_up
from insights import installation

logger = logging.getLogger(__name__)

# A file is stored before its row is committed.
GRACE = timedelta(days=1)
FILES_AT_ONCE = 500


def remove_files_without_rows() -> None:
    # Checked at the start too, but a database can be swapped under a process that is running.
    if not installation.is_bound():
        logger.error("The stored files are not those of this database, so none is removed. Run `workmate doctor`.")
        return
    long_ago, known = timezone.now() - GRACE, files_with_rows()
    old = [name for name in stored_files() if name not in known and _is_older(name, long_ago)]
    for start in range(0, len(old), FILES_AT_ONCE):
        batch = old[start : start + FILES_AT_ONCE]
        # Recorded first, so that no file is deleted without an audit event.
        record_clean_up("files without rows", batch, long_ago)
        for name in batch:
            default_storage.delete(name)


def _is_older(name: str, moment: datetime) -> bool:
    with suppress(FileNotFoundError):
        return default_storage.get_modified_time(name) < moment
    return False


def files_with_rows() -> set[str]:
    """In one statement, so that a file which passes from one table to another meanwhile is not missed."""
    first, *others = (
        model._base_manager.order_by().values_list(field.name, flat=True)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, FileField)
    )
    return set(first.union(*others, all=True)) - {""}


def stored_files() -> Iterator[str]:
    return (name for folder in ("work", "documents") for name in _files_in(folder))


def _files_in(folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (f"{folder}/{name}" for name in files)
        for below in folders:
            yield from _files_in(f"{folder}/{below}")
