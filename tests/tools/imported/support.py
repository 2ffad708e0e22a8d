"""Real servers for the imported tools to call, and tools made from them with no database."""

import json
import socket
import threading
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Literal

import anyio
import uvicorn
from fastapi import FastAPI, Form, Header, HTTPException, Query, Request, Response, UploadFile
from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import BaseModel, Field

from tests.support.waiting import eventually
from tools.imported.catalogue import tool_of
from tools.imported.importing import arguments_for, new_row
from tools.models import Connection

PARTS = [
    {"id": 1, "region": "east", "cost": "canary-1", "buyer": "Mei Example"},
    {"id": 2, "region": "south", "cost": "canary-2", "buyer": "Tom Example"},
]
GUARDED = {"domain": "parts", "sensitive_keys": "cost", "region_keys": "region"}


@contextmanager
def running(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def as_tool(definition, system="http", **declared):
    assert not definition.refusal
    row = new_row(Connection(name="Shop", system=system), definition)
    for name, value in declared.items():
        setattr(row, name, value)
    return tool_of(row, arguments_for(row))


class Part(BaseModel):
    id: int
    name: str = Field(min_length=2)
    due: date | None = None
    kind: Literal["bolt", "nut"] = "bolt"
    inside: list["Part"] = []


def shop():
    app = FastAPI(generate_unique_id_function=lambda route: route.name)
    app.state.writes = writes = []

    @app.get("/parts")
    def list_parts(as_: Annotated[Literal["json", "text", "nested", "csv", "png"], Query(alias="as")] = "json"):
        """Lists the parts in stock."""
        return {
            "json": PARTS,
            "text": Response("\ufeff" + json.dumps(PARTS), media_type="text/plain"),
            "nested": {"payload": json.dumps(PARTS)},
            "csv": Response("id,cost\n1,canary-1", media_type="text/csv"),
            "png": Response(b"\x89PNG", media_type="image/png"),
        }[as_]

    @app.put("/parts/{id}")
    def replace_part(id: int, part: Part, idempotency_key: Annotated[str, Header()] = "", status: int = 200):
        writes.append({"id": id, "part": part.model_dump(mode="json", exclude_unset=True), "key": idempotency_key})
        if status != 200:
            raise HTTPException(status, f"name already exists in {PARTS[1]}")
        return {"id": part.id}

    @app.get("/echo/{word}")
    def echo(word: str, request: Request, q: str = "", x_note: Annotated[str, Header()] = ""):
        query = request.query_params.multi_items()
        return {"word": word, "query": query, "note": x_note, "as": request.headers.get("Authorization")}

    @app.post("/notes")
    def add_note(text: Annotated[str, Form()], tags: Annotated[list[str], Form()]):
        return {"text": text, "tags": tags}

    @app.post("/pictures")
    def add_picture(picture: UploadFile):
        return {}

    return app


def workshop():
    server = MCPServer("workshop", log_level="CRITICAL")
    server.bookings = []

    @server.tool(name="parts.list", annotations=ToolAnnotations(read_only_hint=True))
    def list_parts() -> list[dict]:
        """Lists the parts."""
        return PARTS

    @server.tool()
    def as_text(prose: bool = False) -> str:
        return f"It costs {PARTS[0]['cost']}." if prose else json.dumps(PARTS)

    @server.tool(structured_output=False)
    def with_picture():
        return ["A bolt.", Image(data=b"\x89PNG", format="png")]

    @server.tool()
    async def book(bench: Annotated[str, Field(pattern="^B")], then: Literal["answer", "fail", "stall"] = "answer"):
        """Books a bench."""
        server.bookings.append(bench)
        if then == "fail":
            raise ToolError(f"bench is locked by {PARTS[1]}")
        if then == "stall":
            await anyio.sleep_forever()
        return {"id": bench}

    return server
