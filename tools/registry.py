"""Finds the tools, and says which of them a person is offered."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from django.conf import settings

from permissions.rights import Rights
from tools.models import Connection, ToolSwitch
from tools.plugin import Tool


def declared_tools() -> list[Tool]:
    modules = [*settings.TOOL_MODULES, *(entry.module for entry in entry_points(group="workmate.tools"))]
    found = (value for module in modules for value in vars(import_module(module)).values())
    return list(dict.fromkeys(value for value in found if isinstance(value, Tool)))


@cache
def all_tools() -> dict[str, Tool]:
    return {tool.name: tool for tool in declared_tools()}


def offered_tools(rights: Rights) -> dict[str, Tool]:
    connected = {"", *Connection.objects.values_list("system", flat=True)}
    switched_off = set(ToolSwitch.objects.filter(enabled=False).values_list("name", flat=True))
    return {
        name: tool
        for name, tool in all_tools().items()
        if tool.label in rights.labels and tool.system in connected and name not in switched_off
    }


def title_of(name: str) -> str:
    tool = all_tools().get(name)
    return tool.title if tool else name
