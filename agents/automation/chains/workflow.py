"""Moves a request along its chain. Callers lock it with `locked`, and audit events come after all other locks."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from agents.automation.chains.deciders import approvers_of, deciders_of
from agents.models import Request, RequestStep, Task
from agents.runtime import states
from audit.chain import record
from common.pubsub import announce_inbox
from common.translation.messages import Message, join
from permissions.directory.names import start_of
from permissions.directory.people import manager_of
from permissions.models import User
from tools import notices
from tools.models import Call
from tools.plugin import ToolError

logger = logging.getLogger(__name__)
Status = RequestStep.Status
_END_NOTICES = {
    Request.Status.DONE: gettext_noop("Every step of {request} is done."),
    Request.Status.REJECTED: gettext_noop("{request} was rejected."),
    Request.Status.FAILED: gettext_noop("A step of {request} failed."),
    Request.Status.EXPIRED: gettext_noop("{request} expired, because nobody decided in time."),
}


def locked(request_id: int) -> Request:
    request = Request.objects.select_for_update(no_key=True).get(pk=request_id)
    under_way = Task.objects.filter(pk__in=request.steps.values("task"), finished_at=None)
    list(under_way.order_by("created_at").select_for_update().values_list("pk"))
    return request


def tick() -> None:
    has_ended = Q(status=Status.ACCEPTED) & (Q(task=None) | Q(task__finished_at__isnull=False))
    due = RequestStep.objects.filter(has_ended | Q(status=Status.OPEN, due_at__lte=timezone.now()))
    for request_id in set(due.values_list("request", flat=True)[:200]):
        try:
            with transaction.atomic():
                advance(locked(request_id))
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Request %s could not be moved on", request_id)


def call_of(step: RequestStep) -> Call | None:
    return Call.objects.filter(run=step.task_id).first() if step.task_id else None


def advance(request: Request, acting_user: User | None = None) -> None:
    steps = list(request.steps.all())
    for step in steps:
        if step.status == Status.ACCEPTED:
            _follow_task(step)
        if step.status == Status.OPEN:
            _apply_deadlines(step)
    if request.status != Request.Status.OPEN:
        return
    statuses = {step.status for step in steps}
    if Call.objects.filter(run__in=request.steps.values("task"), status=Call.Status.UNDONE).exists():
        statuses.add(Status.FAILED)
    if bad := next((one for one in (Status.REJECTED, Status.FAILED, Status.EXPIRED) if one in statuses), None):
        end(request, bad, acting_user)
    elif statuses == {Status.DONE}:
        end(request, Request.Status.DONE, acting_user)
    elif not statuses & {Status.OPEN, Status.ACCEPTED}:
        stage = min(step.stage for step in steps if step.status == Status.UPCOMING)
        for step in steps:
            if step.stage == stage:
                step.opened_at = timezone.now()
                _open(step)


def _open(step: RequestStep) -> None:
    step.status, step.decided_by, step.decided_at, step.task, step.comment = Status.OPEN, None, None, None, ""
    _apply_deadlines(step)
    announce(step)


def announce(step: RequestStep) -> None:
    for person in deciders_of(step):
        announce_inbox(person.pk)


def _follow_task(step: RequestStep) -> None:
    call, request = call_of(step), step.request
    if (step.task and not step.task.finished_at) or (call and call.status == Call.Status.EXECUTING):
        return
    if call and call.status in (Call.Status.SUCCEEDED, Call.Status.UNDONE):
        step.status, step.made = Status.DONE, start_of(call.envelope.get("write", {}).get("object", ""), 200)
    elif call and _has_failed_for_good(call):
        step.status = Status.FAILED
    elif request.status == Request.Status.OPEN:  # Nothing was done, so it can be taken again.
        _open(step)
        return
    else:
        step.status = Status.SKIPPED
    step.save()
    record(f"request.step.{step.status}", f"request:{request.pk}", {"step": step.name}, actor=None)
    if request.status != Request.Status.OPEN:
        _offer_undo(step)


def _has_failed_for_good(call: Call) -> bool:
    """Not if the call might work later, or for someone with other rights."""
    if call.status != Call.Status.FAILED:
        return call.status in (Call.Status.PARTLY_DONE, Call.Status.UNKNOWN)
    is_about_rights = call.error["code"] in (ToolError.not_found().code, ToolError.permission("").code, "unknown_tool")
    is_temporary = call.error["retryable"] or call.error["code"] in ("stopped", "dry_run")
    return not (is_temporary or is_about_rights)


def may_have_taken_effect(call: Call | None) -> bool:
    return bool(call and call.effect == "write" and call.status in Call.BEGUN)


def _apply_deadlines(step: RequestStep) -> None:
    assert step.opened_at
    now, request = timezone.now(), step.request
    remind, escalate, expire = (
        step.opened_at + timedelta(hours=hours) for hours in (step.remind_after, step.escalate_after, step.expire_after)
    )
    waiting = Message("“{step}” of {request} still waits for a decision.", step=Message(step.name), request=request)
    if now >= expire:
        step.status = Status.EXPIRED
        announce(step)
    else:
        if now >= remind and not step.is_reminded:
            step.is_reminded = True
            for person in deciders_of(step):
                notices.notify(person, waiting, request.url)
        if now >= escalate and not step.is_escalated:
            step.is_escalated = True
            managers = {manager_of(one) for one in approvers_of(step, request.requester) or [request.requester]}
            for manager in filter(None, managers - {request.requester, *deciders_of(step)}):
                step.escalated_to.add(manager)
                notices.notify(manager, join(" ", [waiting, Message("You can decide it too.")]), request.url)
            record("request.escalate", f"request:{request.pk}", {"step": step.name}, actor=None)
    step.due_at = min((one for one in (remind, escalate, expire) if one > now), default=None)
    step.save()


def end(request: Request, status: str, acting_user: User | None) -> None:
    request.status, request.ended_at = status, timezone.now()
    request.save()
    for step in request.steps.all():
        if step.status == Status.ACCEPTED and step.task:
            states.stop(step.task, "The request ended before this step was done.", None)
        elif step.status in (Status.OPEN, Status.UPCOMING):
            announce(step)
            step.status = Status.SKIPPED
            step.save()
        elif status != Request.Status.DONE:
            _offer_undo(step)
    if status in _END_NOTICES:
        notices.notify(request.requester, Message(_END_NOTICES[Request.Status(status)], request=request), request.url)
    record(f"request.{status}", f"request:{request.pk}", {"user": request.requester.username}, actor=acting_user)


def _offer_undo(step: RequestStep) -> None:
    """Tells whoever did the step, since undoing it takes their rights too."""
    call = call_of(step)
    if call and step.decided_by and call.effect == "write" and call.status in Call.WENT_THROUGH:
        way = Message("You can undo it.") if call.can_be_undone else Message("Take it back in the system itself.")
        text = Message(
            "{request} ended after you had done “{step}”. {way}", request=step.request, step=Message(step.name), way=way
        )
        notices.notify(step.decided_by, text, step.request.url)
