"""The demo company's group chats: webhooks in Feishu's shape, and a page that shows what was posted."""

import secrets
from collections import deque
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from fastapi import FastAPI
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

KEY = settings.HOME.secret("demo-groups")
posts: deque[dict[str, str]] = deque(maxlen=500)
chat = FastAPI(openapi_url=None)


class Content(BaseModel):
    text: str


class Message(BaseModel):
    content: Content


def _is_key(key: str) -> bool:
    return secrets.compare_digest(key.encode(), KEY.encode())


@chat.post("/{key}/{group}")
def post(key: str, group: str, message: Message) -> dict[str, Any]:
    if not _is_key(key):
        return {"code": 19001, "msg": "unknown webhook"}
    posts.append({"group": group, "at": f"{datetime.now(UTC):%H:%M} UTC", "text": message.content.text})
    return {"code": 0, "msg": "success"}


@chat.get("/{key}/", response_class=PlainTextResponse)
def read(key: str) -> str:
    shown = (f"[{one['group']}, {one['at']}]\n{one['text']}" for one in posts if _is_key(key))
    return "\n\n".join(shown) or "Nothing has been posted since the demo started."


def attach_to(app: FastAPI) -> None:
    app.mount("/groups", chat)
