import os
import uuid
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from agents.models import Conversation, Task
from audit.chain import record
from audit.models import Event
from audit.verifying import verify
from insights.jobs import tidy
from insights.models import Retention
from insights.retention import expiry
from knowledge.models import Document
from tests.support.canaries import places_holding
from tests.support.waiting import eventually
from tools.models import Call, Notice, StoredFile
from tools.results.attachments import claim
from tools.results.store import new_file
from workmate.celery import app


def days_ago(days):
    return timezone.now() - timedelta(days)


@pytest.fixture
def conversation(db, make_user):
    user = make_user()

    def make(text, *, age, finished=True, status="succeeded"):
        thread = Conversation.objects.create(user=user, title=text)
        Conversation.objects.filter(pk=thread.pk).update(active_at=days_ago(age))
        task = thread.tasks.create(user=user, message=text, finished_at=days_ago(age) if finished else None)
        call = Call.objects.create(user=user, run=task.pk, step=0, position=0, arguments={"a": text}, status=status)
        new_file("made.txt", ContentFile(text.encode()), user=user, call=call).save()
        return call

    make.user = user
    return make


def test_nothing_is_removed_until_an_administrator_sets_a_period(conversation, admin_client):
    conversation("Old", age=4000)
    erased, page = verify().erased_payloads, "/admin/insights/retention/1/change/"
    tidy()
    assert (conversation.user.conversations.count(), verify().erased_payloads) == (1, erased)
    assert "greater than or equal to 1" in admin_client.post(page, {"conversation_days": 0}).text
    assert admin_client.post(page, {"conversation_days": 30}).status_code == 302
    tidy()
    assert (conversation.user.conversations.count(), verify().erased_payloads) == (0, erased)
    assert [event.action for event in Event.objects.all()[:2]] == ["retention.remove", "admin.change"]


def test_old_conversations_go_whole_and_unfinished_ones_stay(
    stack, conversation, unique, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(expiry, "ROWS_AT_ONCE", 2)
    user = conversation.user
    for _ in range(5):
        conversation(unique, age=31)
    files = [new_file("a.txt", ContentFile(text.encode()), user=user) for text in (unique, unique, "In use")]
    _unsent, old, named = StoredFile.objects.bulk_create(files)
    Notice.objects.create(pk=uuid.uuid4(), sender=user, recipient=user, text=unique)
    for rows in (StoredFile.objects.filter(user=user), user.notices):
        rows.update(created_at=days_ago(31))
    for file, age in ((old, 31), (named, 29)):
        claim(file.pk, Task.objects.get(pk=conversation(file.pk, age=age).run).conversation_id, acting_user=user)
    conversation("Unfinished", age=31, finished=False)
    conversation("In flight", age=31, status="executing")
    Task.objects.filter(pk=conversation("Ended lately", age=31).run).update(finished_at=days_ago(1))

    Retention.objects.update(conversation_days=30)
    with django_capture_on_commit_callbacks(execute=True):
        tidy()
    assert places_holding(unique) == set()
    assert {one.title for one in user.conversations.all()} == {named.pk, "Unfinished", "In flight", "Ended lately"}
    assert list(StoredFile.objects.filter(user=user, call=None)) == [named]


def test_old_audit_details_go_except_those_of_unfinished_tasks(conversation, monkeypatch):
    monkeypatch.setattr(expiry, "DETAILS_AT_ONCE", 1)
    done, waiting = conversation("Done", age=31), conversation("Unfinished", age=31, finished=False)
    targets, then = [f"call:{done.pk}", f"task:{done.run}", f"call:{waiting.pk}", f"task:{waiting.run}"], days_ago(31)
    with monkeypatch.context() as earlier:
        earlier.setattr(timezone, "now", lambda: then)
        events = [record("test", target, {}, actor=None) for target in targets]
    events.append(record("test", "recent", {}, actor=None))
    erased = verify().erased_payloads

    Retention.objects.update(audit_days=30)
    tidy()
    assert [hasattr(Event.objects.get(pk=one.pk), "payload") for one in events] == [False, False, True, True, True]
    assert (verify().erased_payloads, conversation.user.conversations.count()) == (erased + 2, 2)


def test_a_worker_clears_expired_sessions_and_old_files_without_rows(live, make_user, unique, settings):
    (attached := new_file("a.txt", ContentFile(b"."), user=make_user())).save()
    with_rows = [attached.content.name, Document.objects.first().file.name]
    *stray, fresh = (
        default_storage.save(f"{to}/{unique}", ContentFile(b".")) for to in ("work", "documents/00", "work")
    )
    for name in (*with_rows, *stray):
        os.utime(default_storage.path(name), (0, 0))
    for key, age in ((f"old{unique}", 1), (f"new{unique}", -1)):
        Session.objects.create(pk=key, session_data=Session.objects.encode({}), expire_date=days_ago(age))

    assert "insights.tidy" in settings.TIMED_JOBS
    app.send_task("insights.tidy")
    eventually(lambda: not any(map(default_storage.exists, stray)))
    assert all(map(default_storage.exists, [*with_rows, fresh]))
    assert [one.pk for one in Session.objects.filter(pk__endswith=unique)] == [f"new{unique}"]
