"""The demo's tools are loaded only where they are wanted, and the demo runs without its extra."""

import os
import re
from importlib import import_module

import pytest
from django.apps import apps

from agents.models import Chain, Playbook
from permissions.models import Label, Role, User
from tests.support.automation import stored
from tests.support.first_release import COMPANY_BACKUP
from tests.support.stack import Stack
from tools.models import Call, Connection, Plugin

EVERYTHING_NAMED = """
from agents.models import Specialist
from permissions.models import DataDomain, Label
from tools.catalogue.registry import all_tools, systems
from tools.models import ToolSwitch
from workmate.launcher.stores import stores_running
with stores_running():
    print(*all_tools(), *systems(), *DataDomain.objects.all(), *Label.objects.values_list("name", flat=True))
    print(*ToolSwitch.objects.all(), *(name for one in Specialist.objects.all() for name in one.tools))
    print(*(f"{tool.group} {tool.description} {tool.suggestion} {tool.schema}" for tool in all_tools().values()))
"""
OF_THE_DEMO = {"search_orders", "create_ticket", "crm", "tickets.create", "receivables", "purchasing", "CNY"}
migration = import_module("demo.migrations.0001_keep_tools_in_use")


def demo_words_in(home, *command, **environment):
    done = home.run(*command, **environment)
    assert done.returncode == 0, done.stderr
    named = home.run("shell", "-v0", "-c", EVERYTHING_NAMED, **environment)
    assert "search_knowledge" in named.stdout, named.stderr
    return {word for word in OF_THE_DEMO if re.search(rf"\b{word}\b", named.stdout)}


@pytest.mark.slow
def test_a_new_home_has_the_demos_tools_only_with_the_setting(new_home):
    home = Stack(new_home(), WORKMATE_TOOL_MODULES="")
    assert demo_words_in(home, "upgrade") == set()
    assert demo_words_in(home, "upgrade", WORKMATE_TOOL_MODULES="demo.tools") == OF_THE_DEMO


@pytest.mark.slow
def test_a_company_that_used_them_in_the_first_release_keeps_them(new_home):
    assert demo_words_in(Stack(new_home(), WORKMATE_TOOL_MODULES=""), "restore", COMPANY_BACKUP) == OF_THE_DEMO


USES = {
    "nothing": lambda: None,
    "connection": lambda: Connection.objects.create(system="orders", base_url="https://orders.example.com/"),
    "role": lambda: Role.objects.first().labels.add(Label.objects.get(name="crm.read")),
    "playbook": lambda: stored(User.objects.first(), {"id": "a", "model": "Hi"}, {"id": "b", "tool": "search_orders"}),
    "chain": lambda: Chain.objects.create(name="help", version=1).steps.create(stage=1, tool="create_ticket"),
}


@pytest.mark.parametrize("use", USES)
def test_any_use_keeps_them_and_without_one_their_labels_go(db, use):
    for model in (Plugin, Call, Connection, Playbook, Chain, Role.labels.through):
        model.objects.all().delete()
    USES[use]()
    migration.keep_or_remove(apps, None)
    kept = (Plugin.objects.filter(module="demo.tools").exists(), Label.objects.filter(name="crm.read").exists())
    assert kept == (use != "nothing", use != "nothing")


@pytest.mark.slow
def test_without_its_extra_the_demo_has_no_mail_or_calendar_and_says_so(new_home, tmp_path):
    (hiding := tmp_path / "hiding").mkdir()
    hidden = "import sys; sys.modules.update(dict.fromkeys(['radicale', 'pymap', 'pysasl', 'aiosmtpd']))"
    (hiding / "sitecustomize.py").write_text(hidden)
    path = os.pathsep.join(filter(None, [str(hiding), os.environ.get("PYTHONPATH")]))
    with Stack(new_home(), "--demo", PYTHONPATH=path) as demo:
        assert "The demo has no mail or calendar" in demo.output
        east = demo.api("east")
        groups = {tool["group"] for tool in east.get("tools/").json()["results"]}
        assert groups & {"mail", "calendar", "sales", "messages", "data"} == {"sales", "messages", "data"}
        assert east.use("search_orders")["calls"][0]["result"]["data"]["orders"]
        east.approve(east.use("create_ticket", title="No mail", description="It is not installed."))
        assert len(east.tickets("No mail")) == 1
