import pytest
from playwright.sync_api import expect

from tests.guarantees.test_edits_and_undo import edit
from tests.support.examples import monday_in
from tools.models import RiskRule


@pytest.fixture
def rule(live):
    made = []
    yield lambda **fields: made.append(RiskRule.objects.create(name="Large limits", **fields))
    RiskRule.objects.filter(pk__in=[one.pk for one in made]).delete()


@pytest.fixture
def checker(make_user, api_of, rule, target):
    """The second approver of limits above 100."""
    user = make_user(rows=[("accounts", "all")])
    rule(tool="set_limit", test="amount", argument="limit", limit=100, approver=user.roles.get())
    api = api_of(user)
    api.user = user
    return api


def waiting_for(api):
    return [card for card in api.get("confirmations/").json()["results"] if card["status"] == "pending"]


def test_above_its_limit_a_write_also_waits_for_a_second_approver(propose, clerk, checker, target):
    assert clerk.approve(propose(clerk, "set_limit", account="A-east", limit=100))["state"] == "done"
    task = propose(clerk, "set_limit", account="A-east", limit=101)
    assert waiting_for(checker) == []
    task = clerk.approve(task)
    [card] = waiting_for(checker)
    assert (task["state"], len(target.writes), card["requester"]) == ("awaiting-confirmation", 1, clerk.user.username)
    assert edit(checker, card, account="A-east", limit=999).status_code == 409
    checker.decide(card).raise_for_status()
    assert (clerk.settled(task)["state"], [one["limit"] for one in target.writes]) == ("done", [100, 101])


def test_nobody_is_their_own_second_approver_or_sees_rows_that_are_not_theirs(
    clerk, checker, target, make_user, api_of
):
    role = checker.user.roles.get()
    role.domain_grants.all().delete()
    checker.user.roles.create(name=f"Rows {role.pk}").domain_grants.create(
        domain=clerk.user.roles.get().domain_grants.get().domain, scope="all"
    )
    outsider = make_user(department="Sales South", rows=[("accounts", "region")])
    for user in (clerk.user, outsider):
        user.roles.add(role)
    card = clerk.approve(clerk.use("set_limit", account="A-east", limit=101))["confirmations"][-1]
    assert [api.decide(card).status_code for api in (clerk, api_of(outsider))] == [404, 404]
    assert (waiting_for(api_of(outsider)), len(waiting_for(checker)), target.writes) == ([], 1, [])


def test_a_second_approver_can_reject(clerk, checker, target):
    task = clerk.approve(clerk.use("set_limit", account="A-east", limit=101))
    checker.decide(task["confirmations"][-1], "reject").raise_for_status()
    assert ("by its second approver" in clerk.settled(task)["answer"], target.writes) == (True, [])


def test_a_rule_catches_an_edit_and_a_card_that_was_already_waiting(clerk, target, rule):
    first, second = (clerk.use("set_limit", account="A-east", limit=limit) for limit in (5, 500))
    rule(tool="set_limit", test="amount", argument="limit", limit=100)
    assert "forbids this: Large limits" in edit(clerk, first["confirmations"][0], account="A-east", limit=500).text
    assert (clerk.approve(second)["calls"][0]["result"]["error"]["code"], target.writes) == ("forbidden_by_rule", [])


def test_a_rule_that_nobody_could_satisfy_says_so_before_any_card(clerk, checker):
    checker.user.is_active = False
    checker.user.save()
    task = clerk.use("set_limit", account="A-east", limit=101)
    assert ("needs a second approver" in task["answer"], task["confirmations"]) == (True, [])


@pytest.mark.parametrize(
    ("fields", "recipients", "is_forbidden"),
    [
        ({"test": "outside"}, {"to": ["West@Larkspur.example"]}, False),
        ({"test": "outside"}, {"to": ["west@larkspur.example"], "bcc": ["a@larkspur.example.net"]}, True),
        (
            {"test": "outside", "inside_domains": "larkspur.example, sister.example"},
            {"to": ["a@sister.example"]},
            False,
        ),
        ({"test": "recipients", "limit": 2}, {"to": ["a@x.example"], "cc": ["b@x.example"]}, False),
        (
            {"test": "recipients", "limit": 2},
            {"to": ["a@x.example"], "cc": ["b@x.example"], "bcc": ["c@x.example"]},
            True,
        ),
        ({"test": "amount", "limit": 1}, {"to": ["a@x.example"]}, False),
    ],
)
def test_rules_see_the_recipients_inside_a_draft(live, rule, fields, recipients, is_forbidden):
    rule(**fields)
    east = live.api("east")
    draft = east.use("draft_mail", subject="S", body="Write to help@elsewhere.example", **recipients)["calls"][0]
    assert east.use("send_mail", draft=draft["result"]["reference"])["calls"][0]["status"] == (
        "failed" if is_forbidden else "awaiting"
    )


def test_the_demo_s_large_purchase_is_approved_on_the_accountant_s_page(live, page_of, unique):
    purchase = {"category": "equipment", "item": unique, "supplier": "S", "purpose": "Lab", "needed_by": monday_in(9)}
    support = live.api("support")
    task = support.approve(support.use("request_purchase", amount=120_000, quotes=3, **purchase))
    card = page_of("finance", "/inbox/").locator(".card", has_text=unique)
    expect(card).to_contain_text("for Priya Raman")
    card.get_by_role("button", name="Approve").click()
    expect(card.locator(".badge")).to_have_text("Approved")
    assert support.settled(task)["calls"][0]["status"] == "succeeded"


def test_a_rule_cannot_name_an_argument_that_does_not_exist(db, admin_client):
    form = {"name": "R", "tool": "set_limit", "test": "amount", "limit": 1, "argument": "limt"}
    assert "its arguments: account, limit" in admin_client.post("/admin/tools/riskrule/add/", form).text
