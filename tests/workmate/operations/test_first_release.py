"""A home and a backup of the first release open whole, and the work in them goes on."""

import html
import json
import re
import subprocess
from contextlib import contextmanager

import httpx2
import psycopg
import pytest

from tests.support import first_release
from tests.support.fake_model import call, say
from tests.support.first_release import DEMO_BACKUP
from tests.support.servers import JsonHandler, serving
from tests.support.stack import Api, Stack
from tests.support.waiting import eventually
from workmate.home import Home
from workmate.launcher.postgres import postgres
from workmate.launcher.servers import installed_servers

pytestmark = pytest.mark.slow

STORED = json.loads((first_release.FOLDER / "demo.json").read_text())
TASKS = STORED["tasks"]
# Cards, sessions and tokens would have expired by now. The audit chain seals its times, so they stay.
TIMES = """
SELECT table_name, column_name FROM information_schema.columns
WHERE table_schema = 'public' AND data_type = 'timestamp with time zone' AND table_name NOT LIKE 'audit%'
"""
PAGES = {
    "east": ["/inbox/"],
    "director": ["/schedules/", "/playbooks/"],
    "support": ["/schedules/", "/inbox/"],
    "south": ["/requests/", "/requests/1/"],
    "admin": ["/admin/", "/admin/tools/connection/", "/admin/imported/importedtool/", "/knowledge/"],
}


def address_of(home):
    return f"postgres://workmate@/postgres?host={home.sockets}/postgres"


@contextmanager
def database_of(home):
    """Runs the home's PostgreSQL alone, and gives its address."""
    address = address_of(home)

    def answers():
        try:
            psycopg.connect(address).close()
        except psycopg.OperationalError:
            return False
        return True

    child = postgres(home, installed_servers())
    with subprocess.Popen(child.command, env={}, **child.options) as server:
        try:
            eventually(answers, 60)
            yield address
        finally:
            server.send_signal(child.stop_signal)


def bring_up_to_now(address, other_system):
    """As if the first release had stopped a moment ago. The imported tool's server has a new port too."""
    with psycopg.connect(address, autocommit=True) as database:
        [age] = database.execute("SELECT now() - %s::timestamptz", [first_release.taken_at(DEMO_BACKUP)]).fetchone()
        for table, column in database.execute(TIMES).fetchall():
            database.execute(f'UPDATE {table} SET "{column}" = "{column}" + %s', [age])
        database.execute("UPDATE tools_connection SET base_url = %s WHERE name = 'Stores'", [other_system])


class Opened:
    """It reads everything at once, before any test lets the work go on."""

    def __init__(self, stack):
        self.stack = stack
        self.api = {person: Api(stack.url, token) for person, token in STORED["tokens"].items()}
        self.tasks = {name: self.api[task["person"]].task(task) for name, task in TASKS.items()}
        self.english, self.chinese = self._pages("en"), self._pages("zh-CN")

    def _pages(self, language):
        wanted = {name: (task["person"], f"/c/{task['conversation']}/") for name, task in TASKS.items()}
        wanted |= {(person, path): (person, path) for person, paths in PAGES.items() for path in paths}
        return {name: self.text_of(*page, language) for name, page in wanted.items()}

    def text_of(self, person, path, language="en"):
        """In the browser session that the first release began."""
        headers = {"Accept-Language": language}
        with httpx2.Client(cookies=STORED["cookies"][person], headers=headers, trust_env=False, timeout=60) as browser:
            page = browser.get(self.stack.url + path).raise_for_status().text
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())

    def waiting(self, name):
        return self.api[TASKS[name]["person"]], TASKS[name]


@pytest.fixture(scope="module")
def other_system():
    class Handler(JsonHandler):
        def do_GET(self):
            self.answer([{"id": "P-1", "signed_in": self.headers["Authorization"] == "Bearer stored-token"}])

    with serving(Handler) as address:
        yield address


@pytest.fixture(scope="module", params=["home", "backup"])
def opened(request, model, other_system, new_home):
    home = Home(new_home())
    stack = Stack(home.path, "--demo", OPENAI_BASE_URL=model.url, WORKMATE_TOOL_MODULES="", WORKMATE_LEASE_SECONDS="30")
    if request.param == "backup":
        restored = stack.run("restore", DEMO_BACKUP)
        assert restored.returncode == 0, restored.stderr
    with database_of(home) as address:
        if request.param == "home":
            first_release.load_dump(first_release.unpack_as_home(DEMO_BACKUP, home.path), address)
        bring_up_to_now(address, other_system)
    with stack:
        yield Opened(stack)


def as_far_as(stored, today):
    """Today's value without the fields that were added since, and with the times that were moved put back."""
    if isinstance(stored, dict) and isinstance(today, dict):
        return {key: one if key == "expires_at" else as_far_as(one, today.get(key)) for key, one in stored.items()}
    if isinstance(stored, list) and isinstance(today, list) and len(stored) == len(today):
        return [as_far_as(*pair) for pair in zip(stored, today, strict=True)]
    return today


def missing_from(pages, expected):
    return [(name, text, pages[name]) for name, texts in expected.items() for text in texts if text not in pages[name]]


def test_the_api_says_of_each_task_what_it_said_before(opened):
    for name, task in TASKS.items():
        assert as_far_as(task, opened.tasks[name] | {"person": task["person"]}) == task, name


