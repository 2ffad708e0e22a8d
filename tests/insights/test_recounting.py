from contextlib import closing

from django.db import connections
from django.utils import timezone

from agents.models import Conversation, Task
from tests.support.history import count_all


def test_a_subtask_that_changed_is_left_uncounted_until_its_locked_parent_can_be_told(live, make_user):
    user = make_user()
    ended = {"user": user, "state": "done", "finished_at": timezone.now(), "origin": "trial", "is_counted": True}
    parent = Task.objects.create(conversation=Conversation.objects.create(user=user), **ended)
    subtask = Task.objects.create(conversation=parent.conversation, parent=parent, **ended)
    uncounted = parent.conversation.tasks.filter(is_counted=False)
    with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
        cursor.execute("BEGIN; SELECT FROM agents_task WHERE id = %s FOR UPDATE", [parent.pk])
        Task.objects.filter(pk=subtask.pk).update(is_counted=False)
        count_all()
        assert list(uncounted.all()) == [subtask]
    count_all()
    assert not uncounted.exists()
