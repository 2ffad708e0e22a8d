"""Turns arguments into one HTTP request, in which each value stays text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

from common.translation.messages import Message
from tools.imported.definitions import FORM, PLACEHOLDER, Definition, Parameter, Place, is_reserved
from tools.plugin import ToolError

MAX_ADDRESS_CHARACTERS = 8000
_SEPARATORS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}


@dataclass(frozen=True)
class Request:
    path: str
    query: str
    headers: dict[str, str]
    content: bytes | None


def request_for(definition: Definition, values: dict[str, Any], token_header: str) -> Request:
    def given(place: Place) -> list[tuple[Parameter, Any]]:
        return [(one, values[one.name]) for one in definition.parameters if one.place == place and one.name in values]

    in_path = {one.sent_as: _in_path(one, value) for one, value in given(Place.PATH)}
    path = PLACEHOLDER.sub(lambda name: in_path[name[1]], definition.path)
    if {".", ".."} & set(path.split("/")):
        raise ToolError.argument("A part of the path cannot be just dots.")
    query = _encoded(given(Place.QUERY), Place.QUERY)
    if len(path) + len(query) > MAX_ADDRESS_CHARACTERS:
        raise ToolError.argument(
            "The arguments make an address of more than {count:,} characters.", count=MAX_ADDRESS_CHARACTERS
        )
    headers = {one.sent_as: _in_header(one, value, token_header) for one, value in given(Place.HEADER)}

    has_fields = any(one.place == Place.FIELD for one in definition.parameters)
    if definition.method == "PATCH" and has_fields and not (query or definition.fields_of(values)):
        way = Message(
            "Give a field to change. Null clears only a field that takes it, and an empty text clears a text."
        )
        raise ToolError.argument("This would change nothing, so it was not sent.", way)

    content = None
    if definition.media_type == FORM:
        content = _encoded(given(Place.FIELD), Place.FIELD).encode()
    elif whole := given(Place.BODY):
        content = json.dumps(whole[0][1]).encode()
    elif definition.media_type and all(one.place != Place.BODY for one in definition.parameters):
        content = json.dumps(definition.fields_of(values)).encode()
    return Request(path, query, headers | ({} if content is None else {"Content-Type": definition.media_type}), content)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _joined(one: Parameter, value: Any, separator: str = "") -> str:
    if one.style == "json" or not isinstance(value, list | dict):
        return _text(value)
    separator = separator or _SEPARATORS.get(one.style, ",")
    if isinstance(value, list):
        items = list(map(_text, value))
    elif one.explode:
        items = [f"{key}={_text(item)}" for key, item in value.items()]
    else:
        items = [_text(part) for pair in value.items() for part in pair]
    if any(separator in item for item in items):
        raise ToolError.argument(
            "{name}: an item cannot hold “{separator}”, which separates them.", name=one.name, separator=separator
        )
    return separator.join(items)


def _in_path(one: Parameter, value: Any) -> str:
    if one.style == "matrix":
        text = "".join(f";{quote(name, safe='')}={quote(item, safe=',')}" for name, item in _pairs(one, value))
    elif one.style == "label":
        text = "." + quote(_joined(one, value, "." if one.explode else ","), safe=",")
    else:
        text = quote(_joined(one, value), safe=",=")
    # Many servers decode an escaped slash before they route, so escaping is not enough.
    if not text or re.search("%2F|%5C|%[01]", text):
        raise ToolError.argument(
            "{name} goes into the path, so it cannot be empty or hold a slash or line break.", name=one.name
        )
    return text


def _in_header(one: Parameter, value: Any, token_header: str) -> str:
    if one.sent_as.lower() == token_header.lower():
        raise ToolError.argument("{name} cannot be given, since the connection signs in with it.", name=one.name)
    text = _joined(one, value).strip(" ")
    if not (text.isascii() and text.isprintable()):
        raise ToolError.argument("{name} goes into a header, so it must be one line of ASCII text.", name=one.name)
    return text


def _encoded(given: list[tuple[Parameter, Any]], place: Place) -> str:
    pairs = [pair for one, value in given for pair in _pairs(one, "" if value is None else value)]
    if any(is_reserved(name, place) for name, _ in pairs):
        raise ToolError.argument("An argument cannot set a credential.")
    return urlencode(pairs, quote_via=quote)


def _pairs(one: Parameter, value: Any) -> Iterator[tuple[str, str]]:
    is_spread = one.explode and one.style != "json"
    if one.style == "deepObject":
        yield from _deep_pairs(one.sent_as, value)
    elif is_spread and isinstance(value, list):
        yield from ((one.sent_as, _text(item)) for item in value)
    elif is_spread and isinstance(value, dict) and one.shape.get("type") == "object":
        yield from ((key, _text(item)) for key, item in value.items())
    else:
        yield one.sent_as, _joined(one, value)


def _deep_pairs(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _deep_pairs(f"{name}[{key}]", item)
    else:
        yield name, "" if value is None else _text(value)
