"""Reads `/tool name=value ...`, which calls one tool with no model in between."""

import re
from typing import Any

from agents.models.commands import ToolCommand
from permissions.models import User
from tools.catalogue.registry import offer_to
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.results import attachments

_COMMAND = re.compile(r"/([A-Za-z][A-Za-z0-9_]{0,63})(?:\s+(.*))?", re.S)
_NAME = re.compile(r"""(?:^|\s)([a-z_][a-z0-9_]*)=("[^"]*"|'[^']*'|“[^”]*”)?""")


def read_command(message: str, user: User) -> ToolCommand | None:
    """A value runs to the next name, and needs quotes only if it holds one. Bare text is the main argument."""
    words, files = attachments.split(message)
    match = _COMMAND.fullmatch(words)
    if not match:
        return None
    bare, *named = _NAME.split(match[2] or "")
    offer = offer_to(user, match[1])
    tool = offer.tool if offer else None
    arguments: dict[str, Any] = {_main_argument(tool): bare} if bare.strip() else {}
    for name, quoted, rest in zip(named[::3], named[1::3], named[2::3], strict=True):
        arguments[name] = quoted[1:-1] if quoted and not rest.strip() else (quoted or "") + rest
    if files and tool:
        arguments = _with_files(tool, [file.reference for file in files]) | arguments
    return ToolCommand(tool=match[1], arguments=arguments)


def _main_argument(tool: Tool | None) -> str:
    schema = tool.schema if tool else {"properties": {}}
    return "query" if "query" in schema["properties"] else str(next(iter(schema.get("required", ())), "query"))


def _with_files(tool: Tool, references: list[str]) -> dict[str, Any]:
    """Attachments go to the first argument that takes files."""
    for name, schema in tool.schema["properties"].items():
        if schema.get("items", schema).get(KIND) == "file":
            return {name: references if len(references) > 1 else references[0]}
    return {}
