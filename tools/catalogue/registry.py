"""Finds the tools, and says which of them a person is offered."""

import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from common.translation.sentences import translated
from permissions.models import User
from permissions.rights import Rights, rights_of
from tools.catalogue.schemas import for_model
from tools.connections.permitted import permitted_connections
from tools.models import Call, Connection, Plugin, ToolSwitch
from tools.plugin import System, Tool


@dataclass(frozen=True)
class Offer:
    """A tool as one person gets it."""

    tool: Tool
    connections: tuple[Connection, ...] = ()

    @property
    def schema(self) -> dict[str, Any]:
        return with_connections(self.tool, {one.name: one.description for one in self.connections})

    @property
    def declaration(self) -> dict[str, Any]:
        """What a model is sent."""
        return _declaration(self.tool, tuple((one.name, one.description) for one in self.connections))


@lru_cache(maxsize=4096)
def _declaration(tool: Tool, connections: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    parameters = for_model(with_connections(tool, dict(connections)))
    return {"name": tool.name, "description": tool.description, "parameters": parameters}


def with_connections(tool: Tool, descriptions: dict[str, str]) -> dict[str, Any]:
    """The tool's schema, with the person's own connections as the choices of the argument that names one."""
    if not (name := tool.connection_argument):
        return tool.schema
    declared = tool.schema["properties"][name]
    meanings = [f"{choice}: {meaning.rstrip('.')}." for choice, meaning in descriptions.items() if meaning]
    choices = {"type": "string", "description": " ".join([declared["description"], *meanings]), "enum": [*descriptions]}
    return tool.schema | {"properties": tool.schema["properties"] | {name: choices}}


def configured_modules() -> list[str]:
    """Those that are known without the database."""
    return [*settings.TOOL_MODULES, *(entry.module for entry in entry_points(group="workmate.tools"))]


def _with_inner_modules(names: list[str]) -> Iterator[str]:
    """A package stands for each module in it, and for the `actions` module of each package in it."""
    for name in names:
        yield name
        for inner in pkgutil.iter_modules(getattr(import_module(name), "__path__", ()), f"{name}."):
            yield f"{inner.name}.actions" if inner.ispkg else inner.name


def declared_in(modules: list[str]) -> list[Tool | System]:
    found = (value for module in _with_inner_modules(modules) for value in vars(import_module(module)).values())
    return list({id(value): value for value in found if isinstance(value, Tool | System)}.values())


@cache
def declared() -> list[Tool | System]:
    optional = Plugin.objects.filter(module__in=settings.OPTIONAL_TOOL_MODULES).values_list("module", flat=True)
    return declared_in([*configured_modules(), *optional])


def add_plugin(module: str) -> None:
    """Other processes load it when they next start."""
    Plugin.objects.get_or_create(module=module)
    for cached in (declared, systems, coded_tools):
        cached.cache_clear()


@cache
def systems() -> dict[str, System]:
    found = (value if isinstance(value, System) else value.system for value in declared())
    return {system.name: system for system in found if system}


@cache
def coded_tools() -> dict[str, Tool]:
    return {tool.name: tool for tool in declared() if isinstance(tool, Tool)}


def all_tools() -> dict[str, Tool]:
    """With those that administrators have defined and enabled."""
    defined = (tool for provider in settings.TOOL_PROVIDERS for tool in import_string(provider)())
    return {tool.name: tool for tool in defined} | coded_tools()


def working_tools() -> dict[str, Tool]:
    """In order of name, without those that only steer the agent."""
    return {name: tool for name, tool in sorted(all_tools().items()) if not tool.steers}


def tool_named(name: str) -> Tool | None:
    return coded_tools().get(name) or all_tools().get(name)


def tool_of(call: Call) -> Tool | None:
    """None if its person was not offered the tool, so that nothing shown of the call tells whether it exists."""
    return tool_named(call.tool) if call.version else None


def title_of(call: Call) -> str:
    return tool.title if (tool := tool_of(call)) else call.tool


def write_choices() -> list[tuple[str, str]]:
    return sorted(
        (name, f"{name} ({translated(tool.title)})") for name, tool in all_tools().items() if tool.effect == "write"
    )


def switched_off() -> set[str]:
    return set(ToolSwitch.objects.filter(enabled=False).values_list("name", flat=True))


def offers_to(rights: Rights, only: str | None = None) -> dict[str, Offer]:
    """The agent's own tools are left out unless one is asked for by name."""
    off = switched_off()
    return {name: offer for name, offer in offers_before_switches(rights, only).items() if name not in off}


def offers_before_switches(rights: Rights, only: str | None = None) -> dict[str, Offer]:
    """With those that are switched off, for telling a tool that was stopped from one that the person lacks."""
    tools = all_tools().values() if only is None else filter(None, [tool_named(only)])
    granted = [tool for tool in tools if _may_use(tool, rights) and (only or not tool.steers)]
    connections = defaultdict(list)
    for connection in permitted_connections(rights, {tool.system.name for tool in granted if tool.system}):
        if connection.is_ready:
            connections[connection.system].append(connection)

    offers = {}
    for tool in granted:
        own = [one for one in connections[tool.system.name] if tool.connection in ("", one.name)] if tool.system else []
        if own or not tool.system:
            offers[tool.name] = Offer(tool, tuple(own))
    return offers


def _may_use(tool: Tool, rights: Rights) -> bool:
    if rights.only_tools is not None and tool.name not in rights.only_tools:
        return False
    if tool.steers:
        return rights.is_active
    return tool.label in rights.labels and rights.pilot.includes_group(tool.group)


def offer_to(user: User, name: str) -> Offer | None:
    return offers_to(rights_of(user), only=name).get(name)
