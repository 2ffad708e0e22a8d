import json
from datetime import timedelta

import pytest
from django.conf import settings

from demo.systems.database import today
from demo.tools.api import probe
from demo.tools.orders import search_orders
from permissions.models import User
from tests.demo.business_support import People, day
from tests.support.fake_model import call, say
from tools.testing import Bench

PURCHASE = {"category": "equipment", "item": "Two benches", "needed_by": day(30), "purpose": "Testing"}


@pytest.fixture
def people(live):
    return People()


def test_this_week_s_tickets_are_found_and_others_stay_private(people):
    week = people["support"].data("search_tickets", from_date=day(-today().weekday()), status="处理中")["tickets"]
    assert {"Payments time out", "订单导出乱码"} <= {one["title"] for one in week}
    assert "VPN drops every hour" not in {one["title"] for one in week}
    assert {one["requester"] for one in people["east"].data("search_tickets")["tickets"]} == {"east"}


def test_only_support_updates_a_ticket_and_done_closes_it(people, unique):
    ticket = people["intern"].data("create_ticket", title=unique, description="It hums")["id"]
    assert [name for name in ("intern", "admin", "director", "support") if people[name].may_use("update_ticket")] == [
        "support"
    ]
    change = {"ticket_id": ticket, "status": "done", "comment": "New fan"}
    card = people["support"].card("update_ticket", **change)
    assert people["support"].data("update_ticket", **change) == card["after"]
    assert people["intern"].data("search_tickets", query=unique)["tickets"] == [card["after"]]
    assert (card["before"]["status"], card["after"]["status"]) == ("open", "closed")
    assert "a status, a comment or both" in people["support"].error("update_ticket", ticket_id=ticket)


def test_a_repeated_key_gets_the_first_answer_and_cannot_be_reused(people, unique):
    def send(text):
        note = {"text": text, "author": "west"}
        return people["west"].http.post("customers/CU-4001/notes", json=note, headers={"Idempotency-Key": unique})

    assert send(unique).json() == send(unique).json()
    assert send("Another").status_code == 422
    notes = people["west"].data("get_customer", customer_id="CU-4001")["notes"]
    assert [one["text"] for one in notes if one["text"] in (unique, "Another")] == [unique]


def test_the_probe_tells_a_read_only_token_from_a_full_one(people):
    full = people["east"].bench
    limited = Bench(full.addresses, secret=settings.HOME.secret("demo-systems-read-only")).context(search_orders)
    assert [probe(one).can_write for one in (full.context(search_orders), limited)] == [True, False]
    assert (limited.http.get("orders").status_code, limited.http.post("tickets", json={}).status_code) == (200, 403)
    assert Bench(full.addresses, secret="wrong").run(search_orders)["error"]["code"] == "permission"


def test_leave_follows_the_policy_and_comes_off_the_balance(people):
    intern, may = people["intern"], today().replace(year=today().year + 1, month=5, day=10)
    monday = may - timedelta(may.weekday())

    def leave(first, last, **more):
        return {
            "first_day": str(monday + timedelta(first)),
            "last_day": str(monday + timedelta(last)),
            "cover": "Kim",
        } | more

    assert "notice" in intern.error("request_leave", **leave(-728, -728))
    assert "no working day" in intern.error("request_leave", **leave(5, 6))
    assert "more leave than remains" in intern.error("request_leave", **leave(0, 21))
    request = intern.data("request_leave", **leave(3, 7, half_day=True))
    assert (request["days"], request["waiting_for"]) == (2.5, "director")
    assert "already requested" in intern.error("request_leave", **leave(4, 4))
    balance = intern.data("get_leave_balance", year=monday.year)
    assert (balance["entitled"], balance["pending"], balance["remaining"]) == (15, 2.5, 12.5)
    people["director"].data("decide_approval", request_id=request["id"], decision="驳回", comment="Trade fair")
    assert intern.data("get_leave_balance", year=monday.year)["remaining"] == 15
    assert [people[name].data("get_leave_balance")["entitled"] for name in ("east", "director")] == [18, 22]


