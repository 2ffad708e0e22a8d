"""Deleting conversations and files with all that hangs on them, for their owner, retention and erasure alike."""

from django.db.models import QuerySet

from agents.models import Conversation, Task
from knowledge.stored import delete_after_commit
from tools.models import Call, StoredFile


def remove_conversations(conversations: QuerySet[Conversation]) -> None:
    tasks = Task.objects.filter(conversation__in=conversations)
    remove_calls(Call.objects.filter(run__in=tasks.values("pk")))
    remove_files(StoredFile.objects.filter(conversation__in=conversations.values("pk")))
    conversations.only("pk").delete()


def remove_calls(calls: QuerySet[Call]) -> None:
    remove_files(StoredFile.objects.filter(call__in=calls))
    calls.only("pk").delete()


def remove_files(files: QuerySet[StoredFile]) -> None:
    names = list(files.values_list("content", flat=True))
    files.delete()
    delete_after_commit(names)
