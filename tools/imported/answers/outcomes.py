"""Reads whether a write worked from its answer, since many systems report a failure under a status of success."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from tools.imported.answers.parsing import parsed

Outcome = Literal["done", "partly done", "failed"]
MAX_DEPTH = 3
_FLAGS = {"success", "successful", "succeeded", "issuccess", "ok"}
_ERRORS = {"error", "errors", "errcode", "errorcode", "failed", "failures", "failedcount", "errorcount"}
_COUNTS = {"created", "updated", "deleted", "accepted", "sent", "succeeded", "successcount"}
_STATES = {"status", "result", "outcome", "code", "statuscode"}
_FAILED = {"error", "fail", "failed", "failure", "declined"}
_PARTIAL = {"partial", "partialsuccess", "partialfailure"}
_WRAPPERS = {"data", "result", "results", "response", "responses", "items"}


def outcome_of_write(parts: list[Any], sent: Mapping[str, Any], *, is_multi_status: bool = False) -> Outcome:
    answer = [parsed(part) if isinstance(part, str) else part for part in parts]
    signs = set(_signs(answer, {_plain(name): value for name, value in sent.items()}, MAX_DEPTH))
    if False in signs:
        return "partly done" if True in signs else "failed"
    return "partly done" if is_multi_status and not signs else "done"


def _signs(value: Any, sent: dict[str, Any], depth: int) -> Iterator[bool]:
    """True for each sign that something was done, and False for each that something was not."""
    if isinstance(value, list):
        for item in value:
            yield from _signs(item, sent, depth)
    if not (isinstance(value, dict) and depth):
        return
    fields = {_plain(name): item for name, item in value.items()}
    has_id = fields.get("id") not in (None, "", 0)
    # The record that was asked for by its id has a status and errors of its own, which say nothing of this write.
    is_the_record = has_id and str(fields["id"]) in map(str, sent.values())
    if has_id and not is_the_record:
        yield True
    for name, item in fields.items():
        if name in sent and sent[name] == item:
            continue
        if name in _FLAGS and str(item).lower() in ("true", "false", "1", "0"):
            yield str(item).lower() in ("true", "1")
        elif not is_the_record:
            yield from _signs_in_field(name, item, has_id=has_id)
            if name in _WRAPPERS:
                yield from _signs(item, sent, depth - 1)


def _signs_in_field(name: str, value: Any, *, has_id: bool) -> Iterator[bool]:
    word = _plain(str(value)) if isinstance(value, str | int) else ""
    if name in _ERRORS and value and word not in ("0", "200", "ok", "none", "false", "success"):
        yield False
    elif name in _COUNTS and value and isinstance(value, int | list):
        yield True
    elif name in _STATES and word in _FAILED:
        yield False
    elif name in _STATES and word in _PARTIAL:
        yield from (True, False)
    elif name in _STATES and re.fullmatch(r"[245]\d\d", word) and not (name == "code" and has_id):
        yield word.startswith("2")


def _plain(name: str) -> str:
    return re.sub("[ _-]", "", name.lower())
