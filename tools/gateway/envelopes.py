"""The one shape of every result, and the words for each kind of failure."""

import json
import logging
import socket
from collections.abc import Callable
from typing import Any

import httpx2
from pydantic import ValidationError

from common.text import storable
from common.translation.messages import Message, rewritten
from permissions.directory.names import start_of
from permissions.network.client import MAX_ANSWER_MEGABYTES, AnswerTooLarge, OtherHost, PrivateAddress
from tools.gateway.filtering import RightsFilter
from tools.plugin import OutcomeUnknown, Result, Tool, ToolError
from tools.plugin.pages import Page

logger = logging.getLogger(__name__)
Envelope = dict[str, Any]
MAX_ERROR_CHARACTERS = 3000
REPORTED_FAILURE = "reported_failure"
CHECK_FIRST = Message("Check in the system itself before asking for it again.")


def success(tool: Tool, result: Result[Any], rights_filter: RightsFilter) -> Envelope:
    data = rights_filter.apply(result.data, tool.marks)
    # Judged after filtering, so that forbidden rows and missing ones give the same answer.
    is_empty = tool.effect == "read" and not (result.evidence or result.files) and _is_empty(data)
    envelope = {
        "status": "empty" if is_empty else "ok",
        "data": data,
        "evidence": rights_filter.apply(result.evidence),
        "next_actions": [tool.if_empty] if is_empty else list(result.next_actions),
        "truncated": result.truncated and not is_empty,
    }
    if envelope["truncated"]:  # Trimming sets `truncated` too, but then the whole is kept.
        envelope["partial"] = "page" if isinstance(result, Page) else "limit"
    return _with_outcome(envelope, result) if tool.effect == "write" else envelope


def without_data(result: Result[Any]) -> Envelope:
    """For a write whose answer cannot be kept."""
    return _with_outcome({"status": "ok", "data": None, "evidence": [], "next_actions": [], "truncated": False}, result)


def _with_outcome(envelope: Envelope, result: Result[Any]) -> Envelope:
    if result.failure:
        error = ToolError(REPORTED_FAILURE, storable(result.failure), way_forward=CHECK_FIRST)
        return failure(error) | {"data": envelope["data"]}
    if result.not_done:
        return envelope | {"status": "partly-done", "not_done": list(map(storable, result.not_done))}
    return envelope


def _is_empty(data: dict[str, Any] | None) -> bool:
    return all(value in (None, "", [], {}) for value in (data or {}).values())


def failure(error: ToolError, cut: Callable[[str, int], str] = start_of) -> Envelope:
    """A long message is shortened here, by a `cut` that splits no personal value."""
    message = rewritten(str(error), lambda text: cut(text, MAX_ERROR_CHARACTERS))
    return {
        "status": "error",
        "data": None,
        "evidence": [],
        "next_actions": [error.way_forward],
        "truncated": False,
        "error": {"code": error.code, "message": message, "retryable": error.retryable},
    }


def explain(error: Exception) -> ToolError:
    """Never repeats what the other system said, since that was not filtered for this person."""
    match error:
        case ToolError():
            return error
        case OutcomeUnknown():
            return ToolError("upstream", str(error), way_forward=CHECK_FIRST, reason=error.reason)
        case httpx2.HTTPStatusError():
            return explain_status(error.response.status_code)
        case httpx2.TimeoutException() | TimeoutError():
            return ToolError.timeout()
        case httpx2.TransportError() | ConnectionError() | socket.gaierror():
            return ToolError.upstream("The system cannot be reached.", retryable=True)
        case PrivateAddress():
            message = Message(
                "This leads to a private or link-local address, and web tools reach only the public internet."
            )
            return ToolError("private_address", message, way_forward="An administrator can connect internal systems.")
        case OtherHost():
            return ToolError.permission("This leads to a host other than the connection's.", "Tell an administrator.")
        case AnswerTooLarge():
            message = Message("The system's answer is larger than {size} MB.", size=MAX_ANSWER_MEGABYTES)
            return ToolError("upstream", message, way_forward="Ask for less.")
        case ValidationError() | json.JSONDecodeError() | UnicodeDecodeError() | httpx2.DecodingError():
            return ToolError.changed_format()
    logger.error("A tool raised an unexpected error", exc_info=error)
    return ToolError("tool_error", "The tool failed unexpectedly.", way_forward="Tell an administrator.")


def explain_status(status: int) -> ToolError:
    def answered(meaning: str) -> Message:
        named = f"{status} {httpx2.codes.get_reason_phrase(status)}".strip()
        return Message("The system answered {status}: {why}.", status=named, why=meaning)

    if status == 401:
        way = Message(
            "If it is your own account, connect it again under Connected accounts. If not, tell an administrator."
        )
        return ToolError.permission("The system refused the credentials.", way)
    if status == 403:
        return ToolError.permission("The system does not let this account do that.")
    if status in (404, 410):
        return ToolError.not_found()
    if status in (400, 413, 422):
        return ToolError.argument(answered(Message("it did not accept the arguments")))
    if status in (409, 412):
        way = Message("Read the record again, and see whether this is still needed.")
        message = answered(Message("the record has changed, or does not allow this now"))
        return ToolError("conflict", message, way_forward=way)
    if status in (408, 504):
        return ToolError.timeout()
    if status < 400:
        way = Message("Ask an administrator to check the connection's address.")
        message = answered(Message("it has moved, and redirects are not followed"))
        return ToolError("upstream", message, way_forward=way)
    if status == 429:
        return ToolError.upstream(answered(Message("it is busy")), retryable=True)
    if status >= 500:
        return ToolError.upstream(answered(Message("it has a fault")), retryable=True)
    return ToolError.upstream(answered(Message("it refused the request")))


def changed_nothing(error: Exception) -> bool:
    """Whether a write that raised this is known not to have happened."""
    if isinstance(error, httpx2.HTTPStatusError):
        return error.response.is_client_error
    never_sent = httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.PoolTimeout | ConnectionRefusedError | OtherHost
    return isinstance(error, ToolError | never_sent)
