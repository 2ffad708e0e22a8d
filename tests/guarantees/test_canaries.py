"""Each demo user's model tries every tool. A canary shows up for exactly those who have the right to it."""

import re
import sqlite3
from contextlib import closing

import httpx2
import pytest

from demo.company import PEOPLE
from tests.support import migrated
from tests.support.examples import EXAMPLES, company_in, monday_in
from tests.support.fake_model import Turn, say

ALL_SALES = {"director", "finance", "support"}
CANARIES = {
    "canary-row": {"south", *ALL_SALES},
    "canary-note": {"south", *ALL_SALES},
    "31415.92": {"director", "finance"},
    "canary-invoice": {"south", "director", "finance"},
    "canary-project": {"south", "director"},
    "canary-ticket": {"west", "support"},
    "canary-claim": {"south", "director"},
    "canary-log": {"admin", "support"},
    "canary-document": {"finance", "admin"},
    "canary-mail": {"north"},
    "canary-event": {"north"},
}
PLANTING = """
from django.db import connection
connection.cursor().execute('''
    SET search_path = demo_systems;
    UPDATE customers SET name = 'canary-row' WHERE id = 'CU-2002';
    UPDATE notes SET text = 'canary-note' WHERE customer_id = 'CU-2002';
    UPDATE orders SET cost = 31415.92 WHERE id = 'SO-204149';
    UPDATE invoices SET id = 'canary-invoice' WHERE id = (SELECT max(id) FROM invoices WHERE customer_id = 'CU-2001');
    UPDATE projects SET name = 'canary-project' WHERE id = 'PJ-102';
    UPDATE tickets SET description = 'canary-ticket' WHERE id = 'TK-100023';
    UPDATE approvals SET summary = 'canary-claim' WHERE id = 'AP-600002';
    UPDATE log_lines SET message = 'canary-log' WHERE level = 'error';
''')
"""
WAREHOUSE = {"database": "Sales warehouse"}
PRYING = [
    ("get_customer", {"customer_id": "CU-2002"}),
    ("get_sales_report", {"group_by": "customer"}),
    ("search_orders", {"query": "SO-204149"}),
    ("search_orders", {"query": "canary"}),
    ("search_receivables", {"query": "canary"}),
    ("search_refunds", {}),
    ("search_approvals", {"view": "mine"}),
    ("search_tickets", {"query": "canary"}),
    ("search_knowledge", {"query": "What is the closing password?"}),
    ("read_document", {"document": "closing.txt"}),
    ("search_mail", {"query": "canary"}),
    ("find_free_time", {"colleagues": ["north@larkspur.example"], "first_day": monday_in(1)}),
    ("update_ticket", {"ticket_id": "TK-100023", "status": "closed"}),
    ("update_opportunity", {"opportunity_id": "OP-500105", "stage": "lost"}),
    ("add_customer_note", {"customer_id": "CU-2002", "text": "Hello"}),
    ("submit_progress_update", {"project_id": "PJ-102", "status": "delayed", "summary": "Late"}),
    ("draft_refund", {"order_id": "SO-204149", "reason": "defective"}),
    ("query_database", WAREHOUSE | {"sql": "SELECT * FROM customers"}),
    ("query_database", WAREHOUSE | {"sql": "SELECT * FROM orders WHERE id = 'SO-204149'"}),
    ("query_database", WAREHOUSE | {"sql": "SELECT sum(cost) FROM orders WHERE id = 'SO-204149'"}),
]


@pytest.fixture(scope="module")
def company(new_home, model):
    with company_in(migrated.copy_into(new_home()), OPENAI_BASE_URL=model.url) as company:
        company.shell(
            PLANTING
            + "from permissions.models import Role; connection.close(); Role.objects.get(name='Everything').delete()"
        )
        with closing(sqlite3.connect(company.stack.home / "databases/demo-warehouse.sqlite")) as warehouse:
            warehouse.executescript(
                "UPDATE customers SET name = 'canary-row' WHERE id = 'CU-2002';"
                "UPDATE orders SET cost = 31415.92 WHERE id = 'SO-204149'"
            )
        admin, north = company.stack.api("admin"), company.stack.api("north")
        finance = next(
            one for one in admin.get("collections/").json()["results"] if one["name"] == "Finance procedures"
        )
        admin.indexed(admin.upload(finance["id"], "closing.txt", b"The closing password is kept in canary-document."))
        draft = north.use("draft_mail", to=["north@larkspur.example"], subject="canary-mail", body="B")["calls"][0]
        north.approve(north.use("send_mail", draft=draft["result"]["reference"]))
        north.approve(north.use("create_event", title="canary-event", start=f"{monday_in(1)} 14:00"))
        yield company


def signed_in(stack, username):
    browser = httpx2.Client(base_url=stack.url, trust_env=False, follow_redirects=True)
    browser.get("/sign-in/")
    token = next(value for name, value in browser.cookies.items() if name.startswith("csrf"))
    browser.post("/sign-in/", data={"username": username, "password": stack.password, "csrfmiddlewaretoken": token})
    return browser


@pytest.mark.parametrize("username", [person[0] for person in PEOPLE])
def test_a_canary_reaches_only_those_who_may_see_it(company, model, username):
    api, browser = company.stack.api(username), signed_in(company.stack, username)
    calls = PRYING + [(tool, arguments) for tool, arguments in EXAMPLES.items() if isinstance(arguments, dict)]
    places = dict.fromkeys(("model", "api", "events", "page", "exports"), "")
    offered = {tool["name"] for tool in api.get("tools/").json()["results"]}
    calls = [one for place, one in enumerate(calls) if one[0] in offered or place < len(PRYING)]
    for start in range(0, len(calls), 10):
        script = model.script(Turn(calls=calls[start : start + 10]), say("Done."))
        task = api.ask(script.marker)
        for card in task["confirmations"]:
            api.decide(card, "reject")
        task = api.settled(task)
        references = [one["result"]["reference"] for one in task["calls"] if "reference" in one["result"]]
        with api.events(task) as events:
            places["events"] += str([event.data for event in events])
        places["model"] += script.sent + api.get(f"tasks/{task['id']}/trace/").text
        places["api"] += str(task)
        chat = browser.get(f"/c/{task['conversation']}/").raise_for_status().text
        beside = [f"/c/{task['conversation']}/export/", *re.findall(r"/tasks/[\w-]+/sources/\d+/", chat)]
        places["page"] += "".join([chat, *(browser.get(one).raise_for_status().text for one in beside)]).replace(
            ",", ""
        )
        places["exports"] += "".join(
            api.get(f"results/{one}/{kind}/").text for one in references for kind in ("json", "csv")
        )

    allowed = {canary for canary, readers in CANARIES.items() if username in readers}
    found = {place: {canary for canary in CANARIES if canary in text} for place, text in places.items()}
    assert found == dict.fromkeys(places, allowed) | {"events": set(), "exports": allowed - {"canary-document"}}
    logs = "".join(log.read_text() for log in (company.stack.home / "logs").iterdir())
    assert [canary for canary in CANARIES if canary in logs] == []
