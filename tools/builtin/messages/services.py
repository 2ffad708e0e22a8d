"""How each chat service's group webhook wants a plain-text message, and how it says no."""

import base64
import hmac
import html
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, Field

ServiceName = Literal["Feishu", "DingTalk", "WeCom", "Slack", "Teams"]
Body = dict[str, Any]


@dataclass(frozen=True)
class Service:
    body: Callable[[str], Body]
    max_bytes: int
    per_minute: int
    limit_is_on_text: bool = False
    signed_body: Callable[[str], Body] = lambda secret: {}
    signed_query: Callable[[str], dict[str, str]] = lambda secret: {}
    answers_with_code: bool = False  # Its refusals come with HTTP 200.


class Answer(BaseModel):
    code: int = Field(validation_alias=AliasChoices("code", "errcode"))


BUSY_CODES = {11232, 130101, 410100, 45009}
SETUP_CODES = {19001, 19021, 19022, 19024, 300001, 300005, 310000, 93000}


def _without_tags(text: str) -> str:
    """These services read `<at ...>` and `<a ...>` even in plain text, and have no escape for them."""
    return re.sub(r"<(?=[A-Za-z@/])", "<\u200b", text)


def _signature(key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _feishu_signature(secret: str) -> Body:
    now = str(int(time.time()))
    return {"timestamp": now, "sign": _signature(f"{now}\n{secret}", "")}


def _dingtalk_signature(secret: str) -> dict[str, str]:
    now = str(int(time.time() * 1000))
    return {"timestamp": now, "sign": _signature(secret, f"{now}\n{secret}")}


def _teams(text: str) -> Body:
    # Unlike a TextBlock, a TextRun reads no Markdown.
    lines = [
        {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": one or " "}]} for one in text.split("\n")
    ]
    card = {"type": "AdaptiveCard", "version": "1.2", "body": lines}
    return {
        "type": "message",
        "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}],
    }


SERVICES: dict[ServiceName, Service] = {
    "Feishu": Service(
        lambda text: {"msg_type": "text", "content": {"text": _without_tags(text)}},
        max_bytes=19_900,
        per_minute=100,
        signed_body=_feishu_signature,
        answers_with_code=True,
    ),
    "DingTalk": Service(
        lambda text: {"msgtype": "text", "text": {"content": text}},
        max_bytes=20_000,
        per_minute=20,
        signed_query=_dingtalk_signature,
        answers_with_code=True,
    ),
    "WeCom": Service(
        lambda text: {"msgtype": "text", "text": {"content": _without_tags(text)}},
        max_bytes=2048,
        per_minute=20,
        limit_is_on_text=True,
        answers_with_code=True,
    ),
    "Slack": Service(
        lambda text: {"text": html.escape(text, quote=False), "mrkdwn": False, "unfurl_links": False},
        max_bytes=40_000,
        per_minute=60,
    ),
    "Teams": Service(_teams, max_bytes=28_000, per_minute=60),
}
