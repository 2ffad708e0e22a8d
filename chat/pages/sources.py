"""A cited source: the passage within its document, or the result that a figure came from."""

import re
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from agents.models import Task
from agents.runtime.progress import Progress
from chat.pages.decorators import page
from chat.rendering import markdown
from chat.rendering.calls import action_view
from chat.rendering.related_tools import RelatedTools
from knowledge.indexing.chunking import HEADING_SEPARATOR
from knowledge.models import Chunk
from permissions.models import User
from tools.results.attachments import REFERENCE

NEIGHBOURS_SHOWN = 10


@page()
def source(request: HttpRequest, user: User, task_id: UUID, number: int) -> HttpResponse:
    progress = Progress.of(Task.objects.visible_to(user).get(pk=task_id))
    key, cited = next(((key, one) for key, one in progress.sources.items() if one.number == number), ("", None))
    if not cited:
        raise Http404
    context: dict[str, Any] = {"source": cited, "quote": markdown.render(cited.text)}
    if not cited.is_passage:
        call = next(call for call in (*progress.handed, *progress.work) if call.reference == key)
        context["action"] = action_view(key, call.tool, None, call, RelatedTools(dict))
    elif chunk_id := re.fullmatch(r"chunk:([0-9]{1,18})", key):
        readable = Chunk.objects.visible_to(user).filter(document__published=True)
        chunk = readable.select_related("document__collection").filter(pk=chunk_id[1]).first()
        context |= _in_document(chunk, request.GET.get("at", "")) if chunk else {"is_gone": True}
    elif attached := REFERENCE.match(key):
        context["file"] = attached[0]
    return render(request, "chat/source.html", context)


def _in_document(cited: Chunk, at: str) -> dict[str, Any]:
    middle = int(at) if at.isdecimal() and len(at) < 9 else cited.position
    near = cited.document.chunks.filter(position__range=(middle - NEIGHBOURS_SHOWN, middle + NEIGHBOURS_SHOWN + 1))
    chunks = list(near.defer("spans", "terms").order_by("position"))
    passages = [
        {
            "html": markdown.render(chunk.text),
            "heading": chunk.heading.rpartition(HEADING_SEPARATOR)[2],
            "page": chunk.page,
            "is_cited": chunk.pk == cited.pk,
        }
        for chunk in chunks
        if chunk.position <= middle + NEIGHBOURS_SHOWN
    ]
    return {
        "document": cited.document,
        "page": cited.page,
        "passages": passages,
        "earlier": max(middle - 2 * NEIGHBOURS_SHOWN - 1, 0) if middle > NEIGHBOURS_SHOWN else None,
        "later": middle + 2 * NEIGHBOURS_SHOWN + 1 if len(chunks) > len(passages) else None,
    }
