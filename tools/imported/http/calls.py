"""Calls one HTTP endpoint."""

import re
from typing import Any

import httpx2

from common.translation.messages import Message
from tools.gateway import envelopes
from tools.imported.answers.pages import Headers
from tools.imported.answers.refusals import raw_reason_in, with_reason
from tools.imported.definitions import Definition
from tools.imported.http.requests import request_for
from tools.plugin import Context, ToolError

MULTI_STATUS = Message("The system answered for each part on its own.")
_STATUSES_WITHOUT_A_REASON = (401, 404, 408, 410, 429)
_READABLE = re.compile(r"$|text/|.*(json|xml|yaml)\s*(;|$)")


def call(
    definition: Definition, values: dict[str, Any], context: Context, *, idempotent: bool
) -> tuple[list[Any], str, Headers]:
    """The answer's parts, a note about it, and what its headers say of other pages.

    Once the status shows success nothing here may raise, because a write has happened.
    """
    request = request_for(definition, values, context.link.token_header)
    headers = request.headers | {"Accept": "application/json, */*;q=0.5"}
    if idempotent:
        headers["Idempotency-Key"] = context.idempotency_key
    target = f"{request.path}?{request.query}".removesuffix("?")
    answer = context.http.request(definition.method, target, headers=headers, content=request.content)
    if answer.is_client_error and answer.status_code not in _STATUSES_WITHOUT_A_REASON:
        raise _refusal(answer, definition)
    answer.raise_for_status()
    links = {rel: link["url"] for link in answer.links.values() for rel in link.get("rel", "").lower().split()}
    return *_content_of(answer), Headers(links, answer.headers.get("X-Total-Count", ""))


def _content_of(answer: httpx2.Response) -> tuple[list[Any], str]:
    if answer.content and not _READABLE.match(answer.headers.get("Content-Type", "").lower()):
        return [], Message(
            "The system answered with a file of {size:,} bytes, which cannot be shown.", size=len(answer.content)
        )
    if answer.status_code == 202:
        return [answer.text], Message("The system accepted this, but may not have finished it. Say so.")
    if answer.status_code == 207:
        return [answer.text], MULTI_STATUS
    return [answer.text], ""


def _refusal(answer: httpx2.Response, definition: Definition) -> ToolError:
    if answer.status_code in (400, 422):
        message = Message("The system did not accept the arguments.")
        error = ToolError.argument(with_reason(message, answer.text, definition))
    else:
        error = envelopes.explain_status(answer.status_code)
    error.reason = raw_reason_in(answer.text, definition)
    return error


def destination(definition: Definition, values: dict[str, Any], context: Context) -> str:
    path = request_for(definition, values, context.link.token_header).path
    url = context.http.build_request(definition.method, path).url
    return f"{definition.method} {url.copy_with(userinfo=b'', query=None)}"
