"""Reads `/tool name=value ...`, which calls one tool with no model in between."""

import re
from typing import Any

_COMMAND = re.compile(r"/([A-Za-z][A-Za-z0-9_]{0,63})(?:\s+(.*))?", re.S)
_NAME = re.compile(r"""(?:^|\s)([a-z_][a-z0-9_]*)=("[^"]*"|'[^']*'|“[^”]*”)?""")


def read_command(message: str) -> dict[str, Any] | None:
    """A value runs to the next name, and needs quotes only if it holds one. Text before any name is the `query`."""
    match = _COMMAND.fullmatch(message)
    if not match:
        return None
    query, *named = _NAME.split(match[2] or "")
    arguments = {"query": query} if query.strip() else {}
    for name, quoted, rest in zip(named[::3], named[1::3], named[2::3], strict=True):
        arguments[name] = quoted[1:-1] if quoted and not rest.strip() else (quoted or "") + rest
    return {"tool": match[1], "arguments": arguments}
