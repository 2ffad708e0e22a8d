"""Steps that need no model: a form or slash command, and direct mode."""

import re
from typing import Any

from agents.answer_stream import AnswerStream, joined
from agents.citations import Source
from agents.lease import Lease
from agents.models import Step
from agents.own_tools import routes_for
from agents.progress import Progress
from agents.ranking import best_first
from permissions.rights import Rights, rights_of
from tools.models import Call
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.registry import offers_to, title_of

PASSAGES_SHOWN = 4
FORMS_OFFERED = 3


def command_turn(lease: Lease, command: dict[str, Any], progress: Progress, stream: AnswerStream) -> Step:
    if not progress.steps:
        return Step(requests=[_request(command["tool"], command["arguments"])])
    [call] = progress.calls
    if call.effect == "draft" and not call.error:
        _offer(lease, _submitting(call, rights_of(lease.user)))
    stream.write(joined([_in_words(call), *map(_quoted, progress.passages)]))
    return Step()


def _submitting(draft: Call, rights: Rights) -> list[Tool]:
    """The writes that take a draft from this tool's group."""
    tools = {name: offer.tool for name, offer in offers_to(rights).items()}
    group = tools[draft.tool].group if draft.tool in tools else None
    return [
        tool
        for tool in tools.values()
        if (tool.effect, tool.group) == ("write", group)
        and any(argument.get(KIND) == "result" for argument in tool.schema["properties"].values())
    ]


def _offer(lease: Lease, tools: list[Tool]) -> None:
    with lease.fenced() as task:
        task.offers = [tool.name for tool in tools]
        task.save(update_fields=["offers"])


def direct_turn(lease: Lease, progress: Progress, stream: AnswerStream) -> Step:
    """Passages for the question, and the best-matching actions as forms. Nothing here guesses what was meant."""
    message = progress.task.message
    tools = [offer.tool for offer in offers_to(rights_of(lease.user)).values()]
    lookups = [tool for tool in tools if tool.answers_questions]
    if lookups and not progress.steps:
        return Step(requests=[_request(tool.name, {"query": _fitted(message, tool)}) for tool in lookups])

    offers = best_first([tool for tool in tools if tool not in lookups], message)[:FORMS_OFFERED]
    _offer(lease, offers)
    sources = progress.passages[:PASSAGES_SHOWN]
    paragraphs = ["WorkMate is in direct mode, with no chat model to write an answer."]
    paragraphs += [_in_words(call) for call in progress.calls if call.error]
    if sources:
        paragraphs[0] += f" These passages match best{', and actions follow them' if offers else ''}."
    elif not any(call.error for call in progress.calls):
        paragraphs[0] += " Nothing relevant is in the documents that are shared with you."
        paragraphs.append(f"If no action below fits: {_escaped(routes_for('')[-1])}")
    stream.write(joined([*paragraphs, *map(_quoted, sources)]))
    return Step()


def _quoted(source: Source) -> str:
    text = re.sub(r"\[(?=\d)", r"\\[", source.text)  # A document's own `[2]` is not one of our citations.
    quote = "\n".join(f"> {line}" for line in text.splitlines())
    return f"**{_escaped(source.title)}** [{source.number}]\n\n{quote}"


def _request(tool: str, arguments: Any) -> dict[str, Any]:
    return {"id": tool, "name": tool, "arguments": arguments}


def _fitted(message: str, tool: Tool) -> str:
    return message[: tool.schema["properties"]["query"].get("maxLength")]


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<])", r"\\\1", text)


def _in_words(call: Call) -> str:
    result = call.envelope
    if call.error:
        words = f"{call.error['message']} {'' if call.status == Call.Status.REJECTED else result['next_actions'][0]}"
    elif "write" in result:
        words = f"done. {result['write']['object']}"
    else:
        said = (
            "drafted, and not yet sent or submitted." if call.effect == "draft" and "files" not in result else "done."
        )
        said = said if result["status"] == "ok" else ""
        # What to do next with a draft or a sample is worded for a model. The page has buttons for it.
        words = " ".join([said, *(() if call.effect == "draft" or "counts" in result else result["next_actions"])])
    return _escaped(f"{title_of(call.tool)}: {words.strip()}")
