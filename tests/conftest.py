"""The fixtures that tests share. Which of them a test uses decides its tier: see support/tiers.py.

`db` is a database with the demo company in it, inside a transaction that is rolled back.
`stack` is a real `workmate up --demo`. With it, `db` is the stack's database, but workers see none of the test's rows.
`live` is the stack too, and lets the test commit to its database.
"""

import asyncio
import gc
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from agents.conversations import cards
from agents.conversations.tasks import start_task
from agents.runtime import loop
from agents.runtime.progress import Progress
from permissions.models import DataDomain, Department, Label, User
from permissions.sign_in.accounts import issue_token
from tests.support import migrated, postgres_tier, tiers
from tests.support.fake_model import FakeModel
from tests.support.servers import JsonHandler, serving
from tests.support.stack import Api, Stack
from tools.models import Connection

# Otherwise each context builds a toolbar and spare processes, which takes longer than most tests.
UNUSED = "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
UNUSED += ",SpareRendererForSitePerProcess,Translate,MediaRouter,PaintHolding,HttpsUpgrades,OptimizationHints"
# This list replaces Playwright's own, so it repeats those that steady clicks and keep the browser off the network.
UNUSED += ",NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,AvoidUnnecessaryBeforeUnloadCheckSync"
LEAN_CHROMIUM = ["--disable-gpu", "--disable-site-isolation-trials", f"--disable-features={UNUSED}"]
# Begun last, one of these would keep the run waiting.
LONGEST_FILES = ("test_canaries", "test_contract", "test_launcher", "test_main_job", "test_new_admin", "test_every_url")
LONGEST_FILES += ("test_outages", "test_files_keep_to_their_database")
SKIPPED = "It is slow. `make test ALL=1` runs it."


def pytest_configure(config):
    config.pluginmanager.register(tiers)
    gc.set_threshold(50_000)  # At the usual 700, collecting garbage takes a tenth of the time.


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the tests that are marked slow, or need LibreOffice")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for item in items if config.getoption("--quick") else ():
        if item.get_closest_marker("slow") or "converted" in item.fixturenames:
            item.add_marker(pytest.mark.skip(reason=SKIPPED))
    # Each file's tests stay together, so that its fixtures are set up once.
    places = {path: place for place, path in enumerate(dict.fromkeys(item.path for item in items))}
    items.sort(key=lambda item: (item.path.stem not in LONGEST_FILES, places[item.path]))


