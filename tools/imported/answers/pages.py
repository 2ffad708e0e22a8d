"""Tells whether an untyped answer is one page of a longer list, and which arguments lead to the other pages.

No address in an answer is ever opened. A link only suggests values for the tool's own arguments.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, urlsplit

from common.translation.messages import Message
from tools.imported.definitions import Definition, Parameter, Place, snake_case
from tools.plugin import Recalled, Result
from tools.plugin.pages import NO_LATER_PAGE, Page

MORE = Message("There are more. Ask for the next page.")
# The usual names of arguments.
_NUMBERS = ("page", "page_number", "page_no", "page_num", "page_index")
_OFFSETS = ("offset", "skip", "start_at")
_CURSORS = ("cursor", "page_token", "next_token", "start_cursor", "next_page_token", "skiptoken", "continuation_token")
_SIZES = ("per_page", "page_size", "limit", "size", "max_results", "top")
# The usual names in answers.
_SECTIONS = ("meta", "metadata", "response_metadata", "pagination", "paging", "page", "page_info", "links", "data")
_NEXT_LINKS = ("next", "next_url", "next_link", "next_page", "next_page_url", "odata_next_link")
_NEXT_CURSORS = ("next_cursor", "next_page_token", "next_token", "continuation_token", "page_token")
_HAS_MORE = ("has_more", "more", "has_next", "has_next_page")
_TOTALS = ("total_count", "total_elements", "total_results", "total_items", "odata_count", "total", "count")


@dataclass(frozen=True)
class Headers:
    """What an HTTP answer says about pages outside its body."""

    links: Mapping[str, str] = field(default_factory=dict)  # By relation.
    total: str = ""


class Listing:
    def __init__(self, data: dict[str, Any], definition: Definition, values: dict[str, Any], headers: Headers) -> None:
        self.data, self.values, self.headers = data, values, headers
        self.parameters = [one for one in definition.parameters if one.place in (Place.QUERY, Place.FIELD)]
        self.number, self.offset, self.cursor = map(self._parameter, (_NUMBERS, _OFFSETS, _CURSORS))
        found = Recalled("", data)
        self.count = len(found.rows)
        # A single record may have a list, and fields of its own called next or total.
        self.hints = _hints_in(data) if found.path_to_rows and "id" not in data else {}
        if headers.total.isdecimal() and len(headers.total) < 20:
            self.hints["total_count"] = int(headers.total)

    def result(self) -> Result[Any] | None:
        """None if nothing suggests other pages."""
        first = self._first()
        if not self._has_more():
            return Page[Any](self.data, next_actions=(NO_LATER_PAGE,), first=first) if self._is_later() else None
        if following := self._following():
            return Page[Any](self.data, next_actions=(MORE,), first=first, following=following)
        return Result[Any](self.data, next_actions=(MORE,), truncated=True)

    def _parameter(self, names: tuple[str, ...]) -> Parameter | None:
        return next((one for one in self.parameters if snake_case(one.sent_as) in names), None)

    def _hint(self, names: tuple[str, ...], kind: type) -> Any:
        return next((self.hints[name] for name in names if type(self.hints.get(name)) is kind), None)

    def _given(self, parameter: Parameter | None) -> int | None:
        text = str(self.values.get(parameter.name, parameter.shape.get("default"))) if parameter else ""
        return int(text) if text.isdecimal() and len(text) < 20 else None

    def _next_link(self) -> str:
        in_body = (link for name in _NEXT_LINKS if isinstance(link := self.hints.get(name), str))
        return self.headers.links.get("next") or next((link for link in in_body if "?" in link), "")

    def _has_more(self) -> bool:
        if "next" in self.headers.links:
            return True
        if (said := self._hint(_HAS_MORE, bool)) is not None:
            return bool(said)
        if self._next_link() or self._hint(_NEXT_CURSORS, str) or self._hint(("next_page",), int):
            return True
        if not (self.count and (self.number or self.offset)) or self.headers.links:
            return False
        if (total := self._hint(_TOTALS, int)) is None:
            return bool(self.count == (self._hint(_SIZES, int) or self._given(self._parameter(_SIZES))))
        if self.offset:
            return bool((self._given(self.offset) or 0) + self.count < total)
        # A short page need not be the last, since a system may give fewer rows than were asked for.
        return bool(self.count < total and not self._is_last_number())

    def _is_last_number(self) -> bool:
        """Pages may be counted from 0 or from 1, so only a number that is the last either way will do."""
        pages = self._hint(("total_pages", "page_count", "last_page"), int)
        return pages is not None and (self._given(self.number) or 0) >= pages

    def _is_later(self) -> bool:
        total = self._hint(_TOTALS, int)
        return bool(
            {"prev", "previous"} & self.headers.links.keys()
            or (self._given(self.number) or 0) > (0 if total and total > self.count else 1)
            or self._given(self.offset)
            or (self.cursor and self.values.get(self.cursor.name))
        )

    def _first(self) -> dict[str, Any] | None:
        """Left out, each of these arguments gives the first page, wherever the system starts to count."""
        changes: dict[str, Any] = {}
        for parameter, usual in ((self.number, 1), (self.offset, 0), (self.cursor, "")):
            if parameter and parameter.name in self.values:
                start = parameter.shape.get("minimum", usual) if parameter.required else None
                if str(self.values[parameter.name]) not in (str(start), "0"):
                    changes[parameter.name] = start
        return changes if changes or self._is_later() else None

    def _following(self) -> dict[str, Any]:
        if link := self._next_link():
            query = parse_qs(urlsplit(link).query)
            named = ((one, query.get(one.sent_as, ())) for one in self.parameters if one.shape.get("type") != "array")
            return {one.name: found[0] for one, found in named if found and found[0] != str(self.values.get(one.name))}
        if self.cursor and (cursor := self._hint(_NEXT_CURSORS, str)):
            return {self.cursor.name: cursor}
        if self.offset:
            return {self.offset.name: (self._given(self.offset) or 0) + self.count}
        if self.number:  # If no number was given, page 1 is either the next or the same again, which is passed over.
            return {self.number.name: self._hint(("next_page",), int) or (self._given(self.number) or 0) + 1}
        return {}


def _hints_in(data: dict[str, Any]) -> dict[str, Any]:
    hints: dict[str, Any] = {}
    for key, value in data.items():
        if isinstance(value, dict) and snake_case(key) in _SECTIONS:
            hints = _hints_in(value) | hints
        else:
            hints[snake_case(key)] = value.get("href") if isinstance(value, dict) else value
    return hints
