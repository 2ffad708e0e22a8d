"""Streamable HTTP, with no session: every request brings its token, and is checked anew."""

import asyncio
import json
import re
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types import CallToolRequestParams, CallToolResult, ListToolsResult, TextContent, Tool, ToolAnnotations
from starlette.requests import Request
from starlette.responses import JSONResponse

from agents.conversations.tasks import TooManyTasks
from agents.mcp_server import calls
from agents.streaming import publisher
from agents.streaming.subscriber import listen

WAIT_SECONDS = 50
INSTRUCTIONS = (
    "These tools act with one employee's own rights. A write waits until they approve its card in WorkMate. "
    "Text like [PERSON_1a2b3c4d5e6f7a8b] stands for a private value: copy it exactly where you need that value."
)
in_a_thread = partial(database_sync_to_async, thread_sensitive=False)


async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
    request = Request(scope)
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    try:
        await in_a_thread(calls.caller)(secret if scheme.lower() == "bearer" else "")
    except PermissionDenied:
        detail = "This takes a token with the mcp scope, of someone who has the label mcp.use."
        await JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)
        return
    site = settings.PUBLIC_URL or f"http://127.0.0.1:{scope['server'][1]}"
    server: Server[Any] = Server(
        "WorkMate",
        instructions=INSTRUCTIONS,
        on_list_tools=partial(_list_tools, secret),
        on_call_tool=partial(_call_tool, secret, site),
    )
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, receive, send)


async def _list_tools(secret: str, *_: Any) -> ListToolsResult:
    declared = await in_a_thread(lambda: calls.declarations(calls.caller(secret)))()
    tools = [
        Tool(
            name=one["name"],
            description=one["description"],
            input_schema=one["parameters"],
            annotations=ToolAnnotations(read_only_hint=only_reads),
        )
        for one, only_reads in declared
    ]
    return ListToolsResult(tools=tools)


async def _call_tool(secret: str, site: str, _: Any, asked: CallToolRequestParams) -> CallToolResult:
    try:
        result = await _outcome(secret, site, asked)
    except (ObjectDoesNotExist, PermissionDenied, ValidationError):
        result = {"status": "error", "error": {"code": "not_found", "message": "There is no such task."}}
    except TooManyTasks as error:
        result = {"status": "error", "error": {"code": "busy", "message": str(error)}}
    text = TextContent(type="text", text=json.dumps(result, ensure_ascii=False))
    return CallToolResult(content=[text], structured_content=result, is_error=result["status"] == "error")


async def _outcome(secret: str, site: str, asked: CallToolRequestParams) -> dict[str, Any]:
    def begun() -> Any:
        if asked.name == calls.OUTCOME["name"]:
            return calls.earlier_task(calls.caller(secret), asked.arguments or {})
        return calls.start(calls.caller(secret), re.sub(r"[^A-Za-z0-9_]", "_", asked.name)[:64] or "_", asked.arguments)

    task = await in_a_thread(begun)()
    changes = listen([publisher.conversation_channel(task.conversation_id)], task.user_id, lambda: True)
    with suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS), aclosing(changes):
            async for update in changes:
                if isinstance(update, publisher.LiveText):
                    continue
                if result := await in_a_thread(lambda: calls.outcome(calls.caller(secret), task.pk, site))():
                    return dict(result)
    return {"status": "working", "task": str(task.pk), "next_actions": [f"Call {calls.OUTCOME['name']} later."]}
