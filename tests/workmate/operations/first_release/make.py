"""How the backups in this folder were made. They stay as they are, so there is no need to run it again.

It runs on the code of the first release, and so imports that release's modules:

    git worktree add ../first-release 00a8950
    PYTHONPATH=../first-release python tests/workmate/operations/first_release/make.py demo
    PYTHONPATH=../first-release python tests/workmate/operations/first_release/make.py company

Every person, password, key and token in them is made up, and opens nothing else.
"""

# ruff: noqa: E402, I001
import json
import lzma
import os
import re
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

import django
import httpx2

HERE = Path(__file__).parent
home = tempfile.TemporaryDirectory()
os.environ |= {"WORKMATE_HOME": home.name, "DJANGO_SETTINGS_MODULE": "workmate.settings"}
django.setup()

from agents.models import Request, Schedule, Task
from django.conf import settings
from django.utils import timezone
from permissions.accounts import issue_token
from permissions.models import DataDomain, Department, Label, Pilot, Role, User
from tests.support import automation
from tests.support.fake_model import FakeModel, call, say
from tests.support.servers import JsonHandler, serving
from tests.support.stack import Api, Stack
from tests.support.waiting import eventually
from tools.imported.importing import import_tools
from tools.imported.openapi import operations_of
from tools.labels import declare_labels
from tools.models import Connection

PEOPLE = ("admin", "director", "east", "south", "finance", "support", "intern", "purchasing")
TASK_FIELDS = ("state", "reason", "notice", "answer", "citations", "calls", "confirmations", "question", "receipt")
PARTS = {"operationId": "list_parts", "summary": "List parts", "responses": {"200": {"description": "The parts."}}}


class OtherSystem(JsonHandler):
    def do_GET(self):
        self.answer([{"id": "P-1", "name": "Rotor"}])


def client_of(stack, username):
    return Api(stack.url, issue_token(User.objects.get(username=username), can_approve=True, acting_user=None))


def conversations(api, model):
    def ask(person, message, *turns, **more):
        model.script(*turns).marker = message
        return api[person].ask(message, **more)

    lately = str(timezone.localdate() - timedelta(21))
    leave = call("search_knowledge", query="annual leave"), say("Leave grows with your years of service [1].")
    orders = call("search_orders", region="east", from_date=lately), say("华东区最近有这些订单 [1]。")
    rule = call("search_knowledge", query="客户信用与账期"), say("账期取决于客户的信用等级 [1]。")
    ticket = call("create_ticket", title="Broken projector", description="It is in room 4. Call 13812345678.")
    question = call("ask_employee", question="Which quarter?", options=["This one", "The last one"])
    printer = call("create_ticket", title="Printer out of toner", description="Second floor.")
    helper = model.script(printer, say("It is filed."))
    tasks = {
        "english": ask("intern", "How much leave do I get?", *leave),
        "orders": (first := ask("east", "华东区最近的订单有哪些？", *orders)),
        "chinese": ask("east", "客户的账期怎么定？", *rule, conversation=first["conversation"]),
        "card": ask("intern", "Report the projector.", ticket),
        "question": ask("finance", "How are collections?", question),
        "specialist": ask("finance", "Get toner.", call("hand_over", specialist="process", task=helper.marker)),
        "command": api["south"].ask(f"/search_orders region=south from_date={lately}"),
        "invalid": api["south"].ask("/search_orders region=moon"),
        "form": api["south"].ask("/create_ticket title=Chair"),
        "refused": api["intern"].use("search_orders"),
        "written": api["support"].approve(api["support"].use("create_ticket", title="Wet floor", description="Hall.")),
        "notice": api["director"].approve(api["director"].use("notify_colleague", colleague="east", text="Call me.")),
    }
    ticket_id = tasks["written"]["calls"][0]["result"]["write"]["object"]
    started = api["support"].approve(api["support"].use("update_ticket", ticket_id=ticket_id, status="in_progress"))
    tasks["undo"] = api["support"].post(f"calls/{started['calls'][0]['id']}/undo/").raise_for_status().json()
    tasks["rejected"] = api["south"].use("create_ticket", title="Second screen", description="For my desk.")
    api["south"].decide(tasks["rejected"]["confirmations"][0], "reject").raise_for_status()
    file = api["finance"].post("files/", files={"file": ("note.txt", b"Count the stock on Friday.")}).json()
    tasks["attachment"] = api["finance"].use("read_document", file=file["reference"])
    api["intern"].post(f"tasks/{tasks['english']['id']}/feedback/", json={"rating": "good"}).raise_for_status()
    return tasks


