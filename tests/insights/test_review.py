import random
from datetime import timedelta

import pytest
from django.utils import timezone

from agents.conversations import organising
from agents.conversations.deletion import remove_conversations
from audit.models import Event
from insights.figures import gaps
from insights.figures.counting import collector
from insights.figures.scope import Scope
from insights.figures.weeks import WEEK, monday_of, start_of
from insights.models import AgentCase, Gap, GapTopic, GoldenQuestion, Review
from insights.review.feedback import give_feedback
from insights.review.weekly import draw, reviews_in
from permissions.models import Department, Pilot
from tests.support.fake_model import call, say
from tests.support.history import EMPTY, History, count_all

CONSOLE = "/admin/console/"
pytestmark = pytest.mark.usefixtures("counting")


@pytest.fixture
def corrected(run, model, team, make_user, reviewer):
    """A real task that its employee corrected, drawn for review."""
    user = make_user(department=team, labels=["knowledge.search"])
    script = model.script(call("search_knowledge", query="laptops"), say("Every 24 months [1]."))
    task = run(f"How often are laptops replaced? Mail zoe@canary.example {script.marker}", user).task
    give_feedback(
        task.pk, {"correction": "每36个月, not 24. 1.5万, 2.5kg or 1,200kg, as in SO-204101."}, acting_user=user
    )
    collector.collect()
    reviewer.post(f"{CONSOLE}review/?department={team.pk}")
    return Review.objects.get(task=task)


def test_thirty_conversations_are_drawn_once_each_and_mostly_from_trouble(team, make_user, reviewer):
    week, history, user = monday_of() - WEEK, History(), make_user(department=team)
    for number in range(200):
        trouble = [{"state": "failed", "reason": "model-error"}, {"feedback": {"rating": "bad"}}][number % 2]
        began = start_of(week) + timedelta(seconds=number)
        first = history.task(user, began, **trouble if number < 40 else {})
        history.task(user, began + timedelta(hours=1), conversation=first.conversation)
    history.save()
    count_all()
    scope = Scope.of(reviewer.user, team.pk)
    assert [draw(scope, week, acting_user=reviewer.user, chance=random.Random(1)) for _ in range(2)] == [30, 0]
    drawn = reviews_in(scope, reviewer.user)
    assert drawn.values("task__conversation").distinct().count() == 30
    assert 15 <= drawn.exclude(fact__completed=1, fact__corrected=0).count() < 30  # By chance alone, 6.


def test_a_reviewer_sees_the_masked_trace_on_record_and_keeps_the_case(reviewer, corrected):
    page = reviewer.get(address := f"{CONSOLE}review/{corrected.pk}/")
    assert ("Every 24 months" in page.text, "Messages sent" in page.text, "canary" in page.text) == (True, True, False)
    seen = Event.objects.first()
    assert (seen.action, seen.actor, seen.target) == (
        "task.review",
        reviewer.user.username,
        f"task:{corrected.task_id}",
    )

    passage = page.context["hits"][0].chunk
    for button in [{"passage": passage.pk}, {"case": ""}] * 2:
        reviewer.post(address, {"cause": "model"} | button)
    golden, case = (
        GoldenQuestion.objects.get(labelled_by=reviewer.user.username),
        AgentCase.objects.get(user=corrected.task.user),
    )
    assert (golden.filename, golden.phrase in passage.text) == ("it-equipment.md", True)
    assert (case.must_call, case.replayed) == (["search_knowledge"], [corrected.task.message])
    assert case.must_say.split() == ["36", "15000", "2.5", "1200"]
    assert (
        "canary"
        not in golden.question + case.question + reviewer.get(f"/admin/insights/agentcase/{case.pk}/change/").text
    )
    assert "reasoned or wrote badly" in reviewer.post(address, {"cause": "model", "next": ""}, follow=True).text


def test_reading_takes_the_right_and_ends_when_the_employee_deletes_it(admin_client, reviewer, corrected):
    address = f"{CONSOLE}review/{corrected.pk}/"
    assert [send(address).status_code for send in (admin_client.get, admin_client.post)] == [404, 404]
    for page in ("review/", "gaps/"):
        assert "need an extra right" in admin_client.get(CONSOLE + page).text
        assert admin_client.post(CONSOLE + page).status_code == 403
    organising.delete(corrected.task.conversation_id, acting_user=corrected.task.user)
    assert reviewer.get(address).status_code == 404


