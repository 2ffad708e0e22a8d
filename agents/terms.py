"""What the gateway holds each kind of task to."""

import hashlib
import json

from agents.models import Specialist, Task
from agents.own_tools import STEERING_TOOLS
from tools.registry import all_tools
from tools.terms import Routine, Terms


def terms_of(task: Task) -> Terms:
    if task.runs_a_playbook:
        assert task.command
        same = json.dumps([task.command[part] for part in ("playbook", "version", "inputs")], sort_keys=True)
        routine = Routine(hashlib.sha256(same.encode()).hexdigest(), f"{task.message} · v{task.command['version']}")
        return Terms(is_dry=task.is_dry, routine=routine, is_scheduled=task.origin == Task.Origin.SCHEDULE)
    if task.origin == Task.Origin.MCP:
        return Terms(
            tools=frozenset(name for name, one in all_tools().items() if not (one.starts_a_task or one.steers))
        )
    if not task.parent_id:
        return Terms(is_dry=task.is_dry, asked_by=(task.command or {}).get("asked_by"))
    if not (specialist := specialist_of(task)):
        return Terms(tools=frozenset())
    own = (
        name
        for name, tool in all_tools().items()
        if {name, tool.group} & {*specialist.tools}
        and not tool.starts_a_task
        and (specialist.may_write or tool.effect != "write")
    )
    collections = frozenset(specialist.collections.values_list("pk", flat=True))
    return Terms(
        tools=frozenset([*own, *STEERING_TOOLS]),
        collections=collections if collections or specialist.keeps_to_collections else None,
        is_dry=task.is_dry,
    )


def specialist_of(task: Task) -> Specialist | None:
    return Specialist.objects.filter(name=task.specialist, enabled=True).first() if task.specialist else None
