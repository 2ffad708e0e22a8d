"""What an employee can do to tasks, from the page and the API alike."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, override

from agents.conversations.slash_commands import read_command
from agents.models import Conversation, Task
from agents.models.commands import Command, PlaybookCommand, ToolCommand
from agents.models.tasks import new_conversation_id
from agents.runtime import states
from agents.streaming import events
from audit.chain import record
from common.locks import lock_until_commit
from common.translation.messages import Message, MessageError
from common.translation.sentences import translated
from permissions.models import User
from permissions.rights import rights_of
from tools.approvals import confirmations
from tools.catalogue.registry import offer_to
from tools.results import attachments

State, Reason = Task.State, Task.Reason
MAX_MESSAGE_CHARACTERS = 20_000
MAX_REPLY_CHARACTERS = 2000
MAX_WORKING_TASKS = 200


class TooManyTasks(MessageError):
    pass


def task_id_for_key(key: UUID, user_id: int) -> UUID:
    """The id depends on the person too, so that no key can name someone else's task."""
    return uuid5(key, str(user_id))


@transaction.atomic
def start_task(
    message: str,
    *,
    key: UUID | None = None,
    conversation: UUID | None = None,
    command: Command | None = None,
    scenario: str = "",
    origin: str = Task.Origin.PERSON,
    personal: Sequence[str] = (),
    from_page: bool = False,
    acting_user: User,
) -> Task:
    message = _checked(message, MAX_MESSAGE_CHARACTERS)
    pk = task_id_for_key(key, acting_user.pk) if key else uuid4()
    if key:
        lock_until_commit(pk)  # Waits for another request that is making this very task.
        if sent_before := Task.objects.filter(pk=pk).first():
            return sent_before
    # Unattended work is stored all the same and fails in the loop, so that its owner can see why.
    if origin == Task.Origin.PERSON and (refusal := rights_of(acting_user).pilot.refusal):
        raise PermissionDenied(refusal)
    if Task.objects.filter(user=acting_user, state__in=[State.QUEUED, State.RUNNING]).count() >= MAX_WORKING_TASKS:
        raise TooManyTasks(
            "You already have {count} tasks in progress. Wait for some to finish.", count=MAX_WORKING_TASKS
        )

    typed = None if command else read_command(message, acting_user)
    conversation_id = _continue_conversation(conversation, acting_user) if conversation else new_conversation_id(pk)
    if not conversation:
        Conversation.objects.create(pk=conversation_id, user=acting_user, title=_title(message, typed, acting_user))
    task = Task(id=pk, conversation_id=conversation_id, user=acting_user, message=message, scenario=scenario)
    task.command, task.is_unread = command or typed, from_page
    task.personal_values = list(personal)
    task.origin, task.is_dry = origin, isinstance(command, PlaybookCommand) and command.dry
    task.language = get_language() or settings.LANGUAGE_CODE
    attachments.claim([message, command] if task.is_own_words else "", conversation_id, acting_user=acting_user)
    states.begin(task)
    details = {"conversation": conversation_id, "characters": len(message), "origin": origin}
    record("task.start", f"task:{task.pk}", details, actor=acting_user)
    return task


def start_unattended(message: str, *, acting_user: User, **more: Any) -> Task:
    with override(language_of(acting_user)):
        return start_task(message, acting_user=acting_user, **more)


@transaction.atomic
def start_trial(
    message: str, user: User, *, after: Task | None = None, command: Command | None = None, acting_user: User | None
) -> Task:
    """A dry run with that person's rights. Its conversation is marked deleted, so it is never listed or kept."""
    conversation = after.conversation if after else Conversation.objects.create(user=user, deleted_at=timezone.now())
    task = Task(
        conversation=conversation, user=user, message=message, command=command, origin=Task.Origin.TRIAL, is_dry=True
    )
    task.language = language_of(user)
    states.begin(task)
    record("task.start", f"task:{task.pk}", {"origin": task.origin, "user": user.username}, actor=acting_user)
    return task


def language_of(user: User) -> str:
    """With no request at hand, the browser's language is known only from the person's last task."""
    used = Task.objects.filter(user=user).order_by("-created_at").values_list("language", flat=True)
    return user.language or used.first() or settings.LANGUAGE_CODE


def _title(message: str, typed: ToolCommand | None, user: User) -> str:
    words, files = attachments.split(message)
    if typed and (offer := offer_to(user, typed.tool)):
        words = words.replace(f"/{offer.tool.name}", translated(offer.tool.title), 1)
    return " ".join((words or files[0].name).split())[:80]


