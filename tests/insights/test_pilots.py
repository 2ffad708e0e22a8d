from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from agents.conversations import cards
from agents.conversations.deletion import remove_conversations
from agents.conversations.tasks import start_task
from agents.models import ModelProfile, Spending, Task
from agents.runtime import loop
from agents.runtime.progress import Progress
from audit.models import Event
from knowledge.models import Collection
from knowledge.search.hybrid import search
from permissions import pilots
from permissions.directory.departments import Tree
from permissions.models import Department, Pilot, User
from permissions.rights import rights_of
from tests.support.fake_model import Turn, call, chunk, say
from tools.catalogue.registry import offers_to
from tools.models import Notice

SWITCHES = "/admin/console/switches/"
REMEMBER = "/remember_preference preference=Short"
LABELS = ["preferences.remember", "knowledge.search", "tickets.read"]


@pytest.fixture
def member(pilot, make_user):
    Pilot.objects.filter(department=None).delete()
    return make_user(department=pilot.department, labels=LABELS)


def change(pilot, **fields):
    Pilot.objects.filter(pk=pilot.pk).update(**fields)


def waiting_card(user):
    task = start_task(REMEMBER, acting_user=user)
    loop.run_task(task.pk)
    return task, Progress.of(task).cards[0]


def test_someone_outside_every_pilot_gets_a_polite_page_and_nothing_else(stack, member, make_user, client_of):
    outsider = make_user(labels=LABELS)
    client = client_of(outsider)
    assert "not open to you yet" in client.get("/").text
    refused = client.post("/api/v1/tasks/", {"message": "Hello"}, "application/json")
    assert (refused.status_code, refused.json()["detail"]) == (403, pilots.NOT_IN_A_PILOT)
    assert (offers_to(rights_of(outsider)), search("annual leave", acting_user=outsider).hits) == ({}, [])
    assert search("annual leave", acting_user=member).hits
    assert "What can I do for you" in client_of(member).get("/").text


def test_the_nearest_pilot_that_admits_a_person_counts_and_a_pause_reaches_all_below(member, pilot, make_user):
    inner = Pilot.objects.create(department=Department.objects.create(name="Inner", parent=pilot.department))
    listed, other = make_user(department=inner.department), make_user(department=inner.department)
    inner.members.add(listed)
    change(inner, keeps_to_members=True)

    def pilots_now():
        in_bulk = {user: its.pilot_id for user, (_, its) in pilots.memberships(Tree()).items()}
        each = [rights_of(one).pilot.pilot_id for one in (listed, other, member)]
        assert each == [in_bulk.get(one.pk) for one in (listed, other, member)]
        return each

    assert pilots_now() == [inner.pk, pilot.pk, pilot.pk]
    change(inner, stage="live")
    assert pilots_now() == [inner.pk, inner.pk, pilot.pk]
    change(pilot, stage="paused")
    assert (pilots_now(), rights_of(listed).pilot.refusal) == ([pilot.pk] * 3, pilots.PAUSED)


def test_a_pilot_narrows_tools_and_collections_but_grants_none(stack, member, pilot):
    shared, closed = (Collection.objects.get(name=name) for name in ("Company policies", "Finance procedures"))
    own = Collection.objects.create(name="Mine", owner=member)
    assert Collection.objects.visible_to(member).count() > 2
    change(pilot, tool_groups=["knowledge", "sales"], collections=[shared.pk, closed.pk])
    assert list(offers_to(rights_of(member))) == ["search_knowledge"]
    assert set(Collection.objects.visible_to(member)) == {shared, own}


def test_in_shadow_a_write_is_only_previewed_even_from_an_earlier_card(run, model, member, pilot):
    task, card = waiting_card(member)
    change(pilot, stage="shadow")
    cards.decide(card.pk, approve=True, digest=card.digest, acting_user=member)
    loop.run_task(task.pk)
    done = run(model.script(call("remember_preference", preference="Long"), say("Shown.")).marker, member)
    assert ([one.status for one in done.cards], member.preferences.count()) == (["previewed"], 0)
    assert done.receipt.not_done == ["Remember a preference (only previewed)"]


@pytest.mark.parametrize("what", ["tool", "writes", "department"])
def test_one_switch_stops_a_waiting_card_and_can_be_taken_back(run, admin_client, member, pilot, what):
    form = {
        "tool": {"tool": "remember_preference"},
        "writes": {"tool": "(writes)"},
        "department": {"department": pilot.department_id},
    }[what]
    task, card = waiting_card(member)
    admin_client.post(SWITCHES, form)
    assert Event.objects.first().action in ("switch.off", "pilot.pause")
    cards.decide(card.pk, approve=True, digest=card.digest, acting_user=member)
    loop.run_task(task.pk)
    assert member.preferences.count() == 0
    if what == "department":
        with pytest.raises(PermissionDenied, match="paused"):
            run("/search_knowledge query=leave", member)
    else:
        assert run("/search_knowledge query=leave", member).calls[0].status == "succeeded"
    admin_client.post(SWITCHES, form | {"resume": ""})
    run(REMEMBER, member)
    assert (member.preferences.count(), Pilot.objects.get(pk=pilot.pk).stage) == (1, "pilot")


