"""What people do to a request: decide a step of it, withdraw it, or begin an edit."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from agents.automation.chains import workflow
from agents.automation.chains.deciders import requests_for, steps_for
from agents.automation.playbooks import yaml_files
from agents.automation.playbooks.expressions import filled
from agents.automation.playbooks.library import days_of
from agents.conversations.tasks import start_task
from agents.models import Request, RequestStep, Task
from agents.models.commands import ToolCommand
from audit.chain import record
from common.translation.messages import Message
from permissions.models import User
from permissions.rights import rights_of
from tools.approvals.confirmations import Conflict
from tools.catalogue.registry import offer_to, tool_named

Status = RequestStep.Status


def arguments_of(step: RequestStep) -> Any:
    request, steps = step.request, list(step.request.steps.all())
    made = {f"stage_{stage}": None for stage in range(step.stage)}
    made |= {f"stage_{one.stage}": one.made for one in reversed(steps) if one.made}  # type: ignore[misc]
    own = {"request": str(request), "requester": request.requester.get_full_name()}
    names = days_of(request.requester) | request.details | made | own
    tool = tool_named(step.tool)
    return filled(yaml_files.load(step.arguments) or {}, names, tool.schema if tool else {})


@transaction.atomic
def decide(step_id: int, *, approve: bool, reason: str = "", acting_user: User) -> RequestStep:
    """Accepting a step that has a tool starts a task of the person's own, in which that tool raises its card."""
    request = workflow.locked(RequestStep.objects.get(pk=step_id, request__in=requests_for(acting_user)).request_id)
    if not (step := steps_for(acting_user).filter(pk=step_id).first()):
        raise Conflict("This step is decided, or waits for someone else.")
    if approve and step.tool:
        if not offer_to(acting_user, step.tool):
            raise ValidationError(
                rights_of(acting_user).pilot.refusal
                or Message("This step runs a tool that you do not have. You can only reject it.")
            )
        step.task = start_task(
            f"{request}: {step.name}",
            command=ToolCommand(tool=step.tool, arguments=arguments_of(step), asked_by=request.requester_id),
            origin=Task.Origin.COLLEAGUE,
            acting_user=acting_user,
        )
    workflow.announce(step)
    if step.task:
        step.status = Status.ACCEPTED
    else:
        step.status = Status.DONE if approve else Status.REJECTED
    step.decided_by, step.decided_at, step.comment = acting_user, timezone.now(), reason
    step.save()
    record(f"request.step.{step.status}", f"request:{request.pk}", {"step": step.name}, actor=acting_user)
    workflow.advance(request, acting_user)
    return step


@transaction.atomic
def withdraw(request_id: int, *, acting_user: User) -> Request:
    request = workflow.locked(acting_user.requests.get(pk=request_id).pk)
    if request.status != Request.Status.OPEN:
        raise Conflict("This request has already ended.")
    workflow.end(request, Request.Status.WITHDRAWN, acting_user)
    return request


def begin_edit(request_id: int, *, acting_user: User) -> Task:
    """Gives its form. The edit is a new request, which gets a card and starts from the first step."""
    request = acting_user.requests.get(pk=request_id)
    command = ToolCommand(tool=request.tool, arguments=request.details | {"replaces": str(request)}, is_form=True)
    return start_task(f"{request}: {request.title}", command=command, acting_user=acting_user)