def _continue_conversation(conversation: UUID, user: User) -> UUID:
    with_a_question = Task.objects.filter(user=user, conversation=conversation, reason=Reason.QUESTION)
    for waiting in with_a_question.order_by("created_at").select_for_update():
        resume_with("", waiting)
    if not Conversation.objects.visible_to(user).filter(pk=conversation).update(active_at=timezone.now()):
        raise Conversation.DoesNotExist
    return conversation


@transaction.atomic
def retry(task_id: UUID, message: str | None = None, *, from_page: bool = False, acting_user: User) -> Task:
    """The replaced tasks stay on the page, folded. The model forgets them, unless they changed something."""
    old = Task.objects.visible_to(acting_user).get(pk=task_id)
    following = Q(created_at__gte=old.created_at, is_replaced=False)
    locked = lock_conversation(old.conversation_id, following | Q(finished_at=None))
    replaced = [task for task in locked if task.created_at >= old.created_at and not task.parent_id]
    if old not in replaced or not old.can_be_retried:
        raise confirmations.Conflict("This cannot be sent again.")
    for task in replaced:
        task.is_replaced, task.is_unread = True, False
        states.stop(task, "You stopped this.", acting_user)
        events.emit_state(task)
    summarised = Conversation.objects.filter(pk=old.conversation_id, summarised_until__gte=old.created_at)
    summarised.update(summary="", summarised_until=None, summary_grants=frozenset())
    return start_task(
        message or old.message,
        conversation=old.conversation_id,
        command=None if message else old.command,
        scenario=old.scenario,
        personal=old.personal_values,
        from_page=from_page,
        acting_user=acting_user,
    )


def lock_conversation(conversation: UUID, tasks: Q) -> list[Task]:
    """Takes the locks in the one order: those tasks, then the conversation, which keeps new tasks out."""
    wanted = Task.objects.filter(tasks, conversation=conversation).order_by("created_at").select_for_update()
    list(wanted.values_list("pk"))
    Conversation.objects.select_for_update(no_key=True).get(pk=conversation)
    return list(wanted)  # With any that came in between.


def _checked(message: str, limit: int) -> str:
    if not (message := message.strip()):
        raise ValidationError("The message is empty.")
    if len(message) > limit:
        raise ValidationError(
            Message("The message has {count:,} characters. The limit is {limit:,}.", count=len(message), limit=limit)
        )
    return message


@transaction.atomic
def reply(task_id: UUID, text: str, *, acting_user: User) -> Task:
    """Answers the question that a task waits with."""
    task = _locked(task_id, acting_user)
    if task.reason != Reason.QUESTION:
        raise confirmations.Conflict("The task is not waiting for an answer.")
    resume_with(_checked(text, MAX_REPLY_CHARACTERS), task)
    attachments.claim(text, task.conversation_id, acting_user=acting_user)
    record("task.reply", f"task:{task.pk}", {"characters": len(text)}, actor=acting_user)
    return task


def resume_with(text: str, task: Task) -> None:
    task.steps.filter(number=task.steps.count() - 1).update(reply=text)
    states.move(task, State.QUEUED)


def _locked(task_id: UUID, user: User) -> Task:
    return Task.objects.visible_to(user).select_for_update().get(pk=task_id)


@transaction.atomic
def cancel(task: Task, *, acting_user: User) -> Task:
    """Cancelling a task that has ended changes nothing. An administrator may cancel anyone's."""
    allowed = Task.objects.all() if acting_user.is_superuser else Task.objects.visible_to(acting_user)
    task = allowed.select_for_update().get(pk=task.pk)
    notice = (
        Message("You stopped this.") if task.user_id == acting_user.pk else Message("An administrator stopped this.")
    )
    states.stop(task, notice, acting_user)
    return task


@transaction.atomic
def continue_task(task_id: UUID, *, acting_user: User) -> Task:
    """Gives a task that stopped at a limit, or at an unknown outcome, a new allowance."""
    task = _locked(task_id, acting_user)
    if task.reason not in (Reason.LIMIT, Reason.UNKNOWN_OUTCOME):
        raise confirmations.Conflict("The task is not waiting to be told to go on.")
    reason, task.limits_from_step = task.reason, task.steps.count()
    states.move(task, State.QUEUED)
    record("task.continue", f"task:{task.pk}", {"after": reason}, actor=acting_user)
    return task
