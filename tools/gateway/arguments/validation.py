"""Normalises and validates what a model, a form or a slash command passes to a tool."""

import json
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from common.text import map_strings, storable
from common.translation.messages import Message, clause, from_pydantic, join, labelled
from permissions.directory.names import start_of
from privacy.placeholders import unrestored_in
from tools.gateway.arguments.clearing import CLEARED_BY
from tools.gateway.arguments.normalising import Normaliser
from tools.plugin import Arguments, Tool, ToolError

MAX_ARGUMENT_BYTES = 64 * 1024
MAX_NESTING = 20
PROBLEMS_LISTED = 10
ModelT = TypeVar("ModelT", bound=Arguments)


def read_arguments(raw: Any) -> dict[str, Any] | str:
    """The arguments as a JSON object that can be stored. If `raw` is not such an object, the start of its text."""
    text = raw if isinstance(raw, str) else json.dumps({} if raw is None else raw, ensure_ascii=False)
    try:
        parsed = json.loads(text.strip() or "{}") if len(text) <= MAX_ARGUMENT_BYTES else None
        if isinstance(parsed, dict) and _nests_within(parsed, MAX_NESTING):
            json.dumps(parsed, allow_nan=False)
            return dict(map_strings(parsed, storable))
    except (ValueError, RecursionError):
        pass
    return storable(start_of(text, 200))


def _nests_within(value: Any, depth: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    items = value if isinstance(value, list) else []
    return depth > 0 and all(_nests_within(item, depth - 1) for item in items)


def normalise(arguments: dict[str, Any] | str, schema: dict[str, Any], zone: ZoneInfo) -> dict[str, Any]:
    if isinstance(arguments, str):
        raise _invalid([Message("They must be one JSON object of at most {size} KB", size=MAX_ARGUMENT_BYTES // 1024)])
    normaliser = Normaliser(zone)
    tidy = normaliser.arguments(arguments, schema)
    if normaliser.problems:
        raise _invalid(normaliser.problems)
    # A list may have come as JSON text, whose nesting has not been checked yet.
    if isinstance(checked := read_arguments(tidy), str):
        raise _invalid([Message("They are too large, or nested too deeply")])
    return checked


def validate(tool: Tool, arguments: dict[str, Any]) -> Arguments:
    if tool.effect != "read" and (left := unrestored_in(arguments)):
        way = Message(
            "Copy each placeholder exactly. A secret cannot be passed on: leave it out, and tell the employee."
        )
        raise ToolError.argument(
            "{placeholder} stands for no value, so it cannot be written.", way, placeholder=left[0]
        )
    if tool.input.given_schema and (problems := _against_schema(tool.input.given_schema, arguments)):
        raise _invalid(problems)
    return _validated(tool.input, arguments, tool.schema)


def as_model(model: type[ModelT], raw: Any, schema: dict[str, Any], zone: ZoneInfo) -> ModelT:
    return _validated(model, normalise(read_arguments(raw), schema, zone), schema)


def _validated(model: type[ModelT], values: dict[str, Any], schema: dict[str, Any]) -> ModelT:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _invalid([_in_words(one, schema) for one in error.errors()]) from None


def checked(raw: Any, schema: dict[str, Any], zone: ZoneInfo) -> dict[str, Any]:
    """For values that have a schema but no tool."""
    tidy = normalise(read_arguments(raw), schema, zone)
    if problems := _against_schema(schema, tidy):
        raise _invalid(problems)
    return tidy


def _against_schema(schema: dict[str, Any], arguments: dict[str, Any]) -> list[str]:
    from jsonschema import Draft202012Validator
    from referencing import Registry

    # An empty registry, or a reference in an imported schema would be fetched.
    errors: Iterable[Any] = Draft202012Validator(schema, registry=Registry()).iter_errors(arguments)
    found = islice((one for one in errors if not _is_allowed_null(one)), PROBLEMS_LISTED)
    return list(dict.fromkeys(problem for one in found for problem in _schema_problems(one, schema)))


def _is_allowed_null(error: Any) -> bool:
    return error.instance is None and None in error.schema.get(CLEARED_BY, ())


def _schema_problems(error: Any, schema: dict[str, Any]) -> list[str]:
    """The commonest are worded as Pydantic's are, which have translations."""
    if error.validator == "additionalProperties" and not error.path:
        return [_no_such_argument(schema)]
    if error.validator == "required":
        missing = (name for name in error.validator_value if name not in error.instance)
        return [_located([*error.path, name], "Field required") for name in missing]
    is_no_number = (error.validator, error.validator_value) == ("type", "number")
    return [_located(error.path, "Input should be a valid number" if is_no_number else error.message[-200:])]


def _in_words(error: ErrorDetails, schema: dict[str, Any]) -> str:
    if error["type"] == "extra_forbidden" and len(error["loc"]) == 1:
        return _located(error["loc"], _no_such_argument(schema))
    message = clause(from_pydantic(error))
    for part in error["loc"]:
        schema = schema.get("items", {}) if isinstance(part, int) else schema.get("properties", {}).get(part, {})
    if (examples := schema.get("examples")) and error["type"] == "string_pattern_mismatch":
        message = Message("write it like {example}", example=examples[0])
    return _located(error["loc"], message)


def _no_such_argument(schema: dict[str, Any]) -> str:
    names = ", ".join(schema["properties"]) or "none"
    return Message("there is no such argument (the arguments are: {names})", names=names)


def _located(path: Iterable[Any], message: str) -> str:
    name = ".".join(map(str, path))
    return labelled(name, message) if name else message


def _invalid(problems: list[str]) -> ToolError:
    listed = join("; ", problems[:PROBLEMS_LISTED])
    return ToolError.argument("The arguments are not valid. {problems}.", problems=listed)