def test_a_pause_ends_unattended_work_with_its_reason_and_leaves_no_pilot_behind(run, model, admin_user):
    user, before = User.objects.get(username="east"), Pilot.objects.count()
    pilots.pause(user.department_id, acting_user=admin_user)
    script = model.script(say("Hello."))
    task = run(script.marker, user, origin=Task.Origin.WEBHOOK).task
    assert (task.reason, task.notice, script.requests) == ("no-pilot", pilots.PAUSED, [])
    pilots.resume(user.department_id, acting_user=admin_user)
    assert (Pilot.objects.count(), rights_of(user).pilot.refusal) == (before, "")


@pytest.mark.parametrize("budget", [{"monthly_tokens": 400}, {"monthly_cost": Decimal("4.40")}])
def test_a_budget_warns_once_then_stops_the_model_until_it_is_raised(run, model, member, pilot, make_user, budget):
    prices = {"input_price": 10_000, "output_price": 20_000}  # So a request of 100 and 10 tokens costs 1.20.
    ModelProfile.objects.create(name="Own", base_url=model.url, **prices).departments.add(pilot.department)
    head, other_head = make_user(administers=pilot.department), make_user(administers=Department.objects.get(name="IT"))
    change(pilot, **budget)
    script, told = model.script(say("Yes.")), Notice.objects.filter(recipient=head).order_by("created_at")
    counts = [run(script.marker, member) and told.count() for _ in range(4)]
    assert (counts, ["used up" in one.text for one in told]) == ([0, 0, 1, 2], [False, True])
    assert not Notice.objects.filter(recipient=other_head).exists()

    remove_conversations(member.conversations.all())
    stopped = run(f"annual leave {script.marker}", member).task
    assert ("budget" in stopped.notice, "passages" in stopped.answer, len(script.requests)) == (True, True, 4)
    spent = Spending.objects.get(user=member)
    assert (spent.input_tokens, spent.output_tokens, spent.cost) == (400, 40, Decimal("4.8"))
    change(pilot, monthly_tokens=None, monthly_cost=100)
    assert run(script.marker, member).task.answer == "Yes."


def test_a_budget_covers_the_pilots_below_it_and_replies_that_were_cut_off(run, model, member, pilot):
    broken_off = model.script(Turn(raw=[chunk(content="A long answer. " * 50)]))
    run(broken_off.marker, member)
    assert Spending.objects.get(user=member).output_tokens > 3 * 200
    Pilot.objects.create(department=None, monthly_tokens=1000)
    assert run(broken_off.marker, member).was_blocked


def test_a_department_admin_cannot_move_anyone_out_of_a_pause(team, make_user, client_of):
    inner = Pilot.objects.create(department=Department.objects.create(name="Inner", parent=team), stage="paused")
    person, head = (
        User.objects.create_user("moved", department=inner.department),
        make_user(administers=team, is_staff=True),
    )
    page = client_of(head).post(
        f"/admin/permissions/user/{person.pk}/change/", {"is_active": "on", "department": team.pk}
    )
    assert "into or out of a pilot" in page.text


def test_saving_a_page_that_was_opened_before_a_pause_does_not_lift_it(admin_client, admin_user, pilot):
    page = f"/admin/permissions/pilot/{pilot.pk}/change/"
    assert 'name="initial-stage" value="pilot"' in admin_client.get(page).text
    pilots.pause(pilot.department_id, acting_user=admin_user)
    admin_client.post(page, {"stage": "pilot", "initial-stage": "pilot", "monthly_tokens": 5})
    assert Pilot.objects.values_list("stage", "resumes_as", "monthly_tokens").get(pk=pilot.pk) == ("paused", "pilot", 5)


def test_the_form_sets_the_model_keeps_to_members_and_says_what_is_missing(admin_client, team, make_user):
    inside, outside = make_user(department=team, labels=["orders.read"]), make_user()
    profile = ModelProfile.objects.create(name="Own", base_url="https://models.example/v1")
    closed = Collection.objects.get(name="Finance procedures")
    form = {"department": team.pk, "stage": "pilot", "profile": profile.pk, "collections": [closed.pk], "_save": ""}
    form |= {"tool_groups": ["sales", "mail"]}
    page = "/admin/permissions/pilot/add/"
    assert "not in that department" in admin_client.post(page, form | {"members": [outside.pk]}).text
    saved = admin_client.post(page, form | {"members": [inside.pk]}, follow=True).text
    for finding in (
        "People in it: 1.",
        "Nobody in it holds a tool of “Mail”",
        "no rows of: sales",
        "Finance procedures.",
    ):
        assert finding in saved
    assert (profile.departments.get(), Pilot.objects.get(department=team).keeps_to_members) == (team, True)
    assert '"model": "Own"' in Event.objects.first().payload.json
    assert "already has a pilot" in admin_client.post(page, form).text
