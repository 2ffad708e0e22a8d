"""Responses that the browser saves as files."""

import asyncio
import re
from collections.abc import AsyncIterator

from django.db.models.fields.files import FieldFile
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from common.database import release_database

BLOCK_BYTES = 2**18


def download(content: str, *, title: str, suffix: str, kind: str) -> HttpResponse:
    name = re.sub(r"[^\w -]+", " ", title).strip() or "WorkMate"
    headers = {"Content-Disposition": content_disposition_header(True, name + suffix)}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)


def download_stored(file: FieldFile, *, name: str) -> StreamingHttpResponse:
    """Under ASGI, Django's `FileResponse` would read the whole file into memory first."""

    async def blocks() -> AsyncIterator[bytes]:
        with await asyncio.to_thread(file.open) as opened:
            while block := await asyncio.to_thread(opened.read, BLOCK_BYTES):
                yield block

    headers = {"Content-Disposition": content_disposition_header(True, name), "Content-Length": file.size}
    release_database()
    return StreamingHttpResponse(blocks(), "application/octet-stream", headers=headers)
