"""A scripted model server that speaks Chat Completions and Responses over HTTP."""

import json
import re
import threading
import time
import uuid
from dataclasses import dataclass, field

from tests.support.servers import JsonHandler


@dataclass
class Turn:
    """`say` may be a list of texts and of events to wait for. `raw` is sent as it is, in place of everything else."""

    say: str | list = ""
    calls: list = field(default_factory=list)
    raw: list | None = None
    status: int = 200
    error: dict = field(default_factory=lambda: {"message": "Refused: sk-abcdefghijklmnopqrstuvwx"})
    headers: dict = field(default_factory=dict)
    seconds_a_word: float = 0

    def words(self):
        for part in [self.say] if isinstance(self.say, str) else self.say:
            if isinstance(part, threading.Event):
                part.wait(60)
            else:
                for word in re.findall(r"\s*\S{1,7}|\s+", part):
                    time.sleep(self.seconds_a_word)
                    yield word


def say(*parts):
    return Turn(say=list(parts))


def call(tool, text="", /, **arguments):
    return Turn(say=text, calls=[(tool, arguments)])


@dataclass
class Script:
    """Each request whose latest marked user message holds this marker gets the next turn. The last one repeats."""

    turns: tuple
    marker: str = field(default_factory=lambda: f"ref{uuid.uuid4().hex[:10]}")
    requests: list = field(default_factory=list)

    @property
    def sent(self):
        return json.dumps(self.requests, ensure_ascii=False)


class FakeModel:
    def __init__(self):
        self.scripts, self.summaries = [], []
        self.url = None

    def script(self, *turns):
        """A turn may be a function of the request."""
        self.scripts.append(Script(turns))
        return self.scripts[-1]

    def turn_for(self, request):
        messages = request.get("messages") or request["input"]
        if "running summary" in request.get("instructions", messages[0]["content"]):
            self.summaries.append(messages[-1]["content"])
            return say(f"Summary {len(self.summaries)} of: {messages[-1]['content'][:150]}")
        asked = [one["content"] for one in reversed(messages) if one.get("role") == "user"]
        marked = (one for text in asked for one in reversed(self.scripts) if one.marker in text)
        script = next(marked, Script((say("Hello."),)))
        script.requests.append(request)
        turn = script.turns[min(len(script.requests), len(script.turns)) - 1]
        return turn(request) if callable(turn) else turn

    def handler(model):
        class Handler(JsonHandler):
            def do_GET(self):
                self.answer({"object": "list", "data": [{"id": "scripted", "object": "model"}]})

            def do_POST(self):
                turn = model.turn_for(self.body())
                if turn.status != 200:
                    return self.answer({"error": turn.error}, turn.status, turn.headers)
                self.send_response(200)
                self.send_header("Content-Type", "text/event-stream")
                self.end_headers()
                spoken = _responses(turn) if self.path.endswith("/responses") else _chat(turn)
                for event in spoken if turn.raw is None else turn.raw:
                    self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())
                return None

        return Handler


def chunk(finish=None, **delta):
    return {"object": "chat.completion.chunk", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def _chat(turn):
    yield chunk(role="assistant")
    yield from (chunk(content=word) for word in turn.words())
    for index, (name, arguments) in enumerate(turn.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        yield chunk(tool_calls=[{"index": index, "id": uuid.uuid4().hex, "function": {"name": name}}])
        for half in (text[:5], text[5:]):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": half}}])
    yield chunk("tool_calls" if turn.calls else "stop")
    yield {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


def _responses(turn):
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": []}
    yield {"type": "response.output_item.added", "item": reasoning | {"encrypted_content": "partial"}}
    yield {"type": "response.output_item.done", "item": reasoning | {"encrypted_content": "whole"}}
    if words := list(turn.words()):
        message = {"type": "message", "id": "msg_1", "role": "assistant"}
        yield {"type": "response.output_item.added", "item": message | {"content": []}}
        yield from ({"type": "response.output_text.delta", "delta": word} for word in words)
        content = [{"type": "output_text", "text": "".join(words), "annotations": []}]
        phase = "commentary" if turn.calls else "final_answer"
        yield {"type": "response.output_item.done", "item": message | {"content": content, "phase": phase}}
    for name, arguments in turn.calls:
        item = {"type": "function_call", "call_id": uuid.uuid4().hex, "name": name, "arguments": json.dumps(arguments)}
        yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"usage": {"input_tokens": 100, "output_tokens": 10}}}


def last_result(request):
    return json.loads(request["messages"][-1]["content"])


def tools_in(request):
    return [tool["function"]["name"] for tool in request["tools"]]
