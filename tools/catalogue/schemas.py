"""JSON schemas in the plain form that every model server, and the chat's forms, can read."""

import re
from functools import lru_cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from tools.gateway.arguments.clearing import CLEARED_BY

LONGEST_SENT = 300
_LENGTHS = ("maxLength", "maxItems")
_SIMPLE_PATTERN = re.compile(r"\^(?!.*\(\?)[^\\]*\$")  # Anchored, with no escape and no special group.


class _Plain(GenerateJsonSchema):
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # An optional argument is simply left out.

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


@lru_cache(maxsize=4096)
def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    if given := getattr(model, "given_schema", None):
        return dict(given)
    schema = model.model_json_schema(schema_generator=_Plain)
    definitions = schema.pop("$defs", {})
    del schema["title"]

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        merged = {**target, **node}
        return {key: inlined(item) for key, item in merged.items() if key != "$ref" and item is not None}

    return dict(inlined(schema))


def for_model(schema: Any) -> Any:
    """Without the gateway's own keywords, and without bounds that llama.cpp cannot turn into a grammar."""
    if isinstance(schema, list):
        return [for_model(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    sent = {key: for_model(item) for key, item in schema.items() if _is_sent(key, item)}
    if None in schema.get(CLEARED_BY, ()) and sent.keys() & {"type", "enum", "anyOf"}:
        about = {key: sent.pop(key) for key in ("description", "default") if key in sent}
        return {"anyOf": [sent, {"type": "null"}]} | about
    return sent


def _is_sent(key: str, item: Any) -> bool:
    if key in _LENGTHS and isinstance(item, int):
        return item <= LONGEST_SENT
    if key == "pattern" and isinstance(item, str):
        return bool(_SIMPLE_PATTERN.fullmatch(item))
    return key not in ("x-aliases", "x-kind", CLEARED_BY)
