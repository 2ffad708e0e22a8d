"""Tests share one real stack: PostgreSQL, Valkey, web, workers, inference and the demo company.

`db` gives a test that stack's database inside a transaction that is rolled back, so workers see none of it.
`live` lets a test commit to it.
"""

import shutil
import subprocess
import sys
import uuid

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from permissions.accounts import issue_token
from permissions.models import DataDomain, Department, Label, User
from tests.support.fake_model import FakeModel
from tests.support.servers import JsonHandler, serving
from tests.support.stack import Api, Stack
from tools.models import Connection


@pytest.fixture(scope="session")
def model():
    fake = FakeModel()
    with serving(fake.handler()) as address:
        fake.url = f"{address}/v1"
        yield fake


@pytest.fixture(scope="session")
def stack(model):
    with Stack(settings.HOME.path, "--demo", OPENAI_BASE_URL=model.url) as running:
        yield running


@pytest.fixture(scope="session")
def django_db_setup(stack):
    """Stands in for pytest-django's own, which would make a second database."""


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


@pytest.fixture
def browser():
    """The system's Chromium or Chrome if there is one, else Playwright's own."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, channel=None if found else "chromium")


@pytest.fixture
def sign_in(browser):
    """Opens a signed-in page. An uncaught error or a refused resource on it fails the test."""
    contexts, errors = [], []

    def open_page(stack, username, password=None):
        contexts.append(browser.new_context(base_url=stack.url))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto("/")
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(password or stack.password)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_label("Message")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
