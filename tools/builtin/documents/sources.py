"""Opens a company document or an attached file, for one person."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Func, IntegerField, Q

from common.translation.messages import Message
from knowledge.models import Document
from tools.builtin.documents.cache import split_once
from tools.builtin.documents.passages import Passage
from tools.plugin import Context, ToolError

NAMESAKES_LISTED = 10


@dataclass(frozen=True)
class Opened:
    name: str
    id_prefix: str
    passages: list[Passage]
    texts: Callable[[list[int]], dict[int, str]]  # By the passages' keys.
    warning: str
    documents: tuple[UUID, ...] = ()


def attached(reference: str, context: Context) -> Opened:
    file = context.open_file(reference)
    split = split_once(file)
    return Opened(
        file.name, reference, split.passages, lambda keys: {key: split.texts[key] for key in keys}, split.warning
    )


def in_knowledge(name: str, context: Context) -> Opened:
    """Reads the index's own passages, so a citation is the same one that search gives."""
    document = _named(name, context)
    size = Func(F("text"), function="octet_length", output_field=IntegerField())
    rows = document.chunks.order_by("position").values_list("pk", "heading", "page", size)
    if not (passages := [Passage(*row) for row in rows]):
        if document.status == Document.Status.FAILED:
            raise ToolError("upstream", "This document could not be indexed.", way_forward="Tell its owner.")
        raise ToolError.upstream("This document is still being indexed.", retryable=True)

    def texts(keys: list[int]) -> dict[int, str]:
        found = dict(document.chunks.filter(pk__in=keys).values_list("pk", "text"))
        if len(found) < len(keys):
            raise ToolError.upstream("This document has just changed.", retryable=True)
        return found

    return Opened(document.filename, "chunk", passages, texts, document.warning, (document.pk,))


def _named(name: str, context: Context) -> Document:
    # Its owner may list an unpublished document, but nobody's agent finds it.
    visible = Document.objects.visible_to(context.user).filter(published=True).select_related("collection")
    if context.rights.only_collections is not None:
        visible = visible.filter(collection__in=context.rights.only_collections)
    for match in _meanings(name):
        if found := list(visible.filter(match).order_by("-dated", "pk")[: NAMESAKES_LISTED + 1]):
            break
    else:
        way = Message("Use a file name or id that search_knowledge gave.")
        raise ToolError("not_found", "There is no such document.", way_forward=way)
    if len(found) == 1:
        return found[0]
    listed = [f"{one.pk} ({one.filename} in {one.collection}, {one.dated})" for one in found[:NAMESAKES_LISTED]]
    names = "; ".join(listed)
    if len(found) > NAMESAKES_LISTED:
        names = Message("{names}; and more", names=names)
    message = Message("Several documents have this name: {names}.", names=names)
    raise ToolError.argument(message, "Give the id of one.")


def _meanings(name: str) -> list[Q]:
    if chunk := re.fullmatch(r"chunk:([0-9]{1,18})", name):
        return [Q(chunks=int(chunk[1]))]
    filename = re.sub(r", page \d+$", "", name)
    by_id = [Q(pk=name)] if re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", name) else []
    return [*by_id, Q(filename=filename), Q(filename__iexact=filename) | Q(filename__iendswith=f"/{filename}")]
