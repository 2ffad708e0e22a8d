"""Admin and the auditors' page leave no English wording for a Chinese reader, and store English all the same."""

import json
import re
from zoneinfo import ZoneInfo

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst
from lxml import html

from agents.models import ChainStep
from audit.models import Event
from insights.console.urls import PAGES
from insights.figures.weeks import monday_of
from insights.models import Gap, Retention, Review, Run
from knowledge.models import Chunk, Collection, SearchInspector
from knowledge.sources.base import providers
from permissions.models import DataDomain, Department, Label, Role, User
from tests.support.history import History, count_all
from tests.workmate.web.test_admin import listed_rows
from tools.catalogue.registry import all_tools, systems
from tools.models import Connection

WORDING = (
    "//title | //h1 | //h2 | //h3 | //label | //legend | //thead//th | //button | //option | //nav//a | //summary"
    " | //*[@id='changelist-filter']//a | //*[@class='choices']//a | //*[contains(@id, '_helptext')]"
    " | //*[contains(@class, 'leading-relaxed')] | //*[contains(@class, 'muted')] | //*[@role='alert']"
)
SPOKEN = "//@placeholder | //@title | //@aria-label"
NOT_WORDING = "//script | //style | //code | //pre | //kbd | //*[contains(@class, 'material-symbols')]"
NAMES = "WorkMate API OAuth OpenAPI OpenAI MCP HTTP JSON YAML CSV XLSX SQL PostgreSQL TLS SMTP IMAP STARTTLS CalDAV CRM"
NAMES += " GET POST PUT PATCH DELETE Responses Chat Completions Slack Teams SearXNG Brave Radicale Amazon Meteo Lines"
NAMES += " English token Token Webhook http https json Python Word Excel PowerPoint PDF Authorization Bearer SUM UTC"
# What help texts give as examples of code.
NAMES += " revenue amount sales text request requester sources delivery note username email name department roles"
CODE = r"\S*[a-zA-Z0-9][_./:@-][a-zA-Z0-9/{][!-~]*|[/.{][a-z]+|\b[0-9a-f]{8,}\b|call\.|user:"
NAMING_FIELDS = ("name", "names", "filename", "question", "topic", "title", "location")


@pytest.fixture(scope="module")
def some_work(stack):
    stack.api("intern").use("create_ticket", title="工单", description="说明")


@pytest.fixture
def reader(some_work, db, make_user):
    user = make_user(labels=["audit.read", "tasks.review"], is_superuser=True, is_staff=True, language="zh-hans")
    (client := Client()).force_login(user)
    client.user = user
    return client


@pytest.fixture
def english_in(reader):
    named = (User, Department, Role, Collection, Connection, DataDomain, Label)
    data = {str(row) for kind in named for row in kind.objects.all()} | {*all_tools(), *providers()}
    data |= {*User.objects.values_list("name", flat=True), *ChainStep.objects.values_list("name", flat=True)}
    data |= set(Event.objects.values_list("action", flat=True).distinct())  # Codes, as in an export.
    # The tests' own plugin and rows, and what the demo's administrator wrote.
    data |= {"Target", "Test", "List accounts", "Set a limit", "Set it", "First", "Order stock"}

    def find(response, *more_data):
        assert response.status_code == 200, response.request["PATH_INFO"]
        page = html.fromstring(response.text)
        for element in page.xpath(NOT_WORDING):
            element.drop_tree()
        texts = {" ".join(" ".join(one.itertext()).split()) for one in page.xpath(WORDING)} | {*page.xpath(SPOKEN)}
        names = {form for name in (*data, *map(str, more_data)) if name for form in (name, capfirst(name))}
        known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        exempt = re.compile(rf"(?<![\w.-])(?:{known})(?![A-Za-z_]|[.:/-]\w)|{CODE}", re.ASCII)
        return {text for text in texts if {*re.findall("[A-Za-z]{3,}", exempt.sub(" ", text))} - {*NAMES.split()}}

    return find


def leftovers(found):
    return {page: texts for page, texts in found.items() if texts}


