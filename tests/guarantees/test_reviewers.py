"""Who may read an employee's words, and what is left of a conversation that they deleted."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.utils import timezone

from agents.conversations import cards, organising
from agents.conversations.tasks import start_task, start_trial
from agents.models import Conversation, Exchange, Task
from agents.models.commands import ToolCommand
from agents.runtime import loop
from agents.runtime.progress import Progress
from audit.models import Event
from insights.figures import gaps
from insights.figures.counting import collector
from insights.figures.weeks import WEEK, monday_of, start_of
from insights.models import PersonWeek
from insights.retention.expiry import apply_retention
from insights.review.feedback import give_feedback
from permissions.models import Department, User
from tests.insights.conftest import client_of, counting, reviewer, team  # noqa: F401
from tests.support.fake_model import call, say
from tests.support.history import History
from tools.models import Call

# ruff: noqa: F811


def test_feedback_is_read_masked_by_reviewers_on_record_until_it_is_deleted(
    run, model, reviewer, admin_client, make_user
):
    user = make_user(labels=["knowledge.search"])
    task = run(model.script(say("Ten days.")).marker, user).task
    said = {"comment": "Ask zoe@canary.example instead", "correction": "Call 13800138000 about it"}
    give_feedback(task.pk, said, acting_user=user)
    listing, page = "/admin/insights/feedback/", f"/admin/insights/feedback/{task.pk}/change/"
    for text in (admin_client.get(listing).text, admin_client.get(page).text, reviewer.get(listing).text):
        assert (user.username in text, " instead" in text, " about it" in text) == (True, False, False)
    assert admin_client.get(listing, {"correction__contains": "138"}).status_code == 400
    assert user.username not in admin_client.get(listing, {"corrected": "no"}).text

    text = reviewer.get(page).text
    assert [words in text for words in (" instead", " about it", "canary", "13800138000")] == [True, True, False, False]
    assert [one.actor for one in Event.objects.filter(target=f"feedback:{task.pk}")] == [reviewer.user.username]
    organising.delete(task.conversation_id, acting_user=user)
    assert (user.username in reviewer.get(listing).text, reviewer.get(page).status_code) == (False, 302)


def test_after_a_transfer_each_admin_reads_only_what_was_asked_in_their_department(
    counting, run, model, team, make_user, client_of
):
    other, user = Department.objects.create(name=f"After {team}"), make_user(department=team)
    old, new = (client_of(make_user(administers=one, is_staff=True, labels=["tasks.review"])) for one in (team, other))

    def ask_in_vain(words, **more):
        script = model.script(call("find_tools", query=words), say("I cannot."))
        done = run(f"{words} {script.marker}", user.username, **more)
        collector.collect()
        gaps.group_batch()
        return done

    before = ask_in_vain("Order a marzipan cake")
    User.objects.filter(pk=user.pk).update(department=other)
    after, continued = ask_in_vain("Book a zeppelin flight"), ask_in_vain("And a taxi", after=before)

    pages = [one.get("/admin/console/gaps/").text for one in (old, new)]
    assert [("marzipan" in page, "zeppelin" in page) for page in pages] == [(True, False), (False, True)]
    traces = [f"/tasks/{one.task.pk}/trace/" for one in (before, after, continued)]
    assert [[one.get(trace).status_code for trace in traces] for one in (old, new)] == [
        [200, 404, 404],
        [404, 200, 404],
    ]


def test_a_deleted_conversation_opens_for_no_reviewer_and_its_results_are_gone(run, model, reviewer, client_of):
    east = User.objects.get(username="east")
    done, kept = (run(model.script(call("search_orders"), say("Marzipan.")).marker, east) for _ in range(2))
    trial = start_trial("Hello", east, acting_user=None)

    def opened(one):
        exchange = Exchange.objects.filter(task=one.task).last()
        return [
            reviewer.get(f"/tasks/{one.task.pk}/trace/").status_code == 200,
            "SO-" in reviewer.get(f"/admin/agents/exchange/{exchange.pk}/change/").text,
            client_of(east).get(f"/api/v1/results/{one.calls[0].reference}/csv/").status_code == 200,
        ]

    assert opened(done) == [True] * 3
    organising.delete(done.task.conversation_id, acting_user=east)
    assert (opened(done), opened(kept)) == ([False] * 3, [True] * 3)
    assert reviewer.get(f"/tasks/{trial.pk}/trace/").status_code == 200


@pytest.mark.parametrize("is_orphan", [False, True])
def test_an_edited_draft_goes_with_its_conversation(run, client_of, is_orphan):
    east = User.objects.get(username="east")
    letter = {"to": [east.email], "subject": "Hello", "body": "As proposed."}
    [draft] = run("Draft", east, command=ToolCommand(tool="draft_mail", arguments=letter)).calls
    command = ToolCommand(tool="send_mail", arguments={"draft": draft.reference})
    task = start_task("Send", conversation=draft.conversation, command=command, acting_user=east)
    loop.run_task(task.pk)
    [card] = Progress.of(task).cards
    cards.edit(card.pk, arguments=letter | {"body": "As edited."}, digest=card.digest, acting_user=east)
    edited = Call.objects.filter(effect="draft", conversation=draft.conversation).exclude(pk=draft.pk)
    download = f"/api/v1/results/{edited.get().reference}/json/"

    organising.delete(task.conversation_id, acting_user=east)
    assert client_of(east).get(download).status_code == 404
    long_ago, thread = timezone.now() - timedelta(31), Conversation.objects.filter(pk=task.conversation_id)
    if is_orphan:
        edited.update(created_at=long_ago)
        thread.delete()
    thread.update(deleted_at=long_ago)
    apply_retention()
    assert not edited.exists()


def test_stored_tasks_get_the_department_that_they_were_surely_asked_in(team, make_user, client_of):
    user, history = make_user(department=team), History()
    tasks = [history.task(user, start_of(monday_of() - back * WEEK), "search_orders") for back in (3, 2, 1, 0)]
    history.save()
    earlier = Department.objects.create(name=f"Before {team}")
    PersonWeek.objects.filter(user=user, monday__lt=monday_of() - WEEK).update(department=earlier)
    stored = Task.objects.filter(user=user).order_by("created_at")
    stored.update(department=None)
    Conversation.objects.filter(pk=tasks[0].conversation_id).update(deleted_at=timezone.now())

    [step] = import_module("insights.migrations.0005_departments_and_deleted_results").Migration.operations
    with connection.schema_editor() as editor:
        step.database_forwards("insights", editor, None, None)
    assert [task.department for task in stored] == [earlier, None, team, team]
    results = [f"/api/v1/results/{Call.objects.get(run=task.pk).reference}/json/" for task in tasks[:2]]
    assert [client_of(user).get(one).status_code for one in results] == [404, 200]
