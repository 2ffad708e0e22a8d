"""The public plugin interface: all that a tool needs, and all that the built-in tools use."""

from permissions.rights import Rights, RowScope
from tools.plugin.context import Context, Recalled
from tools.plugin.declarations import Effect, Tool, tool
from tools.plugin.errors import OutcomeUnknown, ToolError
from tools.plugin.inputs import (
    Aliases,
    Arguments,
    FileReference,
    ResultReference,
    TimeZone,
    WebAddress,
    arguments_from_schema,
)
from tools.plugin.outputs import Evidence, File, Mark, Marks, Preview, Record, Result, Undo
from tools.plugin.systems import Access, Link, Options, SignIn, System

__all__ = [
    "Access",
    "Aliases",
    "Arguments",
    "Context",
    "Effect",
    "Evidence",
    "File",
    "FileReference",
    "Link",
    "Mark",
    "Marks",
    "Options",
    "OutcomeUnknown",
    "Preview",
    "Recalled",
    "Record",
    "Result",
    "ResultReference",
    "Rights",
    "RowScope",
    "SignIn",
    "System",
    "TimeZone",
    "Tool",
    "ToolError",
    "Undo",
    "WebAddress",
    "arguments_from_schema",
    "tool",
]
