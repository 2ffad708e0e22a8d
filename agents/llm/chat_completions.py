"""The Chat Completions protocol, for vLLM, Ollama, llama.cpp, DeepSeek, Qwen, Azure and the like."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from agents.llm import transport
from agents.llm.base import ModelError, Prompt, PromptMessage, Reply, ToolRequest, ToolResult, UserMessage
from common.translation.messages import Message

# DeepSeek and older vLLM use the first name, newer vLLM the second. Each wants its own back.
REASONING_FIELDS = ("reasoning_content", "reasoning")
_UNPARSED_CALL = ("<tool_call>", "[TOOL_CALLS]", "<|python_tag|>", "<function=")


@dataclass
class ChatCompletions:
    server: transport.Server
    parameters: dict[str, Any]

    def reply(self, prompt: Prompt, on_progress: Callable[[str], None], check: Callable[[], None]) -> Reply:
        body: dict[str, Any] = {
            **self.parameters,
            "messages": [{"role": "system", "content": prompt.instructions}, *map(_message, prompt.messages)],
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        if prompt.tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in prompt.tools]
        reply, finish = Reply(), None
        open_requests: dict[Any, ToolRequest] = {}
        with self.server.event_stream("/chat/completions", body, check) as chunks:
            for chunk in chunks:
                if usage := chunk.get("usage"):
                    reply.input_tokens = usage.get("prompt_tokens") or 0
                    reply.output_tokens = usage.get("completion_tokens") or 0
                choice = (chunk.get("choices") or [{}])[0]
                delta = choice.get("delta") or {}
                finish = choice.get("finish_reason") or finish
                for name in REASONING_FIELDS:
                    if delta.get(name):
                        reply.carry[name] = reply.carry.get(name, "") + delta[name]
                for part in delta.get("tool_calls") or ():
                    _join(part, open_requests, reply.requests)
                text = delta.get("content") or delta.get("refusal") or ""
                reply.text += text
                on_progress(text)
        if finish is None:
            raise transport.stopped_early()
        if not reply.requests and reply.text.lstrip().startswith(_UNPARSED_CALL):
            message = Message(
                "The model's call came as text. An administrator must turn on tool calling in its server."
            )
            raise ModelError(message, retryable=True)
        reply.cut_short = finish in ("length", "content_filter")
        return reply


def _join(part: dict[str, Any], open_requests: dict[Any, ToolRequest], requests: list[ToolRequest]) -> None:
    function, request = part.get("function") or {}, open_requests.get(part.get("index"))
    request_id, name, arguments = part.get("id") or "", function.get("name") or "", function.get("arguments") or ""
    # Ollama gives every call index 0, so a name under another id, or under none, starts a new one.
    if request is None or (name and request.name and (not request_id or request_id != request.id)):
        request = open_requests[part.get("index")] = ToolRequest("", "", "")
        requests.append(request)
    request.id, request.name = request.id or request_id, request.name or name
    request.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)  # llama.cpp sends objects.


def _message(message: PromptMessage) -> dict[str, Any]:
    match message:
        case UserMessage():
            return {"role": "user", "content": message.text}
        case ToolResult():
            return {"role": "tool", "tool_call_id": message.request_id, "content": message.text}
    sent: dict[str, Any] = {"role": "assistant", "content": message.text}
    sent |= {name: message.carry[name] for name in REASONING_FIELDS if name in message.carry}
    if message.requests:
        sent["tool_calls"] = [
            {"id": one.id, "type": "function", "function": {"name": one.name, "arguments": one.arguments}}
            for one in message.requests
        ]
    return sent
