"""Reads an OpenAPI document's bytes, as JSON or YAML."""

import json
import re
from typing import Any

import yaml
from pydantic_core import from_json

from tools.imported.definitions import Schema, Unsupported

MAX_MEGABYTES = 20
MAX_NESTING = 100
MAX_UNFOLDED_CHARACTERS = 2 * MAX_MEGABYTES * 2**20
_VALUE_CHARACTERS = 10


class _Loader(yaml.CSafeLoader):
    """OpenAPI uses YAML 1.2, where `no`, `on`, `12:30` and dates are text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


for _tag, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)(\.[0-9]*)?([eE][-+]?[0-9]+)?",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def read_document(content: bytes) -> Schema:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise Unsupported("The document is larger than {size} MB.", size=MAX_MEGABYTES)
    try:
        text = content.decode("utf-8-sig")
        if not text.lstrip().startswith("{"):
            _refuse_runaway(text)
            text = json.dumps(yaml.load(text, _Loader), default=str)
        document = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError, RecursionError, yaml.YAMLError):
        raise Unsupported("This is neither JSON nor YAML in UTF-8.") from None
    version = document.get("openapi", document.get("swagger")) if isinstance(document, dict) else None
    if not re.match(r"2\.0$|3\.[01]\b", str(version)) or not isinstance(document.get("paths"), dict):
        raise Unsupported("This is not an OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0 document with paths.")
    return dict(document)


def _refuse_runaway(text: str) -> None:
    """Measures before loading: anchors can multiply a small file, and deep nesting overflows the C loader's stack."""
    size = 0
    sizes: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = _VALUE_CHARACTERS + len(event.value)
            size += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, size))
            size += _VALUE_CHARACTERS
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = unclosed.pop()
            sizes[anchor] = size - start
        if size > MAX_UNFOLDED_CHARACTERS or len(unclosed) > MAX_NESTING:
            raise Unsupported("The document is nested too deeply, or its anchors unfold into too much.")
