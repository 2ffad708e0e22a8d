"""The one shape of every result, and the words for each kind of failure."""

import json
import logging
from typing import Any

import httpx2
from pydantic import ValidationError

from tools.filtering import RightsFilter
from tools.plugin import Result, Tool, ToolError

logger = logging.getLogger(__name__)
Envelope = dict[str, Any]
MAX_RESULT_CHARACTERS = 12_000
_LATER = "Try again later, and tell an administrator if it goes on."


def success(tool: Tool, result: Result[Any], rights_filter: RightsFilter) -> Envelope:
    data = rights_filter.apply(result.data)
    # Judged after filtering, so that forbidden rows and missing ones give the same answer.
    is_empty = tool.effect == "read" and not result.evidence and not any((data or {}).values())
    return {
        "status": "empty" if is_empty else "ok",
        "data": data,
        "evidence": rights_filter.apply(result.evidence),
        "next_actions": [tool.if_empty] if is_empty else list(result.next_actions),
        "truncated": result.truncated and not is_empty,
    }


def failure(error: ToolError) -> Envelope:
    return {
        "status": "error",
        "data": None,
        "evidence": [],
        "next_actions": [error.way_forward],
        "truncated": False,
        "error": {"code": error.code, "message": str(error), "retryable": error.retryable},
    }


def trim(envelope: Envelope) -> Envelope:
    """Halves the largest list or text until the result fits."""
    cut = False
    while _size(envelope["data"]) + _size(envelope["evidence"]) > MAX_RESULT_CHARACTERS:
        holder, key = envelope, max(("data", "evidence"), key=lambda name: _size(envelope[name]))
        while (inner := _dominant_part(holder[key])) is not None:
            holder, key = holder[key], inner
        value = holder[key]
        keep = len(value) // 2
        holder[key] = dict(list(value.items())[:keep]) if isinstance(value, dict) else value[:keep]
        cut = True
    if cut:
        envelope["truncated"] = True
        envelope["next_actions"] = ["The result was too large and has been cut. Ask for less."]
    return envelope


def _dominant_part(value: Any) -> Any:
    """The key of the part to cut instead of the whole: an object's largest if it is sizeable, or a list's only item."""
    if isinstance(value, dict):
        key = max(value, key=lambda name: _size(value[name]))
        return key if _size(value[key]) > 200 and isinstance(value[key], str | list | dict) else None
    return 0 if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str | list | dict) else None


def _size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False))


def explain(error: Exception) -> ToolError:
    """Never repeats what the other system said, since that was not filtered for this person."""
    match error:
        case ToolError():
            return error
        case httpx2.HTTPStatusError() if error.response.status_code in (401, 403):
            way = "Ask an administrator to check the connection's credentials."
            return ToolError("permission", "The system refused WorkMate's credentials.", way_forward=way)
        case httpx2.HTTPStatusError() if error.response.status_code == 404:
            return not_found()
        case httpx2.HTTPStatusError():
            status = error.response.status_code
            message = f"The system answered {status} {httpx2.codes.get_reason_phrase(status)}."
            return ToolError("upstream", message, way_forward=_LATER, retryable=status >= 500 or status == 429)
        case httpx2.TimeoutException():
            return ToolError("timeout", "The system did not answer in time.", way_forward=_LATER, retryable=True)
        case httpx2.TransportError():
            return ToolError("upstream", "The system cannot be reached.", way_forward=_LATER, retryable=True)
        case ValidationError() | json.JSONDecodeError():
            way = "Tell an administrator that the system's format has changed."
            return ToolError("changed_format", "The system answered in an unexpected format.", way_forward=way)
    logger.error("A tool raised an unexpected error", exc_info=error)
    return ToolError("tool_error", "The tool failed unexpectedly.", way_forward="Tell an administrator.")


def not_found() -> ToolError:
    return ToolError("not_found", "There is no such record.", way_forward="Check the id, or search for it first.")


def changed_nothing(error: Exception) -> bool:
    """Whether a write that raised this is known not to have happened."""
    if isinstance(error, httpx2.HTTPStatusError):
        return error.response.is_client_error
    return isinstance(error, ToolError | httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.PoolTimeout)
