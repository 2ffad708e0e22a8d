"""Asks a model for one small call, to see that it works."""

from agents.llm.base import ModelError, Prompt, UserMessage
from agents.llm.endpoints import Endpoint, connect
from common.translation.messages import Message

_PING = {"name": "ping", "description": "Checks the line.", "parameters": {"type": "object", "properties": {}}}
WORKS = Message("It answers and calls tools.")


def problem_with(endpoint: Endpoint) -> str:
    prompt = Prompt("This is a connection test.", [UserMessage("Call the tool ping.")], [_PING])
    try:
        calls_tools = connect(endpoint).reply(prompt, lambda _: None, lambda: None).requests
    except ModelError as error:
        return str(error)
    return "" if calls_tools else Message("It answers, but did not call a tool. Is tool calling turned on?")
