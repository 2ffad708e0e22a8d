"""A poor tool declaration fails `manage.py check`, and so stops `workmate up`."""

import re
import typing
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core import checks
from pydantic import BaseModel

from common.translation.messages import Message
from tools.catalogue.registry import configured_modules, declared_in
from tools.gateway.arguments.normalising import comparable
from tools.gateway.filtering import marked, models_within
from tools.plugin import Arguments, Effect, Mark, Record, System, Tool
from tools.plugin.declarations import ALL_ARGUMENTS
from tools.plugin.inputs import ALIASES


@checks.register()
def check_tools(**_: Any) -> list[checks.CheckMessage]:
    return errors_in(declared_in(configured_modules()))


def errors_in(declared: list[Tool | System]) -> list[checks.CheckMessage]:
    tools = [one for one in declared if isinstance(one, Tool)]
    names = Counter(tool.name for tool in tools)
    found = [(name, 1, "is declared more than once.") for name, count in names.items() if count > 1]
    found += [(tool.name, number, problem) for tool in tools for number, problem in problems_of(tool)]
    return [checks.Error(f"The tool {name} {problem}", id=f"tools.E{number:03}") for name, number, problem in found]


def problems_of(tool: Tool) -> Iterator[tuple[int, str]]:
    if not re.fullmatch(r"[A-Za-z0-9_]{1,64}", tool.name):
        yield 2, Message("needs a name of at most 64 letters, digits and underscores.")
    if not all((tool.does, tool.title, tool.use_when, tool.cannot, tool.label or tool.steers, tool.group)):
        yield 3, Message("needs a docstring, and a title, use_when, cannot, label and group.")
    if tool.effect not in typing.get_args(Effect):
        yield 4, "needs the effect read, draft or write."
    if (tool.effect == "write") != (tool.preview is not None) and not tool.sends_out:
        yield 5, "needs a preview if, and only if, it is a write."
    if not (_is_kind_of(tool.input, Arguments) and _is_kind_of(tool.output, BaseModel)):
        yield 6, "must be annotated as (arguments: a subclass of Arguments, context) -> Result[a Pydantic model]."
        return
    for model in models_within(tool.output):
        is_guarded = issubclass(model, Record) or any(marked(model, mark) for mark in Mark if mark != Mark.PERSONAL)
        if is_guarded and not (issubclass(model, Record) and hasattr(model, "domain")):
            yield 8, f"returns {model.__name__}, which must be a Record with a domain."
    if tool.answers_questions and (tool.effect != "read" or tool.schema.get("required") != ["query"]):
        yield 9, "answers questions, so it must be a read whose only required argument is `query`."
    if set(tool.changes) != set(range(2, tool.version + 1)) or not all(tool.changes.values()):
        yield 10, "needs a change note for each version after the first, and for no other."
    if tool.steers and (tool.system or tool.effect != "read"):
        yield 17, "steers, so it must be a read without a system."
    if tool.system is not None and not isinstance(tool.system, System):
        yield 11, "needs a System, or none, as its system."
    if tool.sends_out and (tool.effect != "read" or tool.sends_out not in (ALL_ARGUMENTS, *tool.schema["properties"])):
        yield 12, "declares sends_out, which must name an argument of a read."
    if tool.connection_argument and not (tool.system and tool.connection_argument in tool.schema.get("required", ())):
        yield 13, "declares connection_argument, so it needs a system and a required argument of that name."
    if not tool.input.given_schema:
        for name, schema in tool.schema["properties"].items():
            yield from _problems_of_argument(name, schema)


def _is_kind_of(value: Any, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base)


def _problems_of_argument(name: str, schema: dict[str, Any], *, is_item: bool = False) -> Iterator[tuple[int, str]]:
    if not is_item and not schema.get("description"):
        yield 7, Message("has no description for its argument {name}.", name=name)
    bounds = {"enum", "const", "format", "pattern", "maxLength", "maxItems", "maximum", "exclusiveMaximum"}
    if schema.get("type") in ("string", "integer", "number", "array") and not bounds & schema.keys():
        yield 14, f"needs choices, a format, a largest value or a longest length for its argument {name}."
    if "pattern" in schema:
        examples = schema.get("examples", [])
        if not examples or not all(re.search(schema["pattern"], example) for example in examples):
            yield 15, f"needs examples that fit the pattern of its argument {name}."
    aliases, choices = schema.get(ALIASES, {}), schema.get("enum", [])
    meanings = {(comparable(one), choice) for choice in choices for one in (choice, *aliases.get(choice, ()))}
    if aliases.keys() - set(choices) or len(meanings) != len(dict(meanings)):
        yield 16, f"has an alias for its argument {name} that means no choice, or two."
    if isinstance(schema.get("items"), dict):
        yield from _problems_of_argument(name, schema["items"], is_item=True)
    for inner, part in schema.get("properties", {}).items():
        yield from _problems_of_argument(f"{name}.{inner}", part)
