"""One short session with an MCP server over Streamable HTTP. The SDK follows no redirect to another host."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp_types import REQUEST_TIMEOUT

from permissions.network.client import MAX_ANSWER_MEGABYTES, MAX_ANSWER_SECONDS, AnswerTooLarge
from tools.gateway.envelopes import explain
from tools.plugin import Link, ToolError

AnswerT = TypeVar("AnswerT")
MAX_BYTES = MAX_ANSWER_MEGABYTES * 2**20


class Session:
    """Also watches the HTTP beneath, since the SDK reports most faults there in the same words."""

    def __init__(self, link: Link) -> None:
        self.address, self.headers = link.address, link.headers | {"Accept-Encoding": "identity"}
        self.has_begun = False
        self.bytes_read = 0
        self.refusal: httpx2.HTTPStatusError | None = None

    def run(self, work: Callable[[Client], Awaitable[AnswerT]]) -> AnswerT:
        answers: list[AnswerT] = []
        try:
            asyncio.run(self._run(work, answers))
        except Exception as error:
            if not answers:  # A fault while closing does not spoil an answer that has come.
                raise self._cause(error) from None
        return answers[0]

    def explained(self, error: Exception) -> ToolError:
        if not isinstance(error, MCPError):
            return explain(error)
        if self.has_begun:
            return ToolError.upstream("The system could not do this.")
        return ToolError.upstream("The system does not answer as an MCP server does.")

    async def _run(self, work: Callable[[Client], Awaitable[AnswerT]], answers: list[AnswerT]) -> None:
        timeout, hooks = httpx2.Timeout(None, connect=5), {"response": [self._watch]}
        with anyio.fail_after(MAX_ANSWER_SECONDS):
            async with httpx2.AsyncClient(
                headers=self.headers, timeout=timeout, event_hooks=hooks, trust_env=False
            ) as http:
                transport = streamable_http_client(self.address, http_client=http, max_sse_event_size=MAX_BYTES)
                async with Client(transport, cache=None, validate_tool_results=False) as client:
                    self.has_begun = True
                    answers.append(await work(client))

    async def _watch(self, response: httpx2.Response) -> None:
        if response.headers.get("Content-Encoding", "identity") != "identity":
            raise httpx2.DecodingError("A compressed answer was not asked for, and its size cannot be bounded.")
        response.stream = _Counted(response.stream, self)
        if response.request.method == "POST":
            refusal = httpx2.HTTPStatusError("Refused", request=response.request, response=response)
            self.refusal = None if response.is_success else refusal

    def _cause(self, error: Exception) -> Exception:
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if self.bytes_read > MAX_BYTES:
            return AnswerTooLarge()
        if not isinstance(error, MCPError):
            return error
        # With these three statuses, the JSON-RPC error says more than the status.
        if self.refusal and self.refusal.response.status_code not in (400, 404, 405):
            return self.refusal
        return TimeoutError() if error.code == REQUEST_TIMEOUT else error


class _Counted(httpx2.AsyncByteStream):
    def __init__(self, stream: Any, session: Session) -> None:
        self.stream, self.session = stream, session

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for part in self.stream:
            self.session.bytes_read += len(part)
            if self.session.bytes_read > MAX_BYTES:
                raise AnswerTooLarge
            yield part

    async def aclose(self) -> None:
        await self.stream.aclose()
