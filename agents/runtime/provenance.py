"""What the person said, and what the tools gave, as far as a task can have drawn on it."""

from itertools import takewhile
from typing import Any

from django.db.models import Q

from agents.models import PlaybookVersion, RequestStep, Schedule, Step, Task
from agents.models.commands import PlaybookCommand, WatcherCommand
from agents.runtime.steering_tools import ask_employee
from audit.models import Event
from tools.gateway.outbound import Provenance
from tools.models import Call


def provenance_of(task: Task) -> Provenance:
    """A playbook's run stands alone. Any other task has the whole conversation behind it."""
    task = task.root
    within = Task.objects.filter(conversation=task.conversation_id)
    if task.runs_a_playbook:
        within = within.filter(Q(pk=task.pk) | Q(parent=task))
    tasks = list(within.only("message", "command", "origin"))
    calls = list(Call.objects.filter(run__in=[one.pk for one in tasks]).order_by("created_at"))
    replies = Step.objects.filter(task__in=within, reply__isnull=False).values_list("reply", flat=True)
    # An option that was merely clicked is still the model's wording.
    asked = (call for call in calls if call.tool == ask_employee.name and not call.error)
    typed = set(replies) - {option for call in asked for option in call.arguments["options"]}
    said = [one.own_words for one in tasks]
    from_webhooks = [one.command for one in tasks if one.origin == Task.Origin.WEBHOOK]
    posted = [command.given for command in from_webhooks if isinstance(command, PlaybookCommand) and command.given]
    replaced = _replaced_by(task)
    was_restored = _was_restored_since(replaced[-1] if replaced else task)
    return Provenance([*said, *typed, *_own_definition(task)], calls, posted, _writes_of(replaced), was_restored)


def _replaced_by(task: Task) -> list[Task]:
    """The tasks that this one replaced when the person retried or reworded a message, newest first."""
    if task.origin != Task.Origin.PERSON:
        return []
    before = Task.objects.filter(conversation=task.conversation_id, parent=None, created_at__lt=task.created_at)
    newest_first = before.only("is_replaced", "origin", "created_at").order_by("-created_at")
    return list(takewhile(lambda one: one.is_replaced, newest_first))


def _writes_of(tasks: list[Task]) -> list[Call]:
    ids = [one.pk for one in tasks]
    family = Task.objects.filter(Q(pk__in=ids) | Q(parent__in=ids) | Q(parent__parent__in=ids))
    return list(Call.objects.filter(run__in=family.values("pk"), effect="write")) if tasks else []


def _was_restored_since(task: Task) -> bool:
    """A step of a colleague's request is as old as the request."""
    step = RequestStep.objects.filter(task=task).first() if task.origin == Task.Origin.COLLEAGUE else None
    began = step.request.created_at if step else task.created_at
    return Event.objects.filter(action="backup.restore", at__gt=began).exists()


def _own_definition(task: Task) -> list[Any]:
    """The watcher or playbook that the task runs counts as the person's words if they wrote it themselves."""
    match task.command:
        case WatcherCommand(schedule=schedule):
            return [one.work.get("arguments") for one in Schedule.objects.filter(pk=schedule)]
        case PlaybookCommand(playbook=playbook, version=version):
            own = PlaybookVersion.objects.filter(playbook=playbook, number=version, playbook__owner=task.user_id)
            return list(own.values_list("definition", flat=True))
    return []
