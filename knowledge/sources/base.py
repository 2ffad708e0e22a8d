"""The provider interface. A provider lists what a place holds; `sync` does the rest."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Protocol

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils.module_loading import import_string
from django_stubs_ext import StrOrPromise

from common.translation.messages import Message, MessageError, join
from knowledge.library import FileInfo
from knowledge.models import Document, Source


class SourceError(MessageError):
    """One line for an administrator. Raised by a listing it fails the sync, and nothing is removed."""


def cause_of(error: SourceError | ValidationError) -> str:
    return join(" ", error.messages) if isinstance(error, ValidationError) else str(error)


@dataclass(frozen=True)
class Item:
    about: FileInfo
    # Called only if the version is new. If it raises `SourceError`, the earlier copy stays.
    open: Callable[[], File[bytes]]


@dataclass(frozen=True)
class Skipped:
    """Something that the place holds, and that is never read. The sync's report names it."""

    name: str
    cause: str = Message("Files of this type are not read.")


def unavailable(origin: str, cause: str) -> Item:
    """Something that may still exist, but cannot be read now."""

    def fail() -> File[bytes]:
        raise SourceError(cause)

    return Item(FileInfo(origin, origin), fail)


def unless_emptied(items: Iterator[Item | Skipped], known: Mapping[str, Document]) -> Iterator[Item | Skipped]:
    """Fails a sync that finds nothing, because a share that is not mounted looks like one that was emptied."""
    found_any = False
    for item in items:
        found_any = found_any or isinstance(item, Item)
        yield item
    if known and not found_any:
        raise SourceError(
            "No file was found, so nothing was removed. Check that the place is mounted and the location is right. "
            "To empty it on purpose, delete its documents or this source."
        )


class Provider(Protocol):
    label: ClassVar[StrOrPromise]
    location_help: ClassVar[StrOrPromise]
    takes_token: ClassVar[bool]
    options: ClassVar[Mapping[str, forms.Field]]  # Asked for in admin, and kept in `Source.options`.

    def check(self, source: Source) -> None:
        """Raises `SourceError` for settings that cannot work. It contacts nothing."""

    def items(self, source: Source, known: Mapping[str, Document]) -> Iterator[Item | Skipped]:
        """Everything that the place holds now. `known` has the documents of earlier syncs, by origin."""


@cache
def providers() -> dict[str, Provider]:
    return {kind: import_string(path)() for kind, path in settings.SOURCE_PROVIDERS.items()}
