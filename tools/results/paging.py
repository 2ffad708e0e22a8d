"""Fetches all pages of a list of which a call gave only one.

Each page passes the gateway's stages with the person's present rights, and enters the audit trail.
"""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from pydantic_core import to_json

from audit.chain import record
from tools.gateway import pipeline, stages
from tools.gateway.constraints import Constraints
from tools.gateway.states import CallFailed, Denied, FilteredCall, ProposedCall, ValidatedCall, stage
from tools.models import Call
from tools.plugin import Recalled, ToolError
from tools.plugin.pages import Page

MAX_PAGES, MAX_SECONDS, MAX_BYTES = 400, 60, 50 * 2**20


class _OutOfReach(Exception):
    """A page was refused, or the system's pages lead nowhere."""


def all_pages(source: Call, stored: Recalled, constraints: Constraints) -> Recalled:
    """The list as it is now, from its first page. It stays partial at a limit, or if a page cannot be had."""
    deadline, room = time.monotonic() + MAX_SECONDS, MAX_BYTES
    contents: list[dict[str, Any]] = []
    personal, grants = set(stored.personal), stored.origin.grants
    try:
        for number, page in enumerate(_pages(source, constraints), 1):
            contents.append(page.envelope["data"] or {})
            personal |= page.personal
            grants |= page.call.grants
            has_more = _has_more(page)
            room -= len(to_json(contents[-1]))
            if number == MAX_PAGES or room < 0 or time.monotonic() > deadline:
                break
    except _OutOfReach:
        return stored
    origin = replace(stored.origin, grants=grants)
    whole = replace(stored, data=_joined(contents), personal=frozenset(personal), origin=origin)
    return replace(whole, is_partial=has_more, is_fetched_anew=True)


def _pages(source: Call, constraints: Constraints) -> Iterator[FilteredCall]:
    page = _fetch(source, source.arguments, {}, constraints)
    if isinstance(page.result, Page) and page.result.first is not None:
        page = _fetch(source, source.arguments, page.result.first, constraints)
    if isinstance(page.result, Page) and page.result.first is not None:
        raise _OutOfReach
    yield page
    has_repeated = False
    while isinstance(page.result, Page) and page.result.following is not None:
        earlier, page = page, _fetch(source, page.call.arguments, page.result.following, constraints)
        if not _rows_in(page) or _rows_in(page) != _rows_in(earlier):
            yield page
        elif has_repeated or not _has_more(page):  # The system takes no notice of which page is asked for.
            raise _OutOfReach
        else:  # One repeat is normal, since leaving out the page number often gives page 1.
            has_repeated = True


def _rows_in(page: FilteredCall) -> list[dict[str, Any]]:
    return Recalled(page.call.tool, page.envelope["data"] or {}).rows


def _has_more(page: FilteredCall) -> bool:
    return page.result.following is not None if isinstance(page.result, Page) else page.result.truncated


def _fetch(
    source: Call, before: Mapping[str, Any], changes: Mapping[str, Any], constraints: Constraints
) -> FilteredCall:
    """The source's call again, with some arguments changed. One that is set to None is left out."""
    arguments = {name: value for name, value in {**before, **changes}.items() if value is not None}
    call = Call(user=source.user, run=source.run, conversation=source.conversation, tool=source.tool)
    details = {"task": source.run, "tool": source.tool, "user": source.user.username, "page": changes}
    try:
        validated = pipeline.admit(ProposedCall(call, arguments, constraints))
        _require_same_read(validated, source)
        page = stages.filter_rows_and_fields(stages.execute(validated))
    except CallFailed as failure:
        action = "page.denied" if isinstance(failure.cause, Denied) else "page.fetch"
        record(action, f"call:{source.pk}", details | {"error": failure.error.code}, actor=source.user)
        raise _OutOfReach from failure
    record("page.fetch", f"call:{source.pk}", details, actor=source.user)
    return page


@stage
def _require_same_read(validated: ValidatedCall, source: Call) -> None:
    if (validated.tool.effect, validated.tool.version) != ("read", source.version):
        raise ToolError("conflict", "The tool has changed.", way_forward="Run it again.")


def _joined(pages: list[dict[str, Any]]) -> dict[str, Any]:
    """What every page repeats is kept once. A value that differs from page to page says nothing of the whole."""
    pages, whole = list(filter(None, pages)), {}
    for name in dict.fromkeys(name for page in pages for name in page):
        values = [page.get(name) for page in pages]
        if all(value == values[0] for value in values):
            whole[name] = values[0]
        elif lists := [value for value in values if isinstance(value, list)]:
            whole[name] = _rows_of(lists)
        elif objects := [value for value in values if isinstance(value, dict)]:
            whole[name] = _joined(objects)
    return whole


def _rows_of(pages: list[list[Any]]) -> list[Any]:
    """A record that is added meanwhile pushes the last row of one page onto the next, where it must not count again."""
    rows = list(pages[0])
    for earlier, page in pairwise(pages):
        seen = {to_json(row) for row in earlier if isinstance(row, dict) and "id" in row}
        rows += [row for row in page if to_json(row) not in seen]
    return rows
