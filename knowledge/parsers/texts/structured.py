"""JSON and XML: each record with the names of its fields, under the path that leads to it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lxml import etree

from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.formatting import compose
from knowledge.parsers.formatting.strings import decode, one_line
from knowledge.parsers.limits import MAX_STRUCTURED_BYTES, MB

_NAMING_FIELDS = ("name", "title", "id")
_MAX_DEPTH = 100


def read(data: bytes) -> Parsed:
    text = source_of(data)
    content = _from_xml(text) if text.startswith("<") else _from_json(text)
    return Parsed("", list(_blocks(content, ())))


def source_of(data: bytes) -> str:
    if len(data) > MAX_STRUCTURED_BYTES:
        raise Unreadable("The file is too large: JSON and XML may have {size} MB.", size=MAX_STRUCTURED_BYTES // MB)
    return decode(data).strip()


def _from_json(text: str) -> Any:
    """Several values may follow each other, as in JSON Lines. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    values, position = [], 0
    while position < len(text):
        if text[position].isspace():
            position += 1
            continue
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Unreadable(
                "The file is not valid JSON: it breaks off or is wrong in line {line}.", line=error.lineno
            ) from None
        values.append(value)
    return values[0] if len(values) == 1 else values


def xml_root(text: str) -> etree._Element:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise RecursionError from error
        raise Unreadable(
            "The file is not valid XML: it breaks off or is wrong in line {line}.", line=error.lineno
        ) from None


def _from_xml(text: str) -> Any:
    root = xml_root(text)
    return {_local(root.tag): _element(root)}


def _element(element: etree._Element) -> Any:
    fields: dict[str, list[Any]] = defaultdict(list)
    for name, value in element.items():
        fields[_local(name)].append(value)
    # An element with text of its own is prose, and its children only mark words in it.
    if any((text or "").strip() for text in (element.text, *(child.tail for child in element))):
        attributes = ", ".join(f"{name}: {values[0]}" for name, values in fields.items())
        prose = one_line(" ".join(element.itertext()))
        return f"{prose} ({attributes})" if attributes else prose
    for child in element:
        fields[_local(child.tag)].append(_element(child))
    return {name: values if len(values) > 1 else values[0] for name, values in fields.items()} or ""


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _blocks(value: Any, path: tuple[str, ...], depth: int = 0) -> Iterator[Block]:
    if depth > _MAX_DEPTH:
        raise RecursionError
    if _is_plain(value):
        yield from _under(path, [Block("text", _written(value))])
    elif isinstance(value, dict):
        lines = [f"{name}: {_written(field)}" for name, field in value.items() if _is_plain(field)]
        yield from _under(path, [Block("text", "\n".join(lines))] if lines else [])
        for name, field in value.items():
            if not _is_plain(field):
                yield from _blocks(field, (*path, name), depth + 1)
    elif rows := _as_rows(value):
        yield from _under(path, compose.table(rows))
    else:
        for number, item in enumerate(value, 1):
            yield from _blocks(item, (*path, _name_of(item) or str(number)), depth + 1)


def _under(path: tuple[str, ...], blocks: list[Block]) -> list[Block]:
    return [Block("heading", " / ".join(path), 2), *blocks] if path and blocks else blocks


def _as_rows(records: list[Any]) -> list[list[str]]:
    """Only flat records that share most of their fields make a table."""
    if not all(isinstance(record, dict) and all(map(_is_plain, record.values())) for record in records):
        return []
    names = list(dict.fromkeys(name for record in records for name in record))
    if len(names) * len(records) > 2 * sum(map(len, records)):
        return []
    return [names, *([_written(record.get(name, "")) for name in names] for record in records)]


def _name_of(record: Any) -> str:
    names = (record.get(field) for field in _NAMING_FIELDS) if isinstance(record, dict) else ()
    return next((name for name in names if isinstance(name, str) and 0 < len(name) <= 100), "")


def _is_plain(value: Any) -> bool:
    if isinstance(value, list):
        return not any(isinstance(item, dict | list) for item in value)
    return not isinstance(value, dict)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    return value if isinstance(value, str) else json.dumps(value)
