"""Finding, naming, pinning and deleting one's own conversations."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from agents.conversations.deletion import calls_in, close_results, remove_files
from agents.conversations.tasks import lock_conversation
from agents.models import Conversation, RequestStep, Task
from agents.runtime import states
from agents.streaming import publisher
from audit.chain import record
from common.pubsub import announce_inbox
from common.text import storable
from common.translation.messages import Message
from permissions.models import User
from tools.approvals.confirmations import Conflict
from tools.models import Call, StoredFile

MAX_QUERY_CHARACTERS, MAX_QUERY_WORDS = 200, 10


def words_of(query: str) -> list[str]:
    words = storable(query).split()
    if len(query) > MAX_QUERY_CHARACTERS or len(words) > MAX_QUERY_WORDS:
        raise ValidationError(
            Message(
                "Search for at most {words} words or {characters} characters.",
                words=MAX_QUERY_WORDS,
                characters=MAX_QUERY_CHARACTERS,
            )
        )
    return words


def tasks_with(word: str) -> QuerySet[Task]:
    """Matches by substring, which needs no word boundaries and so suits Chinese."""
    return Task.objects.filter(Q(message__icontains=word) | Q(answer__icontains=word))


def search(query: str, *, acting_user: User) -> QuerySet[Conversation]:
    """Those that hold every word, in the title or anywhere in the text."""
    found = Conversation.objects.visible_to(acting_user)
    for word in words_of(query):
        # Not correlated, so that it runs once whatever the planner's statistics say.
        in_text = tasks_with(word).filter(user=acting_user).values("conversation")
        found = found.filter(Q(title__icontains=word) | Q(pk__in=in_text))
    return found


def change(pk: UUID, *, title: str | None = None, is_pinned: bool | None = None, acting_user: User) -> Conversation:
    conversation = Conversation.objects.visible_to(acting_user).get(pk=pk)
    conversation.title = " ".join((title or conversation.title).split())
    conversation.is_pinned = conversation.is_pinned if is_pinned is None else is_pinned
    conversation.save(update_fields=["title", "is_pinned"])
    return conversation


def mark_read(conversation: UUID | None, *, acting_user: User) -> None:
    """With no conversation given, it marks all of the person's."""
    unread = Task.objects.filter(user=acting_user, is_unread=True, finished_at__isnull=False)
    if (unread.filter(conversation=conversation) if conversation else unread).update(is_unread=False):
        announce_inbox(acting_user.pk)


@transaction.atomic
def delete(pk: UUID, *, acting_user: User) -> None:
    """Its files and whole results go now. The rest is closed to everyone, and the hourly job removes it later."""
    Conversation.objects.visible_to(acting_user).get(pk=pk)
    tasks = lock_conversation(pk, Q(finished_at=None))
    Conversation.objects.filter(pk=pk).update(deleted_at=timezone.now())
    calls = calls_in(Conversation.objects.filter(pk=pk))
    if calls.filter(status=Call.Status.EXECUTING).exists():
        raise Conflict("An action in this conversation is being carried out. Try again when it has ended.")
    if RequestStep.objects.filter(task__conversation=pk, request__ended_at=None).exists():
        raise Conflict("This is your step of a request that is still open, and you may have to undo it.")
    remove_files(StoredFile.objects.filter(Q(conversation=pk) | Q(call__in=calls), user=acting_user))
    close_results(calls)
    for task in tasks:
        if not task.parent_id:
            states.stop(task, "", acting_user)
    record("conversation.delete", f"conversation:{pk}", {}, actor=acting_user)
    publisher.announce_change(pk)
    announce_inbox(acting_user.pk)
