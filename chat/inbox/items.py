"""What waits for a person, and what finished while they were away."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.automation.chains.deciders import steps_for
from agents.models import RequestStep, Task
from permissions.models import User
from tools.approvals.confirmations import second_approvals
from tools.models import Confirmation, Notice
from tools.results import attachments

MAX_LISTED = 100
Reason = Task.Reason


@dataclass(frozen=True)
class Item:
    key: str
    what: str  # Holds nothing of the work itself, so it may go into a mail or onto a locked screen.
    at: datetime
    url: str
    text: str = ""
    conversation: str = ""
    has_ended: bool = False


@dataclass(frozen=True)
class Inbox:
    approvals: list[Confirmation]
    waiting: list[Item]
    notices: list[Notice]
    finished: list[Item]

    @cached_property
    def items(self) -> list[Item]:
        page = reverse("inbox")
        approvals = [
            Item(str(one.pk), _("A colleague needs your approval"), one.created_at, page) for one in self.approvals
        ]
        from_colleague, from_workmate = _("A colleague left you a notice"), _("WorkMate has a notice for you")
        notices = [
            Item(str(one.pk), from_colleague if one.sender else from_workmate, one.created_at, page)
            for one in self.notices
        ]
        return [*approvals, *self.waiting, *notices, *self.finished]


def inbox_of(user: User) -> Inbox:
    own_card = Confirmation.objects.filter(call__run=OuterRef("pk"), status="pending", approver_role=None)
    tasks = Task.objects.visible_to(user).defer("answer")
    waiting = tasks.filter(~Q(reason=Reason.CARD) | Exists(own_card), state=Task.State.WAITING).exclude(
        reason=Reason.SUBTASKS
    )
    finished = tasks.filter(is_unread=True, finished_at__isnull=False)
    steps = steps_for(user).select_related("request__requester").order_by("opened_at")[:MAX_LISTED]
    notices = Notice.objects.visible_to(user).filter(dismissed_at=None).select_related("sender")
    return Inbox(
        second_approvals(user),
        [*map(_step_item, steps), *map(_item, waiting.order_by("-waiting_since")[:MAX_LISTED])],
        list(notices.order_by("-created_at")[:MAX_LISTED]),
        list(map(_item, finished.order_by("-finished_at")[:MAX_LISTED])),
    )


def state_in_words(task: Task) -> str:
    match task.reason or task.state:
        case Reason.CARD:
            return _("A task needs your approval")
        case Reason.QUESTION:
            return _("A task has a question for you")
        case Reason.LIMIT | Reason.UNKNOWN_OUTCOME:
            return _("A task asks how to go on")
        case Task.State.DONE if task.origin == Task.Origin.COLLEAGUE and not task.is_one_call:
            return _("You have a reminder")
        case Task.State.DONE:
            return _("A task has finished")
    return _("A task ended unfinished") if task.finished_at else ""


def _step_item(step: RequestStep) -> Item:
    request, at = step.request, step.opened_at or step.request.created_at
    text = f"{request.title} · {request} · {request.requester.get_full_name()}"
    return Item(f"{step.pk} {at.timestamp()}", _("A request needs your decision"), at, request.url, text)


def _item(task: Task) -> Item:
    at = task.finished_at or task.waiting_since or task.created_at
    url = f"{reverse('conversation', args=[task.conversation_id])}#task-{task.parent_id or task.pk}"
    words, files = attachments.split(task.message)
    text, key = words or files[0].name, f"{task.pk} {at.timestamp()}"
    return Item(key, state_in_words(task), at, url, text, str(task.conversation_id), bool(task.finished_at))
