"""A person's earlier results and files, by reference. They stay open only while the rights behind them last."""

import zlib
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.core.files import File as DjangoFile
from django.core.files.base import ContentFile
from pydantic_core import from_json, to_json

from audit.redaction import storable
from permissions.models import User
from permissions.rights import Rights
from tools.models import Call, FullResult, StoredFile
from tools.plugin import File, Recalled


def new_file(name: str, content: "DjangoFile[Any]", *, user: User, call: Call | None = None) -> StoredFile:
    """Stores the bytes. The caller saves the row."""
    path = PurePosixPath(" ".join(storable(name).replace("\\", "/").split()) or "file")
    stored = StoredFile(user=user, call=call, name=path.stem[:200] + path.suffix[:20], size=content.size)
    stored.content.save(stored.pk, content, save=False)
    return stored


def files_of(call: Call, files: Collection[File]) -> list[StoredFile]:
    return [new_file(file.name, ContentFile(file.content), user=call.user, call=call) for file in files]


def full_result(call: Call, data: Any, personal: Collection[str], *, is_partial: bool) -> FullResult:
    whole = {"data": data, "personal": list(personal), "is_partial": is_partial}
    return FullResult(call=call, packed=zlib.compress(to_json(whole), 1))


class StoredShelf:
    def __init__(self, rights: Rights) -> None:
        self.rights = rights

    def result(self, reference: str) -> Recalled | None:
        start = reference.removeprefix("r-")
        ids = (UUID(start.ljust(32, "0")), UUID(start.ljust(32, "f")))
        calls = Call.objects.filter(pk__range=ids, user=self.rights.user_id, status=Call.Status.SUCCEEDED)
        call = calls.select_related("full").first()
        if not call or not self.rights.cover(call.grants):
            return None
        if not hasattr(call, "full"):
            envelope = call.envelope
            return Recalled(call.tool, envelope["data"] or {}, envelope["truncated"], frozenset(call.personal_values))
        whole = from_json(zlib.decompress(call.full.packed))
        return Recalled(call.tool, whole["data"] or {}, whole["is_partial"], frozenset(whole["personal"]))

    def stored_file(self, reference: str) -> StoredFile | None:
        stored = StoredFile.objects.filter(pk=reference, user=self.rights.user_id).select_related("call").first()
        return stored if stored and (not stored.call or self.rights.cover(stored.call.grants)) else None

    def file(self, reference: str) -> File | None:
        if not (stored := self.stored_file(reference)):
            return None
        with stored.content.open() as content:
            return File(stored.name, content.read())
