"""Rewrites other people's JSON schemas into small ones, with no references, that every model server can read."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from tools.imported.definitions import Parameter, Place, Schema, Unsupported, one_line
from tools.imported.schemas.keywords import all_of, any_of, kind_of, own_keywords, without_read_only

MAX_OPERATION_CHARACTERS = 30_000
MAX_DOCUMENT_CHARACTERS = 30_000_000
DEPTHS = (6, 3, 2, 1)  # What lies deeper is passed on unchecked.
_PART_CHARACTERS = 40


class _NoRoom(Exception):
    pass


class Simplifier:
    def __init__(self, document: Schema) -> None:
        self.document = document
        self.depth = self.room = self.spent = 0

    def fitted(self, build: Callable[[], list[Parameter]]) -> list[Parameter]:
        """Builds one operation's arguments, with fewer levels each time that they come out too large."""
        for depth in DEPTHS:
            self.depth, self.room = depth, MAX_OPERATION_CHARACTERS
            with suppress(_NoRoom, RecursionError):
                return build()
        raise Unsupported(
            "Its arguments take more than {count:,} characters to describe.", count=MAX_OPERATION_CHARACTERS
        )

    def followed(self, node: Schema) -> Schema:
        for _ in range(20):
            if not isinstance(reference := node.get("$ref"), str):
                return node
            node = self._target(reference) | {key: item for key, item in node.items() if key != "$ref"}
        raise Unsupported("Its schema has circular references.")

    def plain(self, node: Any, level: int = 0, trail: tuple[str, ...] = ()) -> Schema:
        self.spend(_PART_CHARACTERS)
        if not isinstance(node, dict):
            return {}
        parts = []
        if isinstance(reference := node.get("$ref"), str):
            is_cycle = reference in trail
            target = self._target(reference)
            parts.append(kind_of(target) if is_cycle else self.plain(target, level, (*trail, reference)))
        parts += [self.plain(part, level, trail) for part in node.get("allOf", ())]
        if options := node.get("oneOf") or node.get("anyOf"):
            parts.append(any_of([self.plain(option, level, trail) for option in options]))
        own = own_keywords(node)
        self.spend(len(json.dumps(own, ensure_ascii=False)))
        return all_of([*parts, own, self._inner(node, level, trail) if level < self.depth else {}])

    def spend(self, characters: int) -> None:
        self.room, self.spent = self.room - characters, self.spent + characters
        if self.spent > MAX_DOCUMENT_CHARACTERS:
            raise Unsupported("The document unfolds into too much. Import from a smaller part of it.")
        if self.room < 0:
            raise _NoRoom

    def _inner(self, node: Schema, level: int, trail: tuple[str, ...]) -> Schema:
        inner: Schema = {}
        if "items" in node:
            inner["items"] = self.plain(node["items"], level + 1, trail)
        if properties := node.get("properties"):
            self.spend(sum(map(len, properties)))
            inner["properties"] = {name: self.plain(part, level + 1, trail) for name, part in properties.items()}
        if isinstance(required := node.get("required"), list):
            self.spend(len(required))
            inner["required"] = required
        return inner

    def _target(self, reference: str) -> Schema:
        if reference != "#" and not reference.startswith("#/"):
            raise Unsupported(
                "It refers to {place}, and other documents are never fetched.", place=one_line(reference, 80)
            )
        node: Any = self.document
        try:
            for step in unquote(reference).split("/")[1:]:
                node = node[int(step) if isinstance(node, list) else step.replace("~1", "/").replace("~0", "~")]
        except (LookupError, TypeError, ValueError):
            raise Unsupported(
                "It refers to {place}, which is not in the document.", place=one_line(reference, 80)
            ) from None
        return node if isinstance(node, dict) else {}


def parameter(name: str, place: Place, schema: Schema, *, required: bool, **more: Any) -> Parameter:
    shape = without_read_only(schema)
    description = shape.pop("description", "")
    if place not in (Place.FIELD, Place.BODY):
        shape.pop("nullable", None)  # An address or a header cannot hold null.
    takes_null = required and place == Place.FIELD and "nullable" in schema
    need = {"required": required and not takes_null, "null_if_absent": takes_null}
    return Parameter(name=name, sent_as=name, place=place, shape=shape, description=description, **need, **more)


def fields_in(schema: Schema) -> list[Parameter]:
    return [
        parameter(name, Place.FIELD, part, required=name in schema.get("required", ()))
        for name, part in schema.get("properties", {}).items()
        if "readOnly" not in part
    ]
