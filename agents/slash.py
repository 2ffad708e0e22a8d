"""Reads `/tool name=value ...`, which calls one tool with no model in between."""

import re
from typing import Any

from tools import attachments
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.registry import tool_named

_COMMAND = re.compile(r"/([A-Za-z][A-Za-z0-9_]{0,63})(?:\s+(.*))?", re.S)
_NAME = re.compile(r"""(?:^|\s)([a-z_][a-z0-9_]*)=("[^"]*"|'[^']*'|“[^”]*”)?""")


def read_command(message: str) -> dict[str, Any] | None:
    """A value runs to the next name, and needs quotes only if it holds one. Text before any name is the `query`."""
    words, files = attachments.split(message)
    match = _COMMAND.fullmatch(words)
    if not match:
        return None
    query, *named = _NAME.split(match[2] or "")
    arguments: dict[str, Any] = {"query": query} if query.strip() else {}
    for name, quoted, rest in zip(named[::3], named[1::3], named[2::3], strict=True):
        arguments[name] = quoted[1:-1] if quoted and not rest.strip() else (quoted or "") + rest
    if files and (tool := tool_named(match[1])):
        arguments = _with_files(tool, [file.reference for file in files]) | arguments
    return {"tool": match[1], "arguments": arguments}


def _with_files(tool: Tool, references: list[str]) -> dict[str, Any]:
    """Attachments go to the first argument that takes files."""
    for name, schema in tool.schema["properties"].items():
        if schema.get("items", schema).get(KIND) == "file":
            return {name: references if references[1:] else references[0]}
    return {}
