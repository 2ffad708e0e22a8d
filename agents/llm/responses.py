"""OpenAI's Responses protocol, which the GPT-6 family needs in order to use tools while reasoning."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from agents.llm import transport
from agents.llm.base import Prompt, PromptMessage, Reply, ToolRequest, ToolResult, UserMessage


@dataclass
class Responses:
    server: transport.Server
    parameters: dict[str, Any]

    def reply(self, prompt: Prompt, on_progress: Callable[[str], None], check: Callable[[], None]) -> Reply:
        body = {
            **self.parameters,
            "instructions": prompt.instructions,
            "input": [item for message in prompt.messages for item in _items(message)],
            # Not strict, which would make every optional argument required. The gateway validates.
            "tools": [{"type": "function", "strict": False, **tool} for tool in prompt.tools],
            "store": False,
            "include": ["reasoning.encrypted_content"],
            "stream": True,
        }
        reply, ended = Reply(carry={"items": []}), False
        with self.server.event_stream("/responses", body, check) as events:
            for event in events:
                text = ""
                match event.get("type"):
                    case "response.output_text.delta" | "response.refusal.delta":
                        text = event["delta"]
                    case "response.output_item.added" if event["item"]["type"] == "message" and reply.text:
                        text = "\n\n"
                    # Only the finished item holds the whole encrypted reasoning.
                    case "response.output_item.done":
                        item = event["item"]
                        reply.carry["items"].append(item)
                        if item["type"] == "function_call":
                            reply.requests.append(ToolRequest(item["call_id"], item["name"], item["arguments"]))
                    case "response.completed" | "response.incomplete":
                        usage = event["response"].get("usage") or {}
                        reply.input_tokens = usage.get("input_tokens", 0)
                        reply.output_tokens = usage.get("output_tokens", 0)
                        ended, reply.cut_short = True, event["type"] == "response.incomplete"
                reply.text += text
                on_progress(text)
        if not ended:  # Also after `response.failed` and `error`.
            raise transport.stopped_early()
        return reply


def _items(message: PromptMessage) -> list[dict[str, Any]]:
    match message:
        case UserMessage():
            return [{"role": "user", "content": message.text}]
        case ToolResult():
            return [{"type": "function_call_output", "call_id": message.request_id, "output": message.text}]
    if items := message.carry.get("items"):
        return list(items)  # As they came, with the reasoning and each message's phase.
    said = [{"role": "assistant", "content": message.text}] if message.text else []
    return said + [
        {"type": "function_call", "call_id": one.id, "name": one.name, "arguments": one.arguments}
        for one in message.requests
    ]