def test_a_large_claim_is_decided_by_each_approver_in_turn_and_by_nobody_else(people):
    east, director, finance = people["east"], people["director"], people["finance"]
    claim = east.data("submit_expense_claim", category="交通", amount=5000.01, ended_on=day(-30), purpose="Flights")
    approve = {"request_id": claim["id"], "decision": "approve"}

    def waits_for(person):
        inbox = person.run("search_approvals", view="待我审批")["data"]["requests"]
        return claim["id"] in [one["id"] for one in inbox]

    assert [waits_for(one) for one in (director, finance, east, people["south"])] == [True, False, False, False]
    assert "their own request" in east.error("decide_approval", **approve)
    assert "waits for someone else" in finance.error("decide_approval", **approve)
    assert people["south"].error("decide_approval", **approve) == "There is no such record."
    direct = (
        east.http.post(f"approvals/{claim['id']}/decision", json={"user": name, "decision": "approve"})
        for name in ("east", "finance", "south")
    )
    assert [answer.status_code for answer in direct] == [403, 409, 404]

    assert director.data("decide_approval", **approve)["waiting_for"] == "finance"
    assert finance.data("decide_approval", **approve)["status"] == "approved"
    assert "is decided" in finance.error("decide_approval", **approve)
    assert east.data("search_approvals", view="mine", kind="报销")["requests"][0]["status"] == "approved"
    assert {one["requester"] for one in east.data("search_approvals", view="mine")["requests"]} == {"east"}


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("submit_expense_claim", {"category": "other", "ended_on": day(-31)}, "within 30 days"),
        ("submit_expense_claim", {"category": "other", "ended_on": day(2)}, "after the trip ends"),
        ("submit_expense_claim", {"category": "meals", "count": 4, "destination": "上海"}, "meal allowance"),
        ("submit_expense_claim", {"category": "entertainment", "count": 2}, "300 a person"),
        ("submit_expense_claim", {"category": "hotel", "count": 2}, "needs a destination"),
        ("submit_expense_claim", {"category": "other", "amount": 1.005}, "two decimals"),
        ("request_purchase", PURCHASE | {"supplier": "S", "needed_by": day(7)}, "10 working days"),
        ("request_purchase", PURCHASE | {"supplier": "S", "amount": 5001, "quotes": 2}, "three written quotes"),
    ],
)
def test_spending_outside_the_policy_is_refused_with_the_rule(people, name, arguments, words):
    usual = {"amount": 601, "purpose": "A visit"} | ({"ended_on": day(-1)} if "claim" in name else {})
    assert words in people["west"].error(name, **usual | arguments)


def test_a_purchase_s_approvers_follow_its_amount_even_when_it_is_split(people, unique):
    west, purchase = people["west"], PURCHASE | {"supplier": unique, "quotes": 3}

    def route(amount):
        return west.card("request_purchase", **purchase, amount=amount)["affects"][0]

    assert "to director, as" in route(5000)
    assert "to director, then finance, as" in route(50_000)
    assert "to finance, then director, as" in route(50_001)
    assert west.data("request_purchase", **purchase, amount=3000)["waiting_for"] == "director"
    assert "to director, then finance, as" in route(3000)
    assert "to finance, as" in people["director"].card("request_purchase", **purchase, amount=10)["affects"][0]


def test_done_finishes_a_project_and_last_week_s_report_stays(people):
    west = people["west"]
    [before] = west.data("get_project_progress")["projects"]
    update = {"project_id": before["id"], "status": "done", "summary": "Handed over"}
    card = west.card("submit_progress_update", **update)
    assert west.data("submit_progress_update", **update) == card["after"]
    assert (card["before"], card["after"]["status"], card["after"]["percent"]) == (before, "finished", 100)
    assert card["after"] in people["director"].data("get_project_progress", status="已完成")["projects"]
    assert west.data("get_project_progress", as_of=day(-7))["projects"] == [before]
    assert "100 percent" in west.error("submit_progress_update", **update, percent=40)


def test_the_logs_count_every_match_and_point_to_the_outage(people):
    assert [
        name for name in ("admin", "support", "east", "director") if people[name].may_use("search_service_logs")
    ] == ["admin", "support"]
    found = people["admin"].data("search_service_logs")
    assert (len(found["lines"]), sum(found["counts_by_level"].values()) > 30_000) == (25, True)
    assert (found["worst_hour"]["start"], found["worst_hour"]["service"]) == (f"{day(-1)}T14:00:00+08:00", "payments")
    hour = {"from_time": f"{day(-1)} 14:00", "to_time": f"{day(-1)} 14:59:59", "service": "支付", "level": "错误"}
    counts = people["support"].data("search_service_logs", **hour)["counts_by_level"]
    assert counts == {"error": found["worst_hour"]["errors"]}
    del people["admin"].bench.rights.rows["logs"]
    assert people["admin"].run("search_service_logs")["data"] is None


def test_the_password_and_addresses_in_the_logs_do_not_reach_the_model(api_of, model):
    script = model.script(
        call("search_service_logs", query="failover"), call("search_service_logs", query="exhausted"), say("Found.")
    )
    task = api_of(User.objects.get(username="admin")).ask(script.marker)
    assert ("Failover to" in script.sent, "pool exhausted" in script.sent) == (True, True)
    assert [text for text in ("Wren-4471", "pay-db-2", "10.24.8.15") if text in script.sent] == []
    assert "10.24.8.15" in json.dumps(task)
