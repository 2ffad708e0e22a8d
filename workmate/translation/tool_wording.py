"""Lists the words that pages show of a tool, so that `make messages` can put them in the catalogue.

They come from docstrings and the names of fields, where gettext's markers cannot stand. Pages look them up with
`translated`, under the context "tool".
"""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from agents.automation.playbooks.definitions import Definition
from common.translation.sentences import in_words
from permissions.rights import OWN_LABELS
from tools.catalogue.registry import configured_modules, declared_in
from tools.catalogue.schemas import schema_of
from tools.imported.systems import HTTP_API, MCP_SERVER
from tools.plugin import System, Tool

SPECIALISTS = ("data", "writing", "process")
CARD_FIELDS = ("recipients", "replaces", "affects", "cleared_fields")


def own_wording() -> set[str]:
    return {
        *wording_in(("agents.", "tools.builtin.")),
        *_of_arguments(schema_of(Definition)),  # The playbook editor is drawn like a tool's form.
        *_of_system(HTTP_API),
        *_of_system(MCP_SERVER),
        *OWN_LABELS.values(),
        *map(in_words, SPECIALISTS + CARD_FIELDS),
    } - {""}


def wording_in(packages: tuple[str, ...]) -> set[str]:
    words: set[str] = set()
    for tool in declared_in(configured_modules()):
        if isinstance(tool, Tool) and tool.function.__module__.startswith(packages):
            words.update(_of_tool(tool))
    # A preview's models are not declared, so every model in these packages may be shown, except the stored commands.
    for model in _subclasses(BaseModel):
        if model.__module__.startswith(packages) and not model.__module__.startswith("agents.models."):
            words.update(map(in_words, model.model_fields))
    return words - {""}


def _of_tool(tool: Tool) -> Iterator[str]:
    yield from (tool.title, tool.does, tool.if_empty, tool.group.capitalize(), tool.suggestion)
    yield from _of_arguments(tool.schema)
    if tool.system:
        yield from _of_system(tool.system)


def _of_arguments(schema: dict[str, Any]) -> Iterator[str]:
    for name, argument in schema.get("properties", {}).items():
        item = argument.get("items", argument)
        yield from (in_words(name), argument.get("description", ""))
        yield from (f"choice: {value}" for value in item.get("enum", ()))
        yield from _of_arguments(item)


def _of_system(system: System) -> Iterator[str]:
    yield system.title
    for name, option in schema_of(system.options)["properties"].items():
        yield system.options.model_fields[name].title or name.replace("_", " ").capitalize()
        yield from (option.get("description", ""), *option.get("enum", ()))


def _subclasses(base: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for model in base.__subclasses__():
        yield model
        yield from _subclasses(model)