def test_the_pages_show_it_all(opened):
    expected = {
        "english": ["How much leave do I get?", "Leave grows with your years of service", "Annual Leave Policy"],
        "chinese": ["华东区最近有这些订单", "账期取决于客户的信用等级", "SO-"],
        "card": ["Open a service desk ticket titled “Broken projector”", "13812345678", "Approve"],
        "question": ["Which quarter?", "The last one"],
        "specialist": ["Printer out of toner"],
        "command": ["Search orders", "SO-"],
        "form": ["Still needed: Description.", "Create a ticket"],
        "playbook": ["Warning sign"],
        "reminder": ["Please look.", "Wet floor"],
        "attachment": ["Count the stock on Friday."],
        "imported": ["Rotor"],
        ("east", "/inbox/"): ["Call me."],
        ("director", "/schedules/"): ["Greeting", "Notify a colleague"],
        ("support", "/schedules/"): ["Floors"],
        ("south", "/requests/1/"): ["Rotors", "Purchasing", "Warehouse"],
        ("admin", "/admin/imported/importedtool/"): ["stores_list_parts"],
    }
    assert missing_from(opened.english, expected) == []


def test_its_cards_and_notices_show_in_chinese(opened):
    for name, task in TASKS.items():
        for preview in (card["preview"] for card in task["confirmations"]):
            lines = filter(None, [preview["action"], *preview["affects"], preview["undo_note"]])
            assert [line for line in lines if line in opened.chinese[name]] == [], name
    expected = {"card": ["服务台", "Broken projector"], "step": ["采购", "Rotors"], ("east", "/inbox/"): ["Call me."]}
    assert missing_from(opened.chinese, expected) == []


def test_its_documents_are_found(opened):
    assert opened.api["intern"].search("年假有几天")[0]["filename"] == "annual-leave.md"
    source = opened.text_of("intern", f"/tasks/{TASKS['english']['id']}/sources/1/")
    assert "Paid annual leave depends on" in source


def test_an_open_card_is_approved_and_runs_once(opened, model):
    api, task = opened.waiting("card")
    (script := model.script(say("It is reported."))).marker = "Report the projector."
    assert [api.decide(task["confirmations"][0]).status_code for _ in range(2)] == [200, 409]
    done = api.settled(task)
    assert (done["answer"], done["calls"][0]["status"]) == ("It is reported.", "succeeded")
    [ticket] = api.tickets("Broken projector")
    assert ("13812345678" in ticket["description"], "13812345678" in script.sent) == (True, False)


def test_a_follow_up_has_the_earlier_turns_and_their_results(opened, model):
    api, task = opened.waiting("orders")
    result = task["calls"][0]["result"]
    script = model.script(call("search_orders", region="east"), say("还是这些 [1]。"))
    done = api.ask(f"再查一次 {script.marker}", conversation=task["conversation"])
    assert (done["answer"], len(done["citations"])) == ("还是这些 [1]。", 1)
    earlier = json.dumps(script.requests[0], ensure_ascii=False)
    assert [text in earlier for text in ("账期取决于", result["reference"])] == [True, True]
    whole = api.get(f"results/{result['reference']}/json/").raise_for_status()
    assert result["data"]["orders"][0]["id"] in whole.text
    assert opened.api["south"].get(f"results/{result['reference']}/json/").status_code == 404


def test_a_waiting_question_is_answered(opened, model):
    api, task = opened.waiting("question")
    (script := model.script(say("They were good."))).marker = "How are collections?"
    api.post(f"tasks/{task['id']}/reply/", json={"text": "The one before last"}).raise_for_status()
    assert (api.settled(task)["answer"], "The one before last" in script.sent) == ("They were good.", True)


@pytest.mark.parametrize("name", ["playbook", "undo", "specialist"])
def test_other_work_that_waited_on_a_card_ends(opened, name):
    api, task = opened.waiting(name)
    done = api.approve(task)
    assert (done["state"], len(done["receipt"]["done"])) == ("done", 1), done


def test_a_slash_command_is_tried_again(opened):
    api, task = opened.waiting("command")
    again = api.settled(api.post(f"tasks/{task['id']}/retry/", json={}).raise_for_status().json())
    assert again["calls"][0]["result"]["data"] == task["calls"][0]["result"]["data"]


def run_now(opened, person, name):
    """Gives the task that the scheduler then starts."""
    api = opened.api[person]

    def runs():
        return {task["id"] for task in api.get("tasks/").json()["results"] if task["message"] == name}

    earlier = runs()
    with psycopg.connect(address_of(Home(opened.stack.home))) as database:
        database.execute("UPDATE agents_schedule SET next_at = now() WHERE name = %s", [name])
    return api.settled({"id": eventually(lambda: runs() - earlier, 60).pop()})


def test_a_standing_approval_still_covers_its_schedule(opened):
    task = run_now(opened, "director", "Greeting")
    assert (task["state"], task["calls"][0]["status"]) == ("done", "succeeded")


def test_a_watcher_remembers_what_it_has_reported(opened):
    assert run_now(opened, "support", "Floors")["answer"] == "Matching now: 1. New reminders: 0."


def test_an_approval_chain_moves_to_its_next_stage(opened):
    api, task = opened.waiting("step")
    assert api.approve(task)["calls"][0]["status"] == "succeeded"

    def statuses():
        return [step["status"] for step in opened.api["south"].get("requests/1/").json()["steps"]]

    eventually(lambda: statuses() == ["done", "open", "open"], 60)


def test_an_imported_tool_signs_in_with_its_stored_secret(opened):
    [used] = opened.api["intern"].use("stores_list_parts")["calls"]
    assert used["result"]["data"]["items"] == [{"id": "P-1", "signed_in": True}]


def test_the_audit_chain_goes_on_and_is_whole(opened):
    opened.api["intern"].tickets("anything")
    verified = opened.stack.run("audit", "verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