def pytest_terminal_summary(terminalreporter):
    if count := sum(SKIPPED in str(report.longrepr) for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(f"{count} slow tests were skipped. `make test ALL=1` runs them too.")


@pytest.fixture(scope="session")
def model():
    fake = FakeModel()
    with serving(fake.handler()) as address:
        fake.url = f"{address}/v1"
        yield fake


@pytest.fixture(scope="session")
def stack(model):
    with Stack(migrated.copy_into(settings.HOME.path), "--demo", OPENAI_BASE_URL=model.url) as running:
        yield running


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """Gives the home for an installation of the test's own."""
    return lambda: tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def postgres_home(django_db_blocker):
    with (
        tempfile.TemporaryDirectory(prefix="workmate-test-") as folder,
        postgres_tier.seeded_home(Path(folder), django_db_blocker) as home,
    ):
        yield home


@pytest.fixture
def django_db_setup(request):
    """Chooses the database behind `db`. It replaces pytest-django's fixture, which would make an empty one."""
    if "stack" in request.fixturenames:
        yield
    else:
        with postgres_tier.using(request.getfixturevalue("postgres_home")):
            yield


@pytest.fixture
def live(stack, django_db_blocker):
    from django.db import connection

    with django_db_blocker.unblock():
        yield stack
        connection.close()


@pytest.fixture
def unique():
    return f"u{uuid.uuid4().hex[:10]}"


@pytest.fixture
def make_user():
    def make(*, department=None, labels=(), rows=(), fields=(), **more):
        """A person with a role of their own. `rows` holds (domain, scope), and `fields` (domain, field, access)."""
        name = f"u{uuid.uuid4().hex[:10]}"
        department = Department.objects.get(name=department) if isinstance(department, str) else department
        user = User.objects.create_user(name, department=department, **more)
        role = user.roles.create(name=f"Role of {name}")
        role.labels.set(Label.objects.filter(name__in=labels))
        for domain, scope in rows:
            role.domain_grants.create(domain=DataDomain.objects.get(name=domain), scope=scope)
        for domain, field, access in fields:
            role.field_policies.create(domain=DataDomain.objects.get(name=domain), field=field, access=access)
        return user

    return make


@pytest.fixture
def api_of(live):
    return lambda user, can_approve=True: Api(live.url, issue_token(user, can_approve=can_approve, acting_user=None))


@pytest.fixture
def run(stack, db, settings, model):
    """Runs the loop in this process, so that each test can set its own models. It decides every card the same way."""
    settings.CHAT_BASE_URL, settings.TASK_LEASE_SECONDS = model.url, 600

    def run_to_the_end(message, user="intern", after=None, approve=True, **more):
        user = User.objects.get(username=user) if isinstance(user, str) else user
        task = start_task(message, conversation=after and after.task.conversation_id, acting_user=user, **more)
        loop.run_task(task.pk)
        while waiting := [card for card in Progress.of(task).cards if card.status == "pending"]:
            cards.decide(waiting[0].pk, approve=approve, digest=waiting[0].digest, acting_user=user)
            loop.run_task(task.pk)
        task.refresh_from_db()
        return Progress.of(task)

    return run_to_the_end


class Target:
    """A business system that counts its writes. `after_write` runs between a write and its answer."""

    def __init__(self):
        self.accounts = [
            {"id": "A-east", "region": "east", "limit": 1, "iban": "canary-iban-1234"},
            {"id": "A-south", "region": "south", "limit": 2, "iban": "canary-iban-5678"},
        ]
        self.writes, self.status, self.after_write = [], 200, lambda: None


@pytest.fixture
def target(live):
    system = Target()

    class Handler(JsonHandler):
        def do_GET(self):
            self.answer(system.accounts)

        def do_POST(self):
            system.writes.append(change := self.body())
            account = next(one for one in system.accounts if one["id"] == change["account"])
            account["limit"] = change["limit"]
            system.after_write()
            self.answer(account, system.status)

    with serving(Handler) as address:
        Connection.objects.create(system="target", base_url=address)
        yield system
    Connection.objects.filter(system="target").delete()


@pytest.fixture
def clerk(make_user, api_of, target):
    """Someone in the east who may use the target's tools on their own region's rows."""
    user = make_user(department="Sales East", labels=["accounts.use"], rows=[("accounts", "region")])
    api = api_of(user)
    api.user = user
    return api


@pytest.fixture(scope="session")
def chromium():
    """The system's Chromium or Chrome if there is one, else Playwright's own."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=found, channel=None if found else "chromium", args=LEAN_CHROMIUM
        )
        yield launched, (loop := asyncio.get_running_loop())
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(chromium):
    """Playwright leaves its event loop marked as running in this thread, which other tests must not inherit."""
    launched, loop = chromium
    asyncio._set_running_loop(loop)
    yield launched
    connections.close_all()  # Django keeps others while a loop runs.
    asyncio._set_running_loop(None)


@pytest.fixture
def new_page(browser):
    """An error in the console fails the test, unless it holds a text in the context's `expected`."""
    contexts, errors = [], []

    def open_page(stack, **options):
        contexts.append(context := browser.new_context(base_url=stack.url, **options))
        context.expected = []

        def note(message):
            if message.type == "error" and not any(text in message.text for text in context.expected):
                errors.append(message.text)

        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(failure.error))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def sign_in(new_page):
    def open_page(stack, username, password=None):
        page = new_page(stack)
        page.goto("/")
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(password or stack.password)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_label("Message")).to_be_visible()
        return page

    return open_page


@pytest.fixture
def page_of(live, new_page):
    """A page of someone who is signed in already."""

    def open_page(user, path="/", **options):
        (client := Client()).force_login(User.objects.get(username=user) if isinstance(user, str) else user)
        page, name = new_page(live, **options), settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live.url}])
        page.goto(path)
        return page

    return open_page
