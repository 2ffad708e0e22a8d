"""Refuses an oversized request before Django spools all of it to disk."""

import json
from typing import Any

from knowledge.parsers import MAX_BYTES
from workmate.web.headers import HEADERS

MEGABYTE = 2**20
MAX_UPLOAD = MAX_BYTES + MEGABYTE  # The file and the form around it.


class BodyLimit:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/")
        if b"transfer-encoding" in headers:
            await _refuse(send, 411, "Send the request with a Content-Length.")
        elif int(headers.get(b"content-length", 0)) > (MAX_UPLOAD if is_upload else MEGABYTE):
            await _refuse(send, 413, f"The request is larger than {MAX_BYTES // MEGABYTE if is_upload else 1} MB.")
        else:
            await self.application(scope, receive, send)


async def _refuse(send: Any, status: int, detail: str) -> None:
    named = HEADERS | {"Content-Type": "application/json"}
    headers = [(name.lower().encode(), value.encode()) for name, value in named.items()]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})
