"""Reads the Berkeley Function Calling Leaderboard's files as WorkMate tools, requests and right answers."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from pydantic import BaseModel

from insights.evaluation.datasets import json_lines
from tools.plugin import Tool, arguments_from_schema

_TYPES = {"dict": "object", "float": "number", "tuple": "array"}
LEFT_OUT = ""


@dataclass(frozen=True)
class Request:
    id: str
    text: str
    tool: Tool
    namesakes: set[str]  # Each of them counts as right.
    answers: list[dict[str, Any]]


def read_bfcl(folder: Path) -> tuple[dict[str, Tool], list[Request]]:
    """Functions that share a name but differ get a suffix."""
    tools: dict[str, Tool] = {}
    seen: Counter[str] = Counter()
    namesakes: dict[str, set[str]] = {}
    requests = []
    for file in sorted(folder.glob("BFCL_*.json")):
        answers = folder / "possible_answer" / file.name
        truths = {row["id"]: row["ground_truth"][0] for row in json_lines(answers)} if answers.exists() else {}
        for row in json_lines(file):
            for function in row["function"]:
                name, key = re.sub(r"\W", "_", function["name"])[:60], json.dumps(function, sort_keys=True)
                if key not in tools:
                    seen[name] += 1
                    tools[key] = _tool(f"{name}_{seen[name]}" if seen[name] > 1 else name, function)
                    namesakes.setdefault(name, set()).add(tools[key].name)
                if (right := truths.get(row["id"], {}).get(function["name"])) is not None:
                    text = row["question"][0][-1]["content"]
                    requests.append(
                        Request(row["id"], text, tools[key], namesakes[name], list(_example_answers(right)))
                    )
    return {tool.name: tool for tool in tools.values()}, requests


def _never_run(*_: Any) -> NoReturn:
    raise TypeError("The data set describes its functions, and holds no code for them.")


def _tool(name: str, function: dict[str, Any]) -> Tool:
    return Tool(
        function=_never_run,
        name=name,
        title=re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", function["name"]),
        does=function["description"],
        input=arguments_from_schema(_json_schema(function["parameters"])),
        output=BaseModel,
        use_when="",
        cannot="",
        group="bfcl",
        version=1,
        label="bfcl",
        effect="read",
    )


def _json_schema(node: dict[str, Any]) -> dict[str, Any]:
    schema = {key: value for key, value in node.items() if key not in ("type", "optional")}
    if node.get("type", "any") != "any":
        schema["type"] = _TYPES.get(node["type"], node["type"])
    if "properties" in node:
        schema["properties"] = {name: _json_schema(part) for name, part in node["properties"].items()}
    if "items" in node:
        schema["items"] = _json_schema(node["items"])
    return schema


def _example_answers(possible: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Enough answers that each possible value of each argument is in one."""
    values = {
        name: [one for option in (options if isinstance(options, list) else [options]) for one in _values(option)]
        for name, options in possible.items()
    }
    for turn in range(max(map(len, values.values()), default=1)):
        answer = {name: options[turn % len(options)] for name, options in values.items() if options}
        yield {name: value for name, value in answer.items() if value != LEFT_OUT}


def _values(option: Any) -> list[Any]:
    if isinstance(option, dict):
        return list(_example_answers(option))
    return [[_values(item)[0] for item in option]] if isinstance(option, list) else [option]
