"""What a task's calls say about their tools."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Model
from pydantic_core import to_json

from agents.runtime.progress import Progress
from agents.runtime.steering_tools import STEERING_TOOLS
from insights.models import ToolHour, ToolSymptom
from tools.catalogue.registry import all_tools
from tools.models import Call
from tools.plugin import Tool

Outcome, Kind, Status = ToolHour.Outcome, ToolSymptom.Kind, Call.Status
NO_SUCH_TOOL = "(unknown)"
MANY_TRIES = 3
_BY_CODE = {
    "invalid_arguments": Outcome.ARGUMENT,
    **dict.fromkeys(["permission", "unknown_tool", "forbidden_by_rule", "private_address"], Outcome.PERMISSION),
    **dict.fromkeys(["rejected", "expired", "dry_run", "stopped", "repeated_call"], Outcome.NOT_RUN),
    **{one.value: one for one in (Outcome.NOT_FOUND, Outcome.TIMEOUT, Outcome.UPSTREAM, Outcome.CHANGED_FORMAT)},
}


def outcome_of(call: Call) -> str:
    if call.status in (*Call.WENT_THROUGH, Status.UNDONE):
        return Outcome.OK
    return _BY_CODE.get(call.error.get("code", ""), Outcome.OTHER)


def count_calls(tasks: Iterable[Progress]) -> None:
    tools = all_tools()
    hours: dict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0, 0, 0])
    symptoms: dict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0])
    for progress in (member for one in tasks for member in one.family):
        calls = [call for call in progress.calls if call.tool not in STEERING_TOOLS]
        for call in calls:
            tool, outcome = tools.get(call.tool), outcome_of(call)
            key = (_hour(call.created_at), call.tool if tool or call.version else NO_SUCH_TOOL, call.version)
            sums = hours[*key, outcome]
            sums[0] += 1
            if outcome == Outcome.OK:
                sums[1] += call.duration_ms
                sums[2] += len(to_json([call.envelope["data"], call.envelope["evidence"]]))
            for symptom in _symptoms(call, tool, calls) if tool and not progress.task.command else ():
                symptoms[*key, *symptom][0] += 1
    _add(ToolHour, ("hour", "tool", "version", "outcome"), ("calls", "milliseconds", "result_bytes"), hours)
    _add(ToolSymptom, ("hour", "tool", "version", "kind", "detail"), ("calls",), symptoms)


def _hour(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)


def _symptoms(call: Call, tool: Tool, calls: list[Call]) -> Iterator[tuple[str, str]]:
    """Signs that the tool's declaration misled the model, each as a kind and a detail."""
    arguments = tool.schema["properties"]
    if outcome_of(call) == Outcome.ARGUMENT:
        named = (name for name in re.findall(r"[.;] (\w+)[.:]", call.error["message"]) if name in arguments)
        yield Kind.BAD_ARGUMENTS, next(named, "")[:80]
    if "counts" in call.envelope:
        yield Kind.OVERSIZED, ""
    if call.status == Status.REJECTED or call.edited_from is not None:
        before = call.edited_from or call.arguments
        yield Kind.REJECTED, next((name for name in arguments if before.get(name) != call.arguments.get(name)), "")[:80]
    same = [one for one in calls if one.tool == call.tool]
    useless_steps = {one.step for one in same if one.step < call.step and not _was_useful(one)}
    if call.error.get("code") == "repeated_call" or len(useless_steps) >= MANY_TRIES - 1:
        yield Kind.REPEATED, ""
    # A fault in the system, or a missing right, says nothing of the choice.
    was_misplaced = outcome_of(call) in (Outcome.OK, Outcome.ARGUMENT, Outcome.NOT_FOUND)
    if was_misplaced and not any(map(_was_useful, same)):
        following = (one.tool for one in calls if one.step == same[-1].step + 1 and _was_useful(one))
        if instead := next(following, ""):
            yield Kind.WRONGLY_CHOSEN, instead


def _was_useful(call: Call) -> bool:
    return call.envelope.get("status") == "ok" or call.error.get("code") == "dry_run"


def _add(table: type[Model], keys: Sequence[str], sums: Sequence[str], rows: dict[tuple[Any, ...], list[int]]) -> None:
    """The ORM's own upsert can only overwrite."""
    statement = (
        f"INSERT INTO {table._meta.db_table} AS so_far ({', '.join([*keys, *sums])}) "
        f"VALUES ({', '.join(['%s'] * (len(keys) + len(sums)))}) ON CONFLICT ({', '.join(keys)}) "
        f"DO UPDATE SET {', '.join(f'{name} = so_far.{name} + excluded.{name}' for name in sums)}"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(*key, *values) for key, values in rows.items()])