def test_each_models_pages(reader, english_in):
    found = {}
    for kind in (kind for kind in admin.site._registry if kind is not SearchInspector):
        name, rows = f"admin:{kind._meta.app_label}_{kind._meta.model_name}", listed_rows(kind, reader.user)
        data = [getattr(row, field, "") for row in rows for field in NAMING_FIELDS]
        pages = [reverse(f"{name}_changelist"), reverse(f"{name}_change", args=[rows[0].pk]), reverse(f"{name}_add")]
        for page in pages:
            if (response := reader.get(page)).status_code != 403 or page != pages[-1]:
                found[page] = english_in(response, *data)
    assert len(found) > 80
    assert leftovers(found) == {}


def test_each_kind_of_connection_and_source_and_our_own_pages(reader, english_in):
    api = Connection.objects.create(name="接口", system="http", base_url="https://api.example/")
    pages = [f"/admin/tools/connection/add/?kind={name}" for name, one in systems().items() if name != "target"]
    pages += [f"/admin/knowledge/source/add/?kind={kind}" for kind in providers()]
    pages += [f"/admin/imported/importedtool/{page}" for page in (f"import/{api.pk}/", f"add/?connection={api.pk}")]
    pages += [f"/admin/permissions/user/{reader.user.pk}/{page}/" for page in ("erase", "password", "history")]
    pages += ["/admin/knowledge/searchinspector/", "/admin/tools/", "/audit/?actor=nobody"]
    assert leftovers({page: english_in(reader.get(page)) for page in pages}) == {}


def test_the_consoles_pages(reader, english_in):
    history = History()
    task = history.task(
        reader.user, timezone.now(), "search_orders", message="问题", answer="回答", feedback={"rating": "bad"}
    )
    history.task(User.objects.get(username="intern"), timezone.now(), "create_ticket", message="问题", answer="回答")
    history.save()
    count_all()
    run = Run.objects.create(kind=Run.Kind.SEARCH)
    Review.objects.create(task_id=task.pk, fact_id=task.pk, monday=monday_of())
    headings = {*Chunk.objects.values_list("heading", flat=True), *Gap.objects.values_list("text", flat=True)}
    arguments = {"tool": ["create_ticket"], "run": [run.pk], "review": [Review.objects.get(task=task.pk).pk]}
    pages = [reverse(f"console:{name}", args=arguments.get(name)) for name in PAGES]
    assert leftovers({page: english_in(reader.get(page), "Main", *headings) for page in pages}) == {}


def test_english_wording_would_be_noticed(reader, english_in):
    User.objects.filter(pk=reader.user.pk).update(language="en")
    found = english_in(reader.get("/admin/tools/riskrule/add/"))
    assert {"Every write", "Always", "Inside domains", "Save"} <= found
    assert any(text.startswith("The company's mail domains.") for text in found)


def test_what_is_put_on_record_stays_english(reader):
    form = {"name": "Order reader", "domain_grants-0-domain": DataDomain.objects.get(name="sales").pk}
    form |= {"domain_grants-0-scope": "all", "domain_grants-TOTAL_FORMS": 1, "domain_grants-INITIAL_FORMS": 0}
    form |= {"field_policies-TOTAL_FORMS": 0, "field_policies-INITIAL_FORMS": 0}
    before = Event.objects.first().number
    reader.post("/admin/permissions/role/add/", form)
    reader.post(f"/admin/permissions/role/{Role.objects.get(name='Order reader').pk}/delete/", {"post": "yes"})
    retention = Retention.objects.get()
    reader.post(f"/admin/insights/retention/{retention.pk}/change/", {"conversation_days": 400})

    events = Event.objects.filter(number__gt=before, actor=reader.user.username).order_by("number")
    added, deleted, changed = (json.loads(event.payload.json) for event in events)
    assert added["after"]["domain grants"] == deleted["before"]["domain grants"] == ["sales: all rows"]
    assert changed["name"] == "Retention"
    assert changed["summary"] == [{"changed": {"fields": ["Days to keep conversations"]}}]
    assert LogEntry.objects.filter(user=reader.user).first().object_repr == "Retention"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_audit_trails_times_and_days_are_the_readers(reader, zone):
    """The two zones never share a day, so a search by the server's days would miss in one."""
    User.objects.filter(pk=reader.user.pk).update(time_zone=zone)
    reader.get("/audit/")
    at = Event.objects.filter(actor=reader.user.username).first().at.astimezone(ZoneInfo(zone))
    page = reader.get("/audit/", {"actor": reader.user.username, "since": at.date(), "until": at.date()}).text
    assert f"以 {zone} 时区为准" in page
    assert f">{at:%Y-%m-%d %H:%M:%S}<" in page
