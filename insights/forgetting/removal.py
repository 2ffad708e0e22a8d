"""Deleting conversations and files with all that hangs on them, for retention and erasure alike."""

from contextlib import suppress

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from redis import RedisError

from agents.live import redis_client
from agents.models import Conversation, Task
from tools.models import Call, StoredFile


def remove_conversations(conversations: QuerySet[Conversation]) -> None:
    tasks = Task.objects.filter(conversation__in=conversations)
    live_texts = [f"live:{pk}" for pk in tasks.values_list("pk", flat=True)]
    remove_calls(Call.objects.filter(run__in=tasks.values("pk")))
    conversations.only("pk").delete()

    def forget_live_texts() -> None:
        with suppress(RedisError):  # They expire by themselves.
            redis_client().delete(*live_texts)

    if live_texts:
        transaction.on_commit(forget_live_texts)


def remove_calls(calls: QuerySet[Call]) -> None:
    remove_files(StoredFile.objects.filter(call__in=calls))
    calls.only("pk").delete()


def remove_files(files: QuerySet[StoredFile]) -> None:
    names = list(files.values_list("content", flat=True))
    files.delete()

    def delete_bytes() -> None:
        for name in names:
            default_storage.delete(name)

    transaction.on_commit(delete_bytes, robust=True)
