"""A working call of every tool, in a demo company whose outside services are stood in for on loopback."""

import io
import json
import wave
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cached_property

from tests.support.stack import Stack
from tools.testing import Reply, json_server

PAGE = b"<html><body><p>Our opening hours are nine to five on every working day of the year.</p></body></html>"
ACCOUNT = {"id": "A", "region": "east"}
DAILY = ("weather_code", "temperature_2m_min", "temperature_2m_max", "precipitation_probability_max")
SET_UP = """
from permissions.models import *
from tools.imported.models import ImportedTool
from tools.catalogue.labels import declare_labels
from tools.models import Connection
for system in ("web-search", "weather", "target", "http"):
    outside = Connection.objects.create(system=system, base_url={0!r}, options={{"geocoding_address": {0!r}}})
words = dict.fromkeys(("title", "does", "use_when", "cannot", "label"), "imported")
for method, path, effect in (("GET", "accounts", "read"), ("POST", "limit", "write")):
    called = dict(name="imported_" + effect, method=method, path=path, effect=effect)
    ImportedTool.objects.create(connection=outside, enabled=True, **called, **words)
declare_labels()
role = User.objects.get(username="director").roles.create(name="Everything")
role.labels.set(Label.objects.all())
for domain in DataDomain.objects.all():
    role.domain_grants.create(domain=domain, scope="all")
User.objects.create_user("nobody")
"""


def monday_in(weeks):
    today = date.today()  # noqa: DTZ011
    return str(today + timedelta(7 * weeks - today.weekday()))


