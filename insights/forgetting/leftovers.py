"""Stored files whose rows are gone, as a crash or a cancelled task leaves them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from knowledge.models import Document
from tools.models import StoredFile

# A file is stored before its row is committed.
GRACE = timedelta(days=1)


def remove_files_without_rows() -> None:
    long_ago = timezone.now() - GRACE
    known = {*StoredFile.objects.values_list("content", flat=True), *Document.objects.values_list("file", flat=True)}
    for name in stored_files():
        with suppress(FileNotFoundError):
            if name not in known and default_storage.get_modified_time(name) < long_ago:
                default_storage.delete(name)


def stored_files() -> Iterator[str]:
    return (name for folder in ("work", "documents") for name in _files_in(folder))


def _files_in(folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (f"{folder}/{name}" for name in files)
        for below in folders:
            yield from _files_in(f"{folder}/{below}")
