import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from demo.tools.reports import get_collection_report
from permissions.models import User
from tests.demo.business_support import People, day
from tools.plugin import RowScope
from tools.testing import Bench, json_server

SALES_TOOLS = (
    *("search_orders", "get_shipment", "get_sales_report", "search_customers", "get_customer", "search_refunds"),
    *("check_refund_policy", "search_receivables", "get_collection_targets", "get_collection_report"),
    *("draft_refund", "submit_refund", "add_customer_note", "update_opportunity"),
)


@pytest.fixture
def people(live):
    return People()


def test_the_intern_has_no_sales_tool_and_no_sales_rows(people):
    assert [name for name in SALES_TOOLS if people["intern"].may_use(name)] == []
    assert people["intern"].bench.rights.rows.keys() == {"tickets", "approvals"}


def test_orders_are_found_by_dates_and_by_other_names(people):
    found = people["director"].orders(region="华东大区", status="已签收", from_date=day(-60), to_date=day(-20))
    wanted = [one for one in people["east"].orders() if day(-60) <= one["placed_on"] <= day(-20)]
    assert [one["id"] for one in found] == [one["id"] for one in wanted if one["status"] == "delivered"] != []
    assert "before from_date" in people["east"].error("search_orders", from_date=day(0), to_date=day(-1))


def test_a_shipment_s_codes_come_back_in_words(people):
    support = people["support"]
    latest = {one["status"]: one["id"] for one in reversed(support.orders())}
    shipments = {status: support.data("get_shipment", order_id=one) for status, one in latest.items()}
    assert (shipments["open"]["status"], shipments["open"]["carrier"]) == ("not shipped yet", None)
    assert shipments["cancelled"]["status"].startswith("cancelled")
    steps = [event["status"] for event in shipments["delivered"]["events"]]
    assert steps == ["picked up by the carrier", "in transit", "out for delivery", "delivered and signed for"]
    assert shipments["delivered"]["events"][-1]["at"] == f"{shipments['delivered']['delivered_on']}T14:00:00+08:00"


@pytest.mark.parametrize("username", ["director", "east"])
@pytest.mark.parametrize("group_by", ["region", "month", "product", "customer"])
def test_the_sales_report_adds_up_exactly_the_orders_that_one_sees(people, username, group_by):
    totals = {}
    for order in people[username].orders():
        if order["status"] != "cancelled":
            group = order["placed_on"][:7] if group_by == "month" else order[group_by]
            totals[group] = totals.get(group, 0) + order["amount"]
    report = people[username].data("get_sales_report", group_by=group_by)
    assert {row["group"]: row["amount"] for row in report["rows"]} == totals
    assert report["total_amount"] == sum(totals.values())


def test_totals_hold_even_if_the_system_ignores_whose_rows_are_asked_for(people, monkeypatch):
    monkeypatch.setattr("tools.plugin.Context.visible_rows", lambda *_: {})
    assert [row["group"] for row in people["east"].data("get_sales_report")["rows"]] == ["east"]
    assert [row["region"] for row in people["east"].data("get_collection_report")["regions"]] == ["east"]


@pytest.mark.parametrize(("amount", "rate"), [(200, 0), (0, None)])
def test_the_collection_report_hides_another_s_target_and_has_no_rate_of_nothing(amount, rate):
    place = {"region": "east", "department": "Sales"}
    part = place | {"group": "east", "owner": "tester", "invoices": 2, "amount": amount, "collected": 0}
    target = place | {"owner": "boss", "target_percent": 90, "manager": "Boss", "manager_email": "boss@x.example"}
    answers = {"GET /reports/collections": {"totals": [part]}, "GET /collection-targets": {"targets": [target]}}
    with json_server(answers) as server:
        bench = Bench(server.address, rows={"receivables": RowScope(owners=frozenset({"tester"}))})
        [row] = bench.run(get_collection_report)["data"]["regions"]
    assert (row["rate_percent"], row["target_percent"], row["manager_email"]) == (rate, None, None)