def test_gaps_are_grouped_by_meaning_and_come_back_when_asked_again(run, model, team, make_user, reviewer):
    ann, bo = (make_user(department=team, labels=["knowledge.search"]) for _ in range(2))
    history = History()

    def asked(*questions):
        for user, words in questions:
            history.task(user, timezone.now(), ("search_knowledge", EMPTY), message=words, answer="Nothing.")
        history.save()
        collector.collect()
        gaps.group_batch()
        kinds = reviewer.get(f"{CONSOLE}gaps/", {"department": team.pk}).context["kinds"]
        return dict(kinds)

    run(model.script(call("find_tools", query="book a flight"), say("I cannot.")).marker, ann)
    run(model.script(call("search_knowledge", query="laptops"), say("Every 36 months [1].")).marker, ann)
    found = asked(
        (ann, "Are pets allowed at work?"),
        (bo, "可以带宠物上班吗"),
        (ann, "Is there a gym? I am on 13800138000"),
    )
    assert [(one.people, one.times) for one in found["unanswered"]] == [(2, 2), (1, 1)]
    assert (len(found["unsupported"]), "13800138000" in found["unanswered"][1].examples[0].text) == (1, False)
    assert Event.objects.first().action == "gap.review"

    reviewer.post(f"{CONSOLE}gaps/", {"topic": (pets := found["unanswered"][0].pk)})
    assert pets not in [one.pk for one in asked()["unanswered"]]
    assert pets in [one.pk for one in asked((bo, "Can I bring pets to work?"))["unanswered"]]
    for user in (ann, bo):
        remove_conversations(user.conversations.all())
    gaps.delete_old()
    assert not (Gap.objects.filter(department=team).exists() or GapTopic.objects.filter(pk=pets).exists())


def test_a_department_admin_sees_only_their_department(stack, team, make_user, client_of, reviewer):
    other, history = Department.objects.create(name="canary department"), History()
    Pilot.objects.bulk_create(Pilot(department=one, monthly_tokens=0) for one in (team, other))
    people = [make_user(department=team, name="Own Person"), make_user(department=other, name="canary person")]
    own, foreign = (
        history.task(user, timezone.now(), ("search_knowledge", EMPTY), message=words, answer="No.")
        for user, words in zip(people, ["Own words", "canary words"], strict=True)
    )
    history.save()
    collector.collect()
    gaps.group_batch()
    reviewer.post(f"{CONSOLE}review/?department={other.pk}")
    head = client_of(make_user(administers=team, is_staff=True, labels=["tasks.review"]))
    head.post(f"{CONSOLE}review/")

    pages = ["dashboard/", "dashboard/tasks/", "dashboard/tasks/?figure=active", "report/", "review/", "gaps/", "cost/"]
    pages += ["report/?export", "cost/?export", "switches/", f"review/{Review.objects.get(task=own).pk}/"]
    texts = [head.get(CONSOLE + page) for page in pages] + [head.get("/admin/permissions/pilot/"), head.get("/admin/")]
    assert {(one.status_code, "canary" in one.text) for one in texts} == {(200, False)}
    assert ("Own Person" in texts[1].text, "Own words" in texts[5].text) == (True, True)
    hidden = [f"{CONSOLE}{page}?department={other.pk}" for page in pages if "?" not in page and page != "switches/"]
    hidden += [f"{CONSOLE}review/{Review.objects.get(task=foreign).pk}/", f"/tasks/{foreign.pk}/trace/"]
    assert {head.get(page).status_code for page in hidden} == {404}

    tries = [{"department": other.pk}, {"tool": "(writes)"}, {"department": ""}, {"department": team.pk, "resume": ""}]
    assert [head.post(f"{CONSOLE}switches/", form).status_code for form in tries] == [404, 403, 302, 403]
    assert list(Pilot.objects.filter(stage="paused").values_list("department", flat=True)) == [team.pk]
    page = f"/admin/permissions/pilot/{Pilot.objects.get(department=team).pk}/change/"
    assert (head.get(page).status_code, head.post(page, {"stage": "live"}).status_code) == (200, 403)
