"""Lists and calls an MCP server's tools."""

import re
from typing import Any

import httpx2
import mcp_types
from mcp import Client, MCPError

from common.translation.messages import Message
from tools.imported.answers.refusals import raw_reason_in, with_reason
from tools.imported.definitions import Definition, Unsupported, one_line, with_unique_names
from tools.imported.mcp.client import Session
from tools.imported.schemas.simplifier import Simplifier, fields_in
from tools.plugin import Link, OutcomeUnknown, ToolError

MAX_TOOLS = MAX_PAGES = 1000
# How the Python and TypeScript SDKs word a failure that comes before the tool runs.
_NEVER_RAN = re.compile(
    r"Unknown tool: |MCP error -32602: (Input validation|Invalid arguments|Tool \S+ not found)|Input validation error"
    r"|Error executing tool \S+: \d+ validation errors? for \w+Arguments\b"
)


def tools_of(link: Link) -> list[Definition]:
    session = Session(link)
    try:
        listed = session.run(_all_pages)
    except Exception as error:
        raise session.explained(error) from error
    return [_definition(one) for one in listed]


async def _all_pages(client: Client) -> list[mcp_types.Tool]:
    found, cursor = [], None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        found += page.tools
        if len(found) > MAX_TOOLS:
            break
        if not (cursor := page.next_cursor):
            return found
    raise ToolError.upstream("The server lists more than {count:,} tools, or its list never ends.", count=MAX_TOOLS)


def _definition(listed: mcp_types.Tool) -> Definition:
    hints, schemas = listed.annotations or mcp_types.ToolAnnotations(), Simplifier(listed.input_schema)
    found = Definition(
        key=one_line(listed.name, 128),
        name=one_line(listed.name, 128),
        title=one_line(listed.title or hints.title, 100),
        description=one_line(listed.description, 1000),
        remark=Message("The server says that it only reads.") if hints.read_only_hint else "",
    )
    try:
        if found.key != listed.name:
            raise Unsupported("Its name is not a valid one.")
        if listed.execution and listed.execution.task_support == "required":
            raise Unsupported("It runs only as a background task.")
        found.parameters = with_unique_names(schemas.fitted(lambda: fields_in(schemas.plain(listed.input_schema))))
        for one in found.parameters:
            declared = listed.input_schema.get("properties", {}).get(one.sent_as)
            if isinstance(declared, dict) and declared.get("default", ...) is None:
                one.shape.pop("nullable", None)  # Null then means what leaving it out does.
    except Unsupported as reason:
        found.refusal = str(reason)
    except (AttributeError, TypeError, ValueError):
        found.refusal = Message("Its arguments are not described by a valid JSON schema.")
    return found


def call(definition: Definition, values: dict[str, Any], link: Link, *, is_write: bool) -> tuple[list[Any], str]:
    """The answer's parts, and a note about it."""
    session = Session(link)
    try:
        answer = session.run(lambda client: client.call_tool(definition.key, definition.fields_of(values)))
    except Exception as error:
        if isinstance(error, MCPError) and session.has_begun and error.code == mcp_types.INVALID_PARAMS:
            raise _not_accepted(error.message, definition) from error
        was_refused = isinstance(error, httpx2.HTTPStatusError) and error.response.is_client_error
        if is_write and session.has_begun and not was_refused:
            raise OutcomeUnknown("The call broke off.") from error
        raise session.explained(error) from error

    sources = (getattr(block, "resource", block) for block in answer.content)
    texts = [source.text for source in sources if hasattr(source, "text")]
    if answer.is_error:
        said = "\n".join(texts)
        if _NEVER_RAN.match(said):
            raise _not_accepted(said, definition)
        if is_write:  # It may have failed halfway.
            raise OutcomeUnknown("The system reported an error.", reason=raw_reason_in(said, definition))
        way = Message("Check the arguments. If they are right, tell an administrator.")
        message = with_reason(Message("The system could not do this."), said, definition)
        raise ToolError("upstream", message, way_forward=way, reason=raw_reason_in(said, definition))
    note = (
        Message("Pictures, sounds, files and links in the answer were left out.")
        if len(texts) < len(answer.content)
        else ""
    )
    if (structured := answer.structured_content) is None:
        return texts, note
    is_wrapped = isinstance(structured, dict) and len(structured) == 1 and isinstance(structured.get("result"), str)
    return [structured["result"] if is_wrapped else structured], note  # The Python SDK wraps a text like that.


def _not_accepted(said: str, definition: Definition) -> ToolError:
    way = Message("Correct the arguments. If they are right, an administrator should test the connection.")
    message = with_reason(Message("The system did not accept the call."), said, definition)
    return ToolError("invalid_arguments", message, way_forward=way, reason=raw_reason_in(said, definition))