def test_the_collection_report_agrees_with_the_invoices_and_names_two_managers(people):
    finance = people["finance"]
    rows = finance.data("get_collection_report")["regions"]
    for row in rows:
        period = {"region": row["region"], "from_date": row["due_from"], "to_date": row["due_to"]}
        invoices = finance.data("search_receivables", **period)["invoices"]
        rate = 100 * sum(one["collected"] for one in invoices) / sum(one["amount"] for one in invoices)
        assert (row["due_from"] <= day(0) <= row["due_to"], row["rate_percent"]) == (True, round(rate, 1))
    below = [row["manager_email"] for row in rows if row["below_target"]]
    assert below == ["south@larkspur.example", "west@larkspur.example"]
    targets = {one["region"]: one["target_percent"] for one in finance.data("get_collection_targets")["targets"]}
    assert targets == {row["region"]: row["target_percent"] for row in rows}


def test_a_note_and_a_changed_opportunity_show_in_the_customer_s_file(people, unique):
    east = people["east"]
    [customer] = east.data("search_customers", query="harbourlight")["customers"]
    [deal] = east.data("get_customer", customer_id=customer["id"])["opportunities"]
    change = {"opportunity_id": deal["id"], "stage": "赢单", "amount": "70,000.50"}
    card = east.card("update_opportunity", **change)
    assert (card["before"], card["after"]) == (deal, deal | {"stage": "won", "amount": 70000.5})
    assert east.data("update_opportunity", **change) == card["after"]
    east.data("add_customer_note", customer_id=customer["id"], text=unique)
    envelope = east.run("get_customer", customer_id=customer["id"])
    file = envelope["data"]
    assert (file["notes"][0]["text"], file["notes"][0]["author"]) == (unique, "east")
    assert file["opportunities"] == [card["after"]]
    personal = {one[field] for one in file["contacts"] for field in ("name", "phone", "email")}
    assert (len(personal), east.bench.result(envelope["reference"]).personal) == (6, personal)


@pytest.mark.parametrize(
    "name", [name for name in SALES_TOOLS if name.startswith("search") or name.endswith(("report", "targets"))]
)
def test_east_s_lists_and_totals_hold_nothing_of_the_south(people, name):
    assert '"south"' in json.dumps(people["south"].data(name))
    assert "south" not in json.dumps(people["east"].data(name)).lower()


def test_each_south_record_looks_missing_to_east(people):
    south, east = people["south"], people["east"]
    order, customer = south.orders(status="delivered")[0]["id"], south.data("search_customers")["customers"][0]["id"]
    file = south.data("get_customer", customer_id=customer)
    project = south.data("get_project_progress")["projects"][0]
    for name, argument, theirs, more in [
        ("get_shipment", "order_id", order, {}),
        ("check_refund_policy", "order_id", order, {"reason": "opened"}),
        ("draft_refund", "order_id", order, {"reason": "opened", "amount": 9_000_000}),
        ("get_customer", "customer_id", customer, {}),
        ("add_customer_note", "customer_id", customer, {"text": "Hello"}),
        ("update_opportunity", "opportunity_id", file["opportunities"][0]["id"], {"stage": "lost"}),
        ("submit_progress_update", "project_id", project["id"], {"status": "done", "summary": "All done"}),
        ("search_refunds", "query", south.data("search_refunds")["refunds"][0]["id"], {}),
        ("search_receivables", "query", south.invoices()[0]["id"], {}),
        ("get_project_progress", "query", project["id"], {}),
    ]:
        missing = theirs[:3] + "0" * len(theirs[3:])
        forbidden, absent = (east.run(name, **{argument: one}, **more) for one in (theirs, missing))
        assert forbidden == absent
        assert forbidden["status"] == "empty" or forbidden["error"]["code"] == "not_found"
    assert east.run("get_sales_report", region="south")["status"] == "empty"
    assert south.data("get_customer", customer_id=customer) == file
    assert south.data("get_project_progress")["projects"] == [project]


