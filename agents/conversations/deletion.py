"""Deleting conversations and files with all that hangs on them, for their owner, retention and erasure alike."""

from django.db.models import Func, QuerySet, Value

from agents.models import Conversation, Task
from common.storage import delete_after_commit
from permissions.grants import Deleted, GrantsField
from tools.models import Call, FullResult, StoredFile


def calls_in(conversations: QuerySet[Conversation]) -> QuerySet[Call]:
    """This includes the drafts that were edited on a card, which no task proposed."""
    proposed = Call.objects.filter(run__in=Task.objects.filter(conversation__in=conversations).values("pk"))
    drafts = Call.objects.filter(effect="draft", conversation__in=conversations.values("pk"))
    return Call.objects.filter(pk__in=proposed.order_by().values("pk").union(drafts.order_by().values("pk")))


def remove_conversations(conversations: QuerySet[Conversation]) -> None:
    remove_calls(calls_in(conversations))
    remove_files(StoredFile.objects.filter(conversation__in=conversations.values("pk")))
    conversations.only("pk").delete()


def remove_calls(calls: QuerySet[Call]) -> None:
    remove_files(StoredFile.objects.filter(call__in=calls))
    calls.only("pk").delete()


def close_results(calls: QuerySet[Call]) -> None:
    """Nobody can download them or work on them any more."""
    FullResult.objects.filter(call__in=calls).delete()
    calls.update(grants=Func("grants", Value([Deleted()], GrantsField()), function="jsonb_concat"))


def remove_files(files: QuerySet[StoredFile]) -> None:
    names = list(files.values_list("content", flat=True))
    files.delete()
    delete_after_commit(names)
