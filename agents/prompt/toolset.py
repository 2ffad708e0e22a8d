"""The few tools that the model is shown at a step. They stay the same from step to step unless more are called for."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from itertools import chain

import numpy as np
from django.db import connection

from agents.prompt import ranking
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import find_tools
from knowledge.indexing.terms import tokenize
from knowledge.inference.client import InferenceUnavailable
from tools.catalogue.registry import all_tools
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.results.attachments import REFERENCE

MAX_TOOLS = 12  # Besides the agent's own three.
MAX_CLAUSES = 4
CONTEXT_WEIGHT = 0.4
_CLAUSE_END = re.compile(r"[，；。！？\n]|[,;.!?] | (?:and|then) |然后|并且?")
_NAME = re.compile(r"\w+_\w+", re.A)


def first_choice(
    tools: Mapping[str, Tool], message: str, before: Sequence[str] = (), used: Sequence[str] = (), scenario: str = ""
) -> list[str]:
    """`before` holds the earlier messages, the latest first, and `used` the tools of the last turn."""
    tools = in_scenario(tools, scenario, message)
    if len(tools) <= MAX_TOOLS:
        return list(tools)
    clauses = [part for part in _CLAUSE_END.split(message[: ranking.READ_CHARACTERS]) if len(part.encode()) > 8]
    clauses = clauses[-MAX_CLAUSES:] if clauses[1:] else []
    requests = [message, *before[:1]]
    found = ranking.scores(list(map(ranking.entry_of, tools.values())), requests, clauses)
    overall = found[0] + CONTEXT_WEIGHT * found[1 : len(requests)].sum(axis=0)
    names = np.array(list(tools))
    best: list[str] = names[np.argsort(-overall, kind="stable")].tolist()
    # A request with several parts needs a tool for each, though one part may outweigh the rest.
    for_parts = [names[np.argmax(row + overall / 4)].item() for row in found[len(requests) :]]
    leaders = [*best[:2], *for_parts]
    return _shortlist(
        tools,
        (name for name, tool in tools.items() if tool.answers_questions),
        _NAME.findall(message),
        leaders,
        _related_tools(tools, leaders),
        _related_tools(tools, list(_related_tools(tools, leaders))),
        [*used[-2:], *_related_tools(tools, used[-1:])],
        readers_for(tools, message),
        best,
    )


def in_scenario(tools: Mapping[str, Tool], scenario: str, message: str) -> Mapping[str, Tool]:
    """One group's tools, those that they need, company knowledge, and what reads the message's files."""
    if not (own := [name for name, tool in tools.items() if tool.group == scenario]):
        return tools
    lookups = [name for name, tool in tools.items() if tool.answers_questions]
    wanted = {*own, *_related_tools(tools, own), *lookups, *readers_for(tools, message)}
    return {name: tool for name, tool in tools.items() if name in wanted}


def readers_for(tools: Mapping[str, Tool], message: str) -> list[str]:
    return _tools_taking(tools, "file") if REFERENCE.search(message) else []


def next_choice(tools: Mapping[str, Tool], progress: Progress) -> list[str]:
    """Adds what the last step found, planned, used or was pointed to, in the place of the weakest matches."""
    last = progress.steps[-1]
    calls = progress.calls_of(last)
    pointed_to: list[str] = []
    for call in calls:
        result = call.envelope
        if call.tool == find_tools.name and not call.error:
            pointed_to += [one.get("name", "") for one in result["data"]["tools"]]
        if call.error.get("code") != "unknown_tool":
            pointed_to += _NAME.findall(" ".join(result["next_actions"]))
        pointed_to += _tools_taking(tools, "result")[:3] if "counts" in result else ()
        pointed_to += _tools_taking(tools, "file")[:3] if "files" in result and call.effect == "read" else ()
    planned = [item.tool for item in progress.plan if item.state != "done"]
    used = [call.tool for call in reversed(progress.calls)]
    after_drafts = _related_tools(tools, [call.tool for call in calls if call.effect == "draft"])
    return _shortlist(tools, pointed_to, planned, after_drafts, used, last.tools)


def warm_up() -> None:
    """Does in the background what the first task would otherwise wait for."""
    import agents.llm.transport  # noqa: F401

    with closing(connection):
        entries = list(map(ranking.entry_of, all_tools().values()))
    tokenize("加载")
    for _ in range(120):
        with suppress(InferenceUnavailable), closing(connection):
            return ranking.prepare(entries, bulk=True)
        time.sleep(0.5)
    return None


def _shortlist(tools: Mapping[str, Tool], *names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(chain(*names)) if name in tools][:MAX_TOOLS]


def _related_tools(tools: Mapping[str, Tool], names: Iterable[str]) -> Iterator[str]:
    """Those that these need or lead to, as a reply needs a mail to be found, and a draft to be sent."""
    for name in filter(tools.__contains__, names):
        tool = tools[name]
        yield from _named_by(tool)
        if tool.effect == "draft":
            takers = (tools[one] for one in _tools_taking(tools, "result"))
            yield from (one.name for one in takers if (one.effect, one.group) == ("write", tool.group))


@lru_cache(maxsize=4096)
def _named_by(tool: Tool) -> list[str]:
    of_arguments = (one.get("description", "") for one in tool.schema["properties"].values())
    return _NAME.findall(" ".join([tool.does, tool.use_when, tool.cannot, *of_arguments]))


def _tools_taking(tools: Mapping[str, Tool], kind: str) -> list[str]:
    """The tools that work on a result or a file, reads first."""
    takers = [
        tool
        for tool in tools.values()
        if any(kind in (one.get(KIND), one.get("items", {}).get(KIND)) for one in tool.schema["properties"].values())
    ]
    return [tool.name for tool in sorted(takers, key=lambda tool: tool.effect != "read")]
