from datetime import date, timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from agents.automation.chains import deciders, workflow
from agents.models import Chain, Request
from permissions.models import Department, User
from tests.support.examples import monday_in
from tests.support.pages import press, reload, send, settled
from tests.support.waiting import eventually
from tools.models import RiskRule

ORDER = {"item": "Rotors", "supplier": "Tamarack", "amount": 900, "needed_by": monday_in(3)}


def ask(api, **changes):
    task = api.approve(api.use("start_stock_order", **ORDER | changes))
    return Request.objects.get(call=task["calls"][0]["id"])


def decide(api, request, name, decision="approve"):
    return api.post(f"request-steps/{request.steps.get(name=name).pk}/decision/", json={"decision": decision})


def carry_out(api, request, name):
    task = api.settled(decide(api, request, name).raise_for_status().json()["task"])
    task = api.approve(task) if task["confirmations"] else task
    workflow.tick()
    return task


def statuses(request):
    request.refresh_from_db()
    return " ".join([request.status, *request.steps.values_list("status", flat=True)])


def notices(api, request):
    return [one["text"] for one in api.get("notices/").json()["results"] if one["url"] == request.url]


def test_a_purchase_passes_three_departments_and_a_restart(employee, page_of, live, unique):
    api = employee()
    send(
        page := page_of(api.user),
        f"/start_stock_order item={unique} supplier=Tamarack amount=900 needed_by={monday_in(3)}",
    )
    expect(card := settled(page, "awaiting-confirmation").locator(".card")).to_contain_text(
        "“Warehouse” goes to Storekeeper"
    )
    press(card, "Approve")
    settled(page).locator(".card").get_by_role("link").click()
    request = api.user.requests.get()
    for person in ("purchasing", "finance", "warehouse"):
        theirs = page_of(person, "/inbox/")
        theirs.get_by_role("link", name=str(request)).click()
        expect(theirs.locator("#details")).to_contain_text(unique)
        press(theirs, "Accept, and see its card")
        expect(settled(theirs, "awaiting-confirmation").locator(".edit")).to_have_count(0)
        if person == "finance":
            theirs.context.expected += ["WebSocket", "ERR_CONNECTION"]
            page.context.expected += ["WebSocket", "ERR_CONNECTION"]
            for process in ("agent-worker", "web"):
                live.kill(process)
            eventually(live.is_ready, 90)
        press(theirs, "Approve")
        settled(theirs)
        theirs.close()
    eventually(lambda: statuses(request) == "done done done done", 60)
    reload(page)
    expect(page.locator(".steps > li")).to_contain_text(["Ruth Adeyemi", "周静澜", "韩立山"])
    [order] = live.api("warehouse").use("search_purchase_orders", query=unique)["calls"][0]["result"]["data"][
        "purchase_orders"
    ]
    assert (order["owner"], order["budget_held"], order["delivery_on"]) == ("purchasing", True, monday_in(3))
    assert notices(api, request) == [f"Every step of {request} is done."]


def test_nobody_approves_their_own_request_nor_through_a_deputy(employee, api_of, live):
    buyer, friend = employee("Purchasing"), employee(labels=["purchasing.order"])
    request = ask(buyer, amount=20_000)
    deciders.set_deputy(friend.user.username, timezone.localdate() + timedelta(1), acting_user=buyer.user)
    manager = User.objects.get(username="purchasing")
    assert decide(api_of(manager, can_approve=False), request, "Manager").status_code == 403
    assert decide(live.api("purchasing"), request, "Purchasing").status_code == 409
    assert [decide(live.api("purchasing"), request, "Manager").status_code for _ in range(2)] == [200, 409]
    assert [decide(one, request, "Purchasing").status_code for one in (buyer, friend)] == [409, 404]
    assert ask(live.api("support"), amount=20_000).steps.first().manager.username == "director"


def test_a_deputy_decides_with_their_own_rights(employee):
    buyer, deputy, request = employee("Purchasing"), employee(), ask(employee())
    deciders.set_deputy(deputy.user.username, timezone.localdate() + timedelta(1), acting_user=buyer.user)
    assert "tool that you do not have" in decide(deputy, request, "Purchasing").text
    decide(deputy, request, "Purchasing", "reject").raise_for_status()
    assert statuses(request) == "rejected rejected skipped skipped"


