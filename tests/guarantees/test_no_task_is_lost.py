import threading

import psutil
import redis
from celery import current_app
from django.conf import settings

from agents.conversations.tasks import start_task
from agents.models import Task
from knowledge.models import Document
from permissions.models import User
from tests.support.fake_model import Turn, call, say
from tests.support.stack import text_of
from tests.support.waiting import eventually


def test_the_worker_is_killed_while_a_card_waits_and_again_in_mid_answer(live, model, unique):
    never = threading.Event()
    script = model.script(
        call("create_ticket", "I will open one.", title=unique, description="Once"),
        say("The tic", never),
        say("The ticket is open."),
    )
    intern = live.api("intern")
    task = intern.ask(script.marker)
    live.kill("agent-worker")
    intern.decide(task["confirmations"][0])
    eventually(lambda: len(script.requests) == 2)
    with intern.events(task) as events:
        seen = []
        while not text_of(seen).endswith("The tic"):
            seen.append(next(events))
        live.kill("agent-worker")
        seen += events
    task = intern.task(task)
    assert (task["state"], task["answer"]) == ("done", "I will open one.\n\nThe ticket is open.")
    assert text_of(seen) == task["answer"]
    assert len(intern.tickets(unique)) == 1


def test_a_worker_that_was_taken_for_dead_cannot_write_when_it_wakes(live, model):
    wake = threading.Event()
    script = model.script(
        Turn(say=[wake, "Stale."], calls=[("create_ticket", {"title": "T", "description": "D"})]), say("Fresh.")
    )
    intern = live.api("intern")
    task = intern.start(script.marker)
    eventually(lambda: script.requests)
    Task.objects.filter(pk=task["id"]).update(state="queued", lease=None)
    eventually(lambda: len(script.requests) == 2)
    wake.set()
    intern.settled(task)
    intern.use("search_tickets")  # Time enough for the stale one to have tried.
    task = intern.task(task)
    assert (task["state"], task["answer"], task["calls"]) == ("done", "Fresh.", [])


def test_work_that_was_queued_when_redis_was_wiped_still_finishes(live):
    admin = live.api("admin")
    collection = admin.collection()
    workers = [psutil.Process(live.pids()[name]) for name in ("agent-worker", "index-worker")]
    for worker in workers:
        worker.suspend()
    tasks = [admin.start("/search_tickets") for _ in range(5)]
    documents = [admin.upload(collection, f"{number}.txt", b"Some words.") for number in range(3)]
    redis.Redis.from_url(settings.REDIS_URL).flushall()
    for worker in workers:
        worker.resume()
    assert {admin.settled(task)["state"] for task in tasks} == {"done"}
    assert {admin.indexed(document)["status"] for document in documents} == {"ready"}


def test_an_answer_arrives_whole_though_redis_dies_in_the_middle(live, model):
    go_on = threading.Event()
    intern = live.api("intern")
    task = intern.start(model.script(say("First half,", go_on, " second half.")).marker)
    with intern.events(task) as events:
        seen = [next(event for event in events if event.event == "delta")]
        live.kill("valkey")
        go_on.set()
        assert text_of([*seen, *events]) == "First half, second half."
    eventually(live.is_ready)


def test_a_task_goes_on_after_the_database_is_killed(live, model):
    go_on = threading.Event()
    script = model.script(say(go_on, "Still here."))
    intern = live.api("intern")
    task = intern.start(script.marker)
    eventually(lambda: script.requests)
    live.kill("postgres")
    go_on.set()
    eventually(live.is_ready)
    assert intern.settled(task)["answer"] == "Still here."


def test_a_document_whose_indexer_is_killed_still_becomes_ready(live):
    admin = live.api("admin")
    text = "\n\n".join(f"Paragraph {number} is about shelf {number * 7}. " * 9 for number in range(250))
    document = admin.upload(admin.collection(), "long.txt", text.encode())
    eventually(lambda: Document.objects.filter(pk=document["id"], status="indexing").exists())
    live.kill("index-worker")
    assert admin.indexed(document)["status"] == "ready"
    assert Document.objects.get(pk=document["id"]).chunks.filter(position=0).count() == 1


def test_nothing_is_enqueued_before_its_task_is_committed(db, django_capture_on_commit_callbacks, monkeypatch):
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda job, arguments, **_: sent.append(arguments))
    with django_capture_on_commit_callbacks(execute=True):
        task = start_task("Hello", acting_user=User.objects.get(username="intern"))
        assert sent == []
    assert sent == [(str(task.pk),)]