def automated_work(api):
    director, support = api["director"], api["support"]
    daily = {"repeat": "daily", "at": f"{timezone.now() + timedelta(hours=12):%H:%M}", "time_zone": "UTC"}
    find = {"id": "found", "tool": "search_tickets", "arguments": {"query": "Wet floor"}}
    sign = {"title": "Warning sign", "description": "For {{ found.tickets.0.id }}."}
    steps = find, {"id": "made", "tool": "create_ticket", "arguments": sign}
    tasks = {"playbook": automation.run(support, automation.save(support, *steps, name="Signs", answer="Ordered."))}

    post = {"id": "greet", "tool": "notify_colleague", "arguments": {"colleague": "finance", "text": "Good morning."}}
    greeting = automation.save(director, post, name="Greeting")
    [card] = automation.run(director, greeting, dry_run=True)["confirmations"]
    terms = {"digest": card["digest"], "until": str(timezone.localdate() + timedelta(30)), "times_a_day": 3}
    director.post(f"confirmations/{card['id']}/standing/", json=terms).raise_for_status()
    director.approve(director.use("create_schedule", playbook="Greeting", **daily))
    tasks["scheduled"] = director.settled(automation.make_due(Schedule.objects.get(name="Greeting")))

    watch = {"tool": "search_tickets", "arguments": {"query": "Wet floor"}, "only_if": ["status != closed"]}
    support.approve(support.use("create_watcher", name="Floors", message="Please look.", **watch, **daily))
    tasks["watch"] = support.settled({"id": eventually(Schedule.objects.get(name="Floors").runs.first).pk})
    tasks["reminder"] = {"id": Task.objects.get(command__has_key="reminder").pk}

    order = {"item": "Rotors", "supplier": "Tamarack", "amount": 900, "needed_by": "2099-01-05"}
    tasks["request"] = api["south"].approve(api["south"].use("start_stock_order", **order))
    step = Request.objects.get().steps.get(name="Purchasing")
    accepted = api["purchasing"].post(f"request-steps/{step.pk}/decision/", json={"decision": "approve"})
    return tasks | {"step": accepted.raise_for_status().json()["task"]}


def imported_tool(api, address):
    connection = Connection(name="Stores", system="http", base_url=address)
    connection.token = "stored-token"
    connection.save()
    document = {"openapi": "3.1.0", "paths": {"/parts": {"get": PARTS}}}
    [tool] = import_tools(connection, operations_of(document, address), acting_user=User.objects.get(username="admin"))
    tool.effect, tool.enabled = "read", True
    tool.save()
    declare_labels()
    Role.objects.get(name="Employee").labels.add(Label.objects.get(name=tool.label))
    return {"imported": api["intern"].use(tool.name)}


def session_of(stack, username):
    with httpx2.Client(base_url=stack.url, trust_env=False) as browser:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get("/sign-in/").text)[1]
        browser.post("/sign-in/", data={"username": username, "password": stack.password, "csrfmiddlewaretoken": token})
        return {settings.SESSION_COOKIE_NAME: browser.cookies[settings.SESSION_COOKIE_NAME]}


def demo(stack, model, address):
    """The demo company, with work of every kind. What the API said of each task is kept beside the backup."""
    api = {person: client_of(stack, person) for person in PEOPLE}
    tasks = conversations(api, model) | automated_work(api) | imported_tool(api, address)
    for name, task in tasks.items():
        person = Task.objects.get(pk=task["id"]).user.username
        said = api[person].settled(task)
        tasks[name] = {"person": person} | {key: said[key] for key in ("id", "conversation", *TASK_FIELDS)}
    seen = {
        "tokens": {person: api[person].headers["Authorization"].split()[1] for person in PEOPLE},
        "cookies": {person: session_of(stack, person) for person in PEOPLE},
        "tasks": tasks,
    }
    (HERE / "demo.json").write_text(json.dumps(seen, ensure_ascii=False, indent=1) + "\n")


def company(stack, model, address):
    """A company's own home, with one person and one document. Its service desk speaks the API of the ticket tools."""
    department = Department.objects.create(name="Office")
    Pilot.objects.create(stage="live")
    mei = User.objects.create_user("mei", password="a long pass phrase", department=department)
    role = mei.roles.create(name="Staff")
    role.labels.set(Label.objects.filter(name__in=["collections.create", "knowledge.search", "tickets.create"]))
    role.domain_grants.create(domain=DataDomain.objects.get(name="tickets"), scope="own")
    connection = Connection(name="Service desk", system="tickets", base_url=address)
    connection.token = "stored-token"
    connection.save()
    api = client_of(stack, "mei")
    api.indexed(api.upload(api.collection(), "expenses.md", b"# Taxis\n\nA taxi fare above 300 yuan needs approval."))
    script = model.script(call("search_knowledge", query="taxi fare"), say("Above 300 yuan it needs approval [1]."))
    api.ask(script.marker)
    api.use("create_ticket", title="Lost receipt", description="For a taxi.")


fill, model = {"demo": demo, "company": company}[sys.argv[1]], FakeModel()
options = ["--demo"] if fill is demo else []
with (
    home,
    serving(model.handler()) as model_address,
    serving(OtherSystem) as address,
    Stack(home.name, *options, OPENAI_BASE_URL=f"{model_address}/v1", WORKMATE_LEASE_SECONDS="60") as stack,
):
    fill(stack, model, address)
    stack.run("backup", backup := Path(home.name, "backup.tar")).check_returncode()
    (HERE / f"{fill.__name__}.tar.xz").write_bytes(lzma.compress(backup.read_bytes()))
