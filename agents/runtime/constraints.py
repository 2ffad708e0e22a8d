"""What the gateway holds each kind of task to."""

import hashlib
import json

from agents.models import Specialist, Task
from agents.runtime.own_tools import STEERING_TOOLS
from tools.catalogue.registry import all_tools
from tools.gateway.constraints import Constraints, Routine


def constraints_for(task: Task) -> Constraints:
    if task.runs_a_playbook:
        assert task.command
        same = json.dumps([task.command[part] for part in ("playbook", "version", "inputs")], sort_keys=True)
        routine = Routine(hashlib.sha256(same.encode()).hexdigest(), f"{task.message} · v{task.command['version']}")
        return Constraints(is_dry=task.is_dry, routine=routine, is_scheduled=task.origin == Task.Origin.SCHEDULE)
    if task.origin == Task.Origin.MCP:
        return Constraints(
            tools=frozenset(name for name, one in all_tools().items() if not (one.starts_a_task or one.steers))
        )
    if not task.parent_id:
        return Constraints(is_dry=task.is_dry, asked_by=(task.command or {}).get("asked_by"))
    if not (specialist := specialist_of(task)):
        return Constraints(tools=frozenset())
    own = (
        name
        for name, tool in all_tools().items()
        if {name, tool.group} & {*specialist.tools}
        and not tool.starts_a_task
        and (specialist.may_write or tool.effect != "write")
    )
    collections = frozenset(specialist.collections.values_list("pk", flat=True))
    return Constraints(
        tools=frozenset([*own, *STEERING_TOOLS]),
        collections=collections if collections or specialist.keeps_to_collections else None,
        is_dry=task.is_dry,
    )


def specialist_of(task: Task) -> Specialist | None:
    return Specialist.objects.filter(name=task.specialist, enabled=True).first() if task.specialist else None
