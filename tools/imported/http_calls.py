"""Calls one HTTP endpoint."""

import re
from typing import Any

import httpx2

from tools import envelopes
from tools.imported.definitions import Definition
from tools.imported.http_requests import request_for
from tools.imported.refusals import reason_in, words_in
from tools.plugin import Context, ToolError
from tools.plugin.pages import NO_LATER_PAGE

MORE = "There are more. Ask for the next page."
MULTI_STATUS = "The system answered for each part on its own."
PARTIAL = (MORE, NO_LATER_PAGE)
_SAY_NO_MORE = (401, 404, 408, 410, 429)
_READABLE = re.compile(r"$|text/|.*(json|xml|yaml)\s*(;|$)")


def call(
    definition: Definition, values: dict[str, Any], context: Context, *, idempotent: bool
) -> tuple[list[Any], str]:
    """The answer's parts, and a note about it. Past the status, nothing here may raise: a write has happened."""
    request = request_for(definition, values, context.link.token_header)
    headers = request.headers | {"Accept": "application/json, */*;q=0.5"}
    if idempotent:
        headers["Idempotency-Key"] = context.idempotency_key
    target = f"{request.path}?{request.query}".removesuffix("?")
    answer = context.http.request(definition.method, target, headers=headers, content=request.content)
    if answer.is_client_error and answer.status_code not in _SAY_NO_MORE:
        raise _refusal(answer, definition)
    answer.raise_for_status()
    if answer.content and not _READABLE.match(answer.headers.get("Content-Type", "").lower()):
        return [], f"The system answered with a file of {len(answer.content):,} bytes, which cannot be shown."
    if answer.status_code == 202:
        return [answer.text], "The system accepted this, but may not have finished it. Say so."
    if answer.status_code == 207:
        return [answer.text], MULTI_STATUS
    relations = {one for link in answer.links.values() for one in link.get("rel", "").lower().split()}
    return [answer.text], MORE if "next" in relations else NO_LATER_PAGE if relations & {"prev", "previous"} else ""


def _refusal(answer: httpx2.Response, definition: Definition) -> ToolError:
    if answer.status_code in (400, 422):
        error = ToolError.argument(f"The system did not accept the arguments.{reason_in(answer.text, definition)}")
    else:
        error = envelopes.explain_status(answer.status_code)
    error.reason = words_in(answer.text, definition)
    return error


def destination(definition: Definition, values: dict[str, Any], context: Context) -> str:
    path = request_for(definition, values, context.link.token_header).path
    url = context.http.build_request(definition.method, path).url
    return f"{definition.method} {url.copy_with(userinfo=b'', query=None)}"