class Company:
    """`director` holds every right here, and `nobody` none."""

    def __init__(self, stack, site, answers):
        self.stack, self.site, self.answers, self.api = stack, site, answers, stack.api("director")

    def shell(self, code):
        done = self.stack.run("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr

    def result(self, tool, /, **arguments):
        task = self.api.use(tool, **arguments)
        [call] = (self.api.approve(task) if task["confirmations"] else task)["calls"]
        assert call["status"] == "succeeded", call["result"]
        return call["result"]

    def attach(self, name, content):
        return self.api.post("files/", files={"file": (name, content)}).raise_for_status().json()["reference"]

    def first(self, tool, rows, /, **arguments):
        return self.result(tool, **arguments)["data"][rows][0]["id"]

    @cached_property
    def totals(self):
        return self.result("get_sales_report", group_by="region")["reference"]

    @cached_property
    def refundable(self):
        return {
            "order_id": self.first("search_orders", "orders", status="delivered"),
            "reason": "defective",
            "amount": 1,
        }

    @cached_property
    def mail(self):
        return self.first("list_unread_mail", "mails")

    def event(self):
        return self.result("create_event", title="Sync", start=f"{monday_in(5)} 09:00")["write"]["object"]

    def picture(self):
        from tests.knowledge.parsers.test_ocr import picture

        picture().save(content := io.BytesIO(), "PNG")
        return self.attach("a.png", content.getvalue())

    def silence(self):
        with wave.open(content := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(bytes(32_000))
        return self.attach("a.wav", content.getvalue())

    def arguments_for(self, tool):
        example = EXAMPLES[tool]
        return example(self) if callable(example) else example


@contextmanager
def company_in(home, **environment):
    answers = {
        "GET /page": Reply(PAGE, headers={"Content-Type": "text/html"}),
        "GET /search": {"results": [{"url": "https://a.example/", "title": "A", "content": "Text"}]},
        "GET /v1/search": {"results": [{"name": "Suzhou", "latitude": 31.3, "longitude": 120.6}]},
        "GET /v1/forecast": {"daily": {"time": ["2030-01-01"], "wind_speed_10m_max": [3]} | dict.fromkeys(DAILY, (3,))},
        "GET /accounts": [ACCOUNT],
        "POST /limit": lambda asked: ACCOUNT | json.loads(asked.body or "{}"),
    }
    environment |= {"WORKMATE_WEB_ALLOWED_NETWORKS": "127.0.0.2/32", "WORKMATE_TOOL_MODULES": "tests.support.plugins"}
    with json_server(answers, "127.0.0.2") as site, Stack(home, "--demo", **environment) as stack:
        company = Company(stack, site, answers)
        company.shell(SET_UP.format(site.address))
        yield company


MAIL = {"to": ["south@larkspur.example"], "subject": "Hello", "body": "Hello."}
PURCHASE = {"item": "Rotors", "supplier": "S", "amount": 900}
EXAMPLES = {
    "add_customer_note": {"customer_id": "CU-1001", "text": "Called."},
    "book_delivery": {"order_id": "PO-700001", "delivery_on": monday_in(2)},
    "cancel_purchase_order": lambda company: {
        "order_id": company.result("place_purchase_order", **PURCHASE)["data"]["id"]
    },
    "create_schedule": {"playbook": "Yesterday's sales", "repeat": "monthly", "day_of_month": 31, "at": "23:59"},
    "create_watcher": {
        "name": "W",
        "tool": "get_sales_report",
        "only_if": ["amount < 0"],
        "message": "M",
        "repeat": "quarterly",
        "day_of_month": 31,
        "at": "23:59",
    },
    "hold_budget": {"order_id": "PO-700001"},
    "list_chain_requests": lambda company: company.result("start_stock_order", **EXAMPLES["start_stock_order"]) and {},
    "list_playbooks": {},
    "place_purchase_order": PURCHASE,
    "search_purchase_orders": {},
    "start_stock_order": PURCHASE | {"needed_by": monday_in(2)},
    "hand_over": {"specialist": "data", "task": "Total the sales."},
    "run_playbook": {"playbook": "Yesterday's sales", "dry_run": True},
    "cancel_event": lambda company: {"event_id": company.event()},
    "check_refund_policy": lambda company: company.refundable,
    "create_event": {"title": "Review", "start": f"{monday_in(4)} 15:00", "repeat": "weekly", "repeat_count": 3},
    "create_ticket": {"title": "Screen", "description": "It flickers."},
    "decide_approval": {"request_id": "AP-600002", "decision": "approve"},
    "describe_database": {"database": "Sales warehouse"},
    "draft_mail": MAIL,
    "draft_refund": lambda company: company.refundable,
    "draft_reply": lambda company: {"mail_id": company.mail, "body": "Yes."},
    "find_colleague": {"managers_only": True},
    "find_free_time": {"colleagues": ["south@larkspur.example"], "first_day": monday_in(2), "last_day": monday_in(3)},
    "get_collection_report": {},
    "get_collection_targets": {},
    "get_customer": {"customer_id": "CU-1001"},
    "get_leave_balance": {},
    "get_project_progress": {},
    "get_sales_report": {"group_by": "month"},
    "get_shipment": {"order_id": "SO-204149"},
    "get_weather": {"place": "Suzhou"},
    "imported_read": {},
    "imported_write": {},
    "list_accounts": {},
    "list_events": {"first_day": monday_in(1), "last_day": monday_in(2)},
    "list_unread_mail": {},
    "make_chart": lambda company: {
        "result": company.totals,
        "kind": "bar",
        "title": "Sales",
        "label_column": "group",
        "value_columns": ["amount"],
    },
    "make_report": lambda company: {"title": "Sales", "text": "# By region", "tables": [company.totals]},
    "make_spreadsheet": lambda company: {"title": "Sales", "results": [company.totals]},
    "notify_colleague": {"colleague": "Daniel Okoro", "text": "Please call."},
    "parse_webpage": lambda company: {"url": f"{company.site.address}/page"},
    "post_to_group": {"group": "All staff", "text": "Hello."},
    "query_database": {"database": "Sales warehouse", "sql": "SELECT product, revenue() FROM orders GROUP BY 1"},
    "read_document": {"document": "annual-leave.md"},
    "read_mail": lambda company: {"mail_id": company.mail},
    "read_picture": lambda company: {"file": company.picture()},
    "read_result": lambda company: {"result": company.totals},
    "remember_preference": {"preference": "Be brief."},
    "request_leave": {"first_day": monday_in(8), "last_day": monday_in(8), "cover": "Kim"},
    "request_purchase": {
        "category": "equipment",
        "item": "Bench",
        "amount": 900,
        "supplier": "S",
        "needed_by": monday_in(8),
        "purpose": "Lab",
    },
    "run_python": lambda company: {"code": "sum(row['amount'] for row in rows)", "results": [company.totals]},
    "search_approvals": {"view": "waiting_for_me"},
    "search_customers": {},
    "search_knowledge": {"query": "How often are laptops replaced?"},
    "search_mail": {"query": "离心机"},
    "search_orders": {"region": "华东大区"},
    "search_receivables": {"region": "south"},
    "search_refunds": {"status": "paid"},
    "search_service_logs": {"level": "error"},
    "search_tickets": {"status": "done"},
    "search_web": {"query": "opening hours"},
    "send_mail": lambda company: {"draft": company.result("draft_mail", **MAIL)["reference"]},
    "set_limit": {"account": "A", "limit": 1},
    "set_limit_with_reconcile": {"account": "A", "limit": 2},
    "submit_expense_claim": {"category": "taxi", "amount": 80, "ended_on": "yesterday", "purpose": "Visit"},
    "submit_progress_update": {"project_id": "PJ-101", "status": "done", "summary": "Handed over."},
    "submit_refund": lambda company: {"draft": company.result("draft_refund", **company.refundable)["reference"]},
    "summarise_result": lambda company: {"result": company.totals, "sum": ["amount"]},
    "transcribe_audio": lambda company: {"file": company.silence()},
    "update_event": lambda company: {"event_id": company.event(), "start": f"{monday_in(5)} 11:00"},
    "update_opportunity": {"opportunity_id": "OP-500101", "stage": "won"},
    "update_ticket": {"ticket_id": "TK-100025", "status": "done"},
}
