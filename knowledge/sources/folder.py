"""A folder on the server."""

import os
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar, NoReturn

from django import forms
from django.conf import settings
from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from knowledge.library import FileInfo
from knowledge.models import Document, Source
from knowledge.parsers import SUFFIXES, is_hidden
from knowledge.sources.base import Item, Skipped, SourceError, unless_emptied


class Folder:
    label: ClassVar[StrOrPromise] = _("Folder")
    location_help: ClassVar[StrOrPromise] = _(
        "A path on the server, inside the home's sources folder or one of WORKMATE_SOURCE_FOLDERS."
    )
    takes_token = False
    options: ClassVar[Mapping[str, forms.Field]] = {}

    def check(self, source: Source) -> None:
        # Whoever administers WorkMate must not thereby be able to read every file on its server.
        allowed = [Path(folder).expanduser().resolve() for folder in settings.SOURCE_FOLDERS]
        if not any(Path(source.location).resolve().is_relative_to(folder) for folder in allowed):
            inside = " or ".join(map(str, allowed))
            raise SourceError("The folder must be inside {place}. WORKMATE_SOURCE_FOLDERS allows others.", place=inside)

    def items(self, source: Source, known: Mapping[str, Document]) -> Iterator[Item | Skipped]:
        return unless_emptied(items_in(Path(source.location)), known)


def item_of(path: Path, name: str) -> Item:
    def open_file() -> File[bytes]:
        try:
            return File(path.open("rb"))
        except OSError as error:
            raise SourceError(f"{error.strerror}.") from error

    status = path.stat()
    changed = timezone.localdate(datetime.fromtimestamp(status.st_mtime, UTC))
    # The change time also moves when a copy keeps the old modification time.
    return Item(FileInfo(name, str(path.absolute()), f"{status.st_ctime_ns}:{status.st_size}", changed), open_file)


def items_in(folder: Path) -> Iterator[Item | Skipped]:
    def fail(error: OSError) -> NoReturn:
        # Going on would make an unmounted or closed folder look as if its files had been deleted.
        raise SourceError(f"{error.filename}: {error.strerror}.")

    folder = folder.resolve()
    for parent, folders, files in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for link in (path for name in folders if (path := Path(parent, name)).is_symlink()):
            yield Skipped(link.relative_to(folder).as_posix(), "Links to folders are not followed.")
        for path in (Path(parent, name) for name in sorted(files) if not is_hidden(name)):
            name = path.relative_to(folder).as_posix()
            if path.suffix.lower() not in SUFFIXES:
                yield Skipped(name)
            elif not path.resolve().is_relative_to(folder):
                yield Skipped(name, "It links to a file outside the folder.")
            elif path.is_file():
                yield item_of(path, name)
