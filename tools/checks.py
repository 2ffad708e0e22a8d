"""A poor tool declaration fails `manage.py check`, and so stops `workmate up`."""

import re
import typing
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core import checks

from tools.filtering import marked, models_within
from tools.plugin import Arguments, Effect, Mark, Record, Tool
from tools.registry import declared_tools


@checks.register()
def check_tools(**_: Any) -> list[checks.CheckMessage]:
    tools = declared_tools()
    names = Counter(tool.name for tool in tools)
    found = [(name, 1, "is declared more than once.") for name, count in names.items() if count > 1]
    found += [(tool.name, number, problem) for tool in tools for number, problem in problems_of(tool)]
    return [checks.Error(f"The tool {name} {problem}", id=f"tools.E{number:03}") for name, number, problem in found]


def problems_of(tool: Tool) -> Iterator[tuple[int, str]]:
    if not re.fullmatch(r"[A-Za-z0-9_]{1,64}", tool.name):
        yield 2, "needs a name of at most 64 letters, digits and underscores."
    if not all((tool.does, tool.title, tool.use_when, tool.cannot, tool.label, tool.group)):
        yield 3, "needs a docstring, and a title, use_when, cannot, label and group."
    if tool.effect not in typing.get_args(Effect):
        yield 4, "needs the effect read, draft or write."
    if (tool.effect == "write") != (tool.preview is not None):
        yield 5, "needs a preview if, and only if, it is a write."
    try:
        is_typed, outputs = issubclass(tool.input, Arguments), models_within(tool.output)
    except (KeyError, IndexError, StopIteration, TypeError, AttributeError):
        is_typed = False
    if not is_typed:
        yield 6, "must be annotated as (arguments: a subclass of Arguments, context) -> Result[a Pydantic model]."
        return
    for name, field in tool.input.model_fields.items():
        if not field.description:
            yield 7, f"has no description for its argument {name}."
    for model in outputs:
        is_guarded = issubclass(model, Record) or any(marked(model, mark) for mark in Mark if mark != Mark.PERSONAL)
        if is_guarded and not (issubclass(model, Record) and hasattr(model, "domain")):
            yield 8, f"returns {model.__name__}, which must be a Record with a domain."
    if tool.answers_questions and (tool.effect != "read" or tool.schema.get("required") != ["query"]):
        yield 9, "answers questions, so it must be a read whose only required argument is `query`."
