"""A person's earlier results and files, by reference. They stay open only while the rights behind them last."""

import zlib
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.core.files import File as DjangoFile
from django.core.files.base import ContentFile
from pydantic_core import from_json, to_json

from common.text import storable
from permissions.directory.names import start_of
from permissions.models import User
from permissions.rights import Rights
from tools.gateway.constraints import Constraints
from tools.models import Call, FullResult, StoredFile
from tools.plugin import File, Recalled
from tools.plugin.outputs import Origin
from tools.results.access import ResultAccess


def new_file(name: str, content: "DjangoFile[Any]", *, user: User, call: Call | None = None) -> StoredFile:
    """Stores the bytes. The caller saves the row."""
    path = PurePosixPath(" ".join(storable(name).replace("\\", "/").split()) or "file")
    stored = StoredFile(user=user, call=call, name=start_of(path.stem, 200) + path.suffix[:20], size=content.size)
    stored.content.save(stored.pk, content, save=False)
    return stored


def files_of(call: Call, files: Collection[File]) -> list[StoredFile]:
    return [new_file(file.name, ContentFile(file.content), user=call.user, call=call) for file in files]


def full_result(call: Call, data: Any, personal: Collection[str], *, is_partial: bool) -> FullResult:
    whole = {"data": data, "personal": list(personal), "is_partial": is_partial}
    return FullResult(call=call, packed=zlib.compress(to_json(whole), 1))


def call_behind(reference: str, user_id: int) -> Call | None:
    start = reference.removeprefix("r-")
    ids = (UUID(start.ljust(32, "0")), UUID(start.ljust(32, "f")))
    return Call.objects.filter(pk__range=ids, user=user_id, status__in=Call.WENT_THROUGH).first()


def _origin_of(call: Call) -> Origin:
    return Origin(call.grants, call.is_outside, call.is_shaped, call.first_draft)


class ResultStore:
    def __init__(self, user: User, rights: Rights, conversation: UUID | None = None) -> None:
        self.user, self.access, self.conversation = user, ResultAccess(user, rights), conversation

    def result(self, reference: str) -> Recalled | None:
        call = call_behind(reference, self.user.pk)
        if not call or not self.access.covers(call.grants):
            return None
        whole = {
            "data": call.envelope["data"],
            "is_partial": call.envelope["truncated"],
            "personal": call.personal_values,
        }
        if "counts" in call.envelope:
            whole = from_json(zlib.decompress(call.full.packed))
        stored = Recalled(
            call.tool, whole["data"] or {}, whole["is_partial"], frozenset(whole["personal"]), _origin_of(call)
        )
        if call.envelope.get("partial") == "page":
            return replace(stored, fetch_pages=partial(self._all_pages, call, stored))
        return stored

    def _all_pages(self, call: Call, stored: Recalled) -> Recalled:
        from tools.results.paging import all_pages  # It runs the gateway, which gives each tool a store.

        rights = self.access.rights
        return all_pages(call, stored, Constraints(tools=rights.only_tools, collections=rights.only_collections))

    def stored_file(self, reference: str) -> StoredFile | None:
        stored = StoredFile.objects.filter(pk=reference, user=self.user).select_related("call").first()
        if not stored or not self.access.covers(stored.call.grants if stored.call else ()):
            return None
        if self.conversation and stored.conversation not in (None, self.conversation):
            return None
        return stored

    def file(self, reference: str) -> File | None:
        if not (stored := self.stored_file(reference)):
            return None
        with stored.content.open() as content:
            if call := stored.call:
                return File(stored.name, content.read(), frozenset(call.personal_values), _origin_of(call))
            return File(stored.name, content.read(), origin=Origin(is_outside=True))
