import io

import pytest
import yaml
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from agents.models import Chain, Playbook
from audit.models import Event
from insights.models import GoldenQuestion
from knowledge.models import GlossaryEntry
from permissions.models import Role, User
from permissions.rights import rights_of
from tools.catalogue.labels import declare_labels
from tools.catalogue.registry import all_tools, offers_to
from tools.imported.changes import save_version
from tools.imported.models import ImportedTool
from tools.models import Connection, RiskRule
from workmate.configuration import transfer
from workmate.operations import readiness, upgrading


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("DEBUG", True, "WORKMATE_DEBUG"),
        ("SIGNING_KEYS", ["changeme"], "secrets/django is too weak"),
        ("AUDIT_KEYS", ["ab" * 30], "secrets/audit is too weak"),
        ("REDIS_URL", "redis://:redis@db/0", "REDIS_URL is too weak"),
    ],
)
def test_production_refuses_debug_and_weak_secrets(settings, setting, value, cause):
    settings.PRODUCTION = True
    assert list(readiness.settings_problems()) == []
    setattr(settings, setting, value)
    [problem] = readiness.settings_problems()
    assert cause in problem
    settings.PRODUCTION = False
    assert list(readiness.settings_problems()) == []


def test_no_upgrade_touches_demo_data_in_production_or_the_data_of_a_newer_version(db, settings):
    settings.PRODUCTION = True
    with pytest.raises(CommandError, match="demo company"):
        upgrading.upgrade()
    MigrationRecorder(connection).record_applied("agents", "9999_from_the_future")
    with pytest.raises(CommandError, match="A newer WorkMate"):
        upgrading.upgrade()


@pytest.mark.parametrize(("name", "in_the_chat"), [("development", True), ("staging", True), ("production", False)])
def test_each_environment_is_marked(db, settings, admin_client, name, in_the_chat):
    settings.ENVIRONMENT = name
    assert name.capitalize() in admin_client.get("/admin/").text
    assert (name.capitalize() in admin_client.get("/").text) == in_the_chat


def test_a_connection_made_for_another_environment_is_never_used(db, settings, admin_client):
    east, orders = User.objects.get(username="east"), Connection.objects.get(name="orders")
    settings.ENVIRONMENT = "staging"
    assert "search_orders" not in offers_to(rights_of(east))

    def act(action):
        form = {"action": action, "_selected_action": [orders.pk]}
        return admin_client.post("/admin/tools/connection/", form, follow=True).text

    assert "made for another environment" in act("test")
    act("adopt_here")
    adopted = Connection.objects.get(pk=orders.pk)
    assert (adopted.base_url, adopted.token, "search_orders" in offers_to(rights_of(east))) == ("", "", False)
    Connection.objects.filter(pk=orders.pk).update(base_url="https://staging.example/")
    assert "search_orders" in offers_to(rights_of(east))


def config(*arguments):
    call_command("config", *map(str, arguments), stdout=(said := io.StringIO()))
    return said.getvalue()


@pytest.fixture
def file(db, tmp_path):
    return tmp_path / "workmate.yaml"


def test_configuration_moves_as_a_file_without_secrets_and_can_be_seen_first(file):
    ledger = Connection.objects.create(system="http", name="Ledger", base_url="https://canary.example/", token="canary")
    words = {
        "title": "Find an invoice",
        "does": "Finds one invoice.",
        "use_when": "asked for one.",
        "cannot": "pay it.",
    }
    tool = ImportedTool.objects.create(
        connection=ledger, name="find_invoice", path="/invoices", effect="read", enabled=True, **words
    )
    tool.arguments.create(name="number", description="Its number.", required=True)
    assert save_version(tool) == []
    declare_labels()
    clerk = Role.objects.create(name="Clerk")
    clerk.labels.add(*clerk.labels.model.objects.filter(name__in=[tool.label, "chains.stock_order"]))
    Playbook.objects.exclude(owner__username="director").update(shared_with=None)
    config("export", file)
    exported = transfer.current()
    assert "canary" not in file.read_text()

    for rows in (ImportedTool.objects, RiskRule.objects, GlossaryEntry.objects, Chain.objects, Playbook.objects):
        rows.all().delete()
    clerk.delete()
    Role.objects.get(name="Accountant").field_policies.all().delete()
    assert "+  name: find_invoice" in config("diff", file)
    assert "find_invoice" not in all_tools()
    config("apply", file)
    assert (transfer.current(), "find_invoice" in all_tools(), Event.objects.first().action) == (
        exported,
        True,
        "config.apply",
    )
    assert config("apply", file) == "Nothing changes.\n"


@pytest.mark.parametrize(
    ("section", "row", "cause"),
    [
        ("roles", {"name": "New", "labels": ["no.such"]}, "In roles, New: There is no permission label “no.such” here"),
        ("roles", {"name": "New", "lables": []}, "no setting named lables"),
        ("risk_rules", {"name": "Large", "test": "size"}, "In risk_rules, Large: test:"),
        ("tools", {"name": "a_tool", "connection": "Elsewhere"}, "no connection “Elsewhere” here"),
        ("chains", {"name": "short", "title": "Short", "fields": "- {name: item}"}, "needs a step"),
        ("playbooks", {"name": "Daily", "owner": "nobody", "shared_with": "Sales"}, "nobody, has no account"),
    ],
)
def test_a_file_that_does_not_fit_changes_nothing_and_says_why(file, section, row, cause):
    before = transfer.current()
    file.write_text(yaml.safe_dump({"format": 1, "configuration": {"glossary": [], section: [row]}}))
    with pytest.raises(CommandError, match=cause):
        config("apply", file)
    assert transfer.current() == before


def test_only_what_passed_the_gate_in_staging_goes_into_production(stack, file, settings):
    kept = GoldenQuestion.objects.filter(filename="it-equipment.md").first()
    GoldenQuestion.objects.exclude(pk=kept.pk).delete()
    config("export", ungated := file.with_name("from-development.yaml"))
    settings.ENVIRONMENT = "staging"
    assert "search: 1 of 1 passed" in config("export", file)
    GoldenQuestion.objects.update(phrase="no passage says this")
    with pytest.raises(CommandError, match="The gate takes 85%"):
        config("export", file.with_name("never.yaml"))

    settings.PRODUCTION = True
    assert (config("apply", file), file.with_name("never.yaml").exists()) == ("Nothing changes.\n", False)
    file.write_text(file.read_text().replace("vacation", "holiday"))
    for refused in (file, ungated):
        with pytest.raises(CommandError, match="has not passed staging's gate"):
            config("apply", refused)
    assert "holiday" in config("apply", file, "--ungated")