def returnable(person, above=0):
    """The latest delivery on which more than this can be refunded."""
    orders = person.orders(status="delivered")
    checks = (person.data("check_refund_policy", order_id=one["id"], reason="unopened") for one in orders)
    return next(check for check in checks if check["refundable"] > above)


def test_the_refund_check_follows_the_written_policy(people):
    director, seen = people["director"], set()
    paid = {one["order_id"]: one["collected"] for one in director.invoices()}
    for order in director.orders(from_date=day(-56)):
        for reason, days, share in [("未开封", 30, 1), ("opened", 14, 0.9), ("wrong item", 7, 1), ("defective", 30, 1)]:
            check = director.data("check_refund_policy", order_id=order["id"], reason=reason)
            in_time = order["status"] == "delivered" and check["delivered_on"] >= day(-days)
            most = min(order["amount"] * share, paid[order["id"]]) - check["already_refunded"] if in_time else 0
            assert (check["eligible"], check["refundable"]) == (most > 0, pytest.approx(most))
            assert "cost" not in check
            seen.add(check["explanation"])
    for words in ("not been signed", "time limit", "warranty", "credit note", "restocking"):
        assert any(words in explanation for explanation in seen), words


def test_a_refund_s_approver_depends_on_its_amount_and_is_never_its_requester(people):
    order = returnable(people["director"], above=50_001)["order_id"]

    def approver(username, amount):
        return people[username].data("check_refund_policy", order_id=order, reason="unopened", amount=amount)[
            "approver"
        ]

    people["east"].bench.rights.rows["sales"] = RowScope(everything=True)
    amounts = (5000, 5000.01, 50_000, 50_000.01)
    assert [approver("east", amount) for amount in amounts] == ["support", "finance", "finance", "director"]
    assert (approver("support", 10), approver("director", 50_001)) == ("director", "finance")


def test_a_refund_is_drafted_submitted_once_and_approved(people, api_of):
    east, order = api_of(User.objects.get(username="east")), returnable(people["east"], above=100)["order_id"]
    [draft] = east.use("draft_refund", order_id=order, reason="defective", amount=100, note="It drifts")["calls"]
    waiting = east.use("submit_refund", draft=draft["result"]["reference"])
    assert waiting["confirmations"][0]["preview"]["after"] == draft["result"]["data"]
    refund = east.approve(waiting)["calls"][0]["result"]["data"]
    assert (refund["status"], refund["amount"], refund["waiting_for"]) == ("pending", 100, "support")
    again = east.use("submit_refund", draft=draft["result"]["reference"])
    assert again["calls"][0]["result"]["error"]["message"] == "This draft has already been submitted."

    people["support"].data("decide_approval", request_id=refund["approval_id"], decision="approve")
    assert [one["status"] for one in people["east"].data("search_refunds", query=order)["refunds"]] == ["approved"]


def test_refunds_sent_at_once_never_add_up_to_more_than_was_paid(people, unique):
    north = people["north"]
    check = returnable(north, above=100)
    claim = {"order_id": check["order_id"], "reason": "unopened", "amount": check["refundable"] // 2 + 1}
    late = north.run("draft_refund", **claim)["reference"]
    bodies = [claim | {"requester": "north", "draft": f"{unique}{number}"} for number in range(8)]
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda body: north.http.post("refunds", json=body), bodies))
    assert sorted(answer.status_code for answer in answers) == [201, *[409] * 7]
    assert "above what is left" in north.error("submit_refund", draft=late)


def test_refunds_of_a_period_need_to_know_which_date_is_meant(people):
    assert "requested or paid" in people["finance"].error("search_refunds", from_date=day(-90))
    everything = people["finance"].data("search_refunds")["refunds"]
    paid_on = next(one["paid_on"] for one in everything if one["paid_on"])
    found = people["finance"].data("search_refunds", date_of="paid", from_date=paid_on, to_date=paid_on)["refunds"]
    assert found == [one for one in everything if one["paid_on"] == paid_on]