def test_an_edit_restarts_the_chain_and_an_accepted_card_cannot_be_edited(employee, live):
    api, buyer = employee(), live.api("purchasing")
    first = ask(api)
    accepted = buyer.settled(decide(buyer, first, "Purchasing").json()["task"])
    card = accepted["confirmations"][0]
    assert (
        buyer.post(
            f"confirmations/{card['id']}/edit/", json={"digest": card["digest"], "arguments": card["arguments"]}
        ).status_code
        == 409
    )
    second = ask(api, amount=50_000, replaces=str(first))
    workflow.tick()
    assert (statuses(first), statuses(second)) == (
        "replaced skipped skipped skipped",
        "open open upcoming upcoming upcoming",
    )
    assert buyer.decide(card).status_code == 409
    assert "no such request of yours" in employee().use("start_stock_order", **ORDER, replaces=str(second))["answer"]


def test_a_step_is_reminded_once_then_escalated_then_expires(employee, live):
    department = Department.objects.create(
        name=f"Lab {(boss := employee()).user}", parent=boss.user.department, manager=boss.user
    )
    request = ask(api := employee(department), amount=20_000)

    def wait(days):
        request.steps.filter(status="open").update(opened_at=F("opened_at") - timedelta(days), due_at=timezone.now())
        workflow.tick()

    for days, count in ((2, 0), (1, 1), (1, 1)):
        wait(days)
        assert (len(notices(boss, request)), live.api("support").get(f"requests/{request.pk}/").status_code) == (
            count,
            404,
        )
    wait(1)
    assert "You can decide it too" in notices(live.api("support"), request)[0]
    assert deciders.steps_for(User.objects.get(username="support")).filter(request=request).exists()
    wait(9)
    assert (statuses(request), len(notices(api, request))) == ("expired expired skipped skipped skipped", 1)


def test_a_failure_midway_shows_what_was_done_and_offers_its_undo(employee, live, page_of):
    sunday = str(date.fromisoformat(monday_in(3)) - timedelta(1))
    request, buyer = ask(api := employee(), needed_by=sunday), live.api("purchasing")
    backed_out = buyer.settled(decide(buyer, request, "Purchasing").json()["task"])
    buyer.decide(backed_out["confirmations"][0], "reject")
    eventually(lambda: workflow.tick() or statuses(request) == "open open upcoming upcoming")
    order = carry_out(buyer, request, "Purchasing")["calls"][0]["result"]["write"]["object"]
    carry_out(live.api("warehouse"), request, "Warehouse")
    assert statuses(request) == "failed done skipped failed"
    assert notices(buyer, request) == [f"{request} ended after you had done “Purchasing”. You can undo it."]
    shown = page_of(api.user, request.url).content()
    assert [word in shown for word in (order, "/undo/", "Sundays")] == [True, False, False]
    press(page := page_of("purchasing", request.url), "Undo")
    press(settled(page, "awaiting-confirmation"), "Approve")
    settled(page)
    page.goto(request.url)
    expect(page.locator(".steps .badge").first).to_have_text("Undone")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, None),
        ({"fields": "- {name: Cost}"}, "0.name"),
        ({"steps-0-above": "5"}, "field named amount"),
        ({"steps-0-arguments": 'title: "{{ nothing }}"'}, "nothing is not an input"),
        ({"steps-0-arguments": "title: T"}, "needs the argument description"),
    ],
)
def test_an_administrator_defines_a_chain(db, client, changes, cause):
    client.force_login(User.objects.get(username="admin"))
    form = {"name": "access", "title": "Access", "use_when": "x", "fields": "- {name: system}", "enabled": "on"}
    step = {"stage": 1, "name": "IT", "tool": "create_ticket", "arguments": 'title: "{{ system }}"\ndescription: D'}
    step |= dict.fromkeys(("remind_after", "escalate_after", "expire_after"), 5)
    form |= {"steps-TOTAL_FORMS": 1, "steps-INITIAL_FORMS": 0} | {f"steps-0-{name}": one for name, one in step.items()}
    reply = client.post("/admin/agents/chain/add/", form | changes)
    assert cause in reply.text if cause else Chain.objects.get(name="access").steps.count() == 1


def test_the_requester_is_not_the_second_approver_of_a_step(employee, live):
    api, other, buyer = employee("Finance"), employee("Finance"), live.api("purchasing")
    other.user.roles.add(role := api.user.roles.get())
    rule = RiskRule.objects.create(name="Orders", tool="place_purchase_order", test="always", approver=role)
    task = buyer.approve(buyer.settled(decide(buyer, ask(api), "Purchasing").json()["task"]))
    rule.delete()
    assert api.decide(task["confirmations"][-1]).status_code == 404
    assert buyer.delete(f"conversations/{task['conversation']}/").status_code == 409
    assert other.decide(task["confirmations"][-1], "reject").status_code == 200
