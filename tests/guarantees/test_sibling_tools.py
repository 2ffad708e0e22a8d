"""Restrictions belong to a system's records, whichever imported tool fetches them."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.support.forms import admin_form
from tools.catalogue.registry import tool_named
from tools.imported import changes
from tools.imported.definitions import Definition, Parameter, Place
from tools.imported.importing import import_tools
from tools.imported.models import ImportedTool
from tools.models import Connection
from tools.plugin import RowScope
from tools.testing import Bench, json_server

RESTRICTED = {"domain": "assets", "sensitive_keys": "cost", "region_keys": "region"}
ASSETS = [{"id": 1, "region": "east", "cost": 7}, {"id": 2, "region": "south", "cost": 8}]


@pytest.fixture
def add(db, admin_user):
    connection = Connection.objects.create(system="http", name="Store", base_url="https://store.example")

    def add_tool(name):
        definition = Definition(key=f"GET /{name}", name=name, method="GET", path=f"/{name}")
        [row] = import_tools(connection, [definition], acting_user=admin_user)
        changes.change(row, enabled=True, effect="read", acting_user=admin_user)
        return row

    return add_tool


@pytest.fixture
def edit(admin_client):
    def save(row, **typed):
        address = f"/admin/imported/importedtool/{row.pk}/change/"
        return admin_client.post(address, admin_form(admin_client.get(address)) | typed, follow=True).text

    return save


def seen_through(row):
    with json_server({f"GET {row.key.split()[1]}": ASSETS}) as server:
        bench = Bench(server.address, rows={"assets": RowScope(regions=frozenset(["east"]))})
        return bench.run(tool_named(row.name))["data"]["items"]


def test_restricting_one_tool_restricts_its_siblings_present_and_future(add, edit):
    listing, getting = add("list"), add("get")
    assert seen_through(getting) == ASSETS
    assert "now apply to: store_get" in edit(listing, **RESTRICTED)
    listing.delete()
    assert [seen_through(getting), seen_through(add("later"))] == [[{"id": 1, "region": "east"}]] * 2


def test_a_sibling_cannot_drop_them_by_itself(add, edit):
    listing, getting = add("list"), add("get")
    edit(listing, **RESTRICTED)
    edit(getting, **dict.fromkeys(RESTRICTED, ""))
    assert [seen_through(getting), seen_through(listing)] == [[{"id": 1, "region": "east"}]] * 2


def test_a_key_is_taken_from_all_at_once(add, edit):
    listing, getting = add("list"), add("get")
    edit(listing, **RESTRICTED)
    assert "now apply to: store_list" in edit(getting, sensitive_keys="")
    assert [seen_through(getting), seen_through(listing)] == [ASSETS[:1]] * 2


def test_among_several_domains_a_tool_must_name_its_own(add, edit):
    listing, tickets = add("list"), add("tickets")
    edit(listing, **RESTRICTED)
    edit(tickets, domain="desk", sensitive_keys="phone", region_keys="")
    getting = add("get")
    assert (tool_named(getting.name), seen_through(tickets)) == (None, ASSETS)
    edit(tickets, title="Saved again")
    assert "must name its data domain" in edit(getting, enabled="on")
    edit(getting, enabled="on", domain="assets")
    assert [seen_through(getting), seen_through(listing)] == [[{"id": 1, "region": "east"}]] * 2


@pytest.mark.parametrize("other_domain", ["assets", "desk"])
def test_tools_that_were_stored_open_beside_restricted_ones_are_closed(add, other_domain):
    listing, other, getting = add("list"), add("other"), add("get")
    ImportedTool.objects.filter(pk=listing.pk).update(**RESTRICTED)
    ImportedTool.objects.filter(pk=other.pk).update(domain=other_domain, sensitive_keys="id")
    import_module("tools.imported.migrations.0002_shared_restrictions").share_restrictions(apps, None)
    if other_domain == "assets":
        assert [seen_through(one) for one in (listing, other, getting)] == [[{"region": "east"}]] * 3
    else:
        assert (tool_named(getting.name), tool_named(other.name).marks.domain) == (None, "desk")


def test_a_write_reaches_only_the_records_that_the_person_sees(add, edit, admin_user):
    def add_for_one(name, method, path):
        parameters = [Parameter(name="id", sent_as="id", place=Place.PATH, shape={"type": "integer"}, required=True)]
        definition = Definition(key=f"{method} {path}", name=name, method=method, path=path, parameters=parameters)
        [row] = import_tools(listing.connection, [definition], acting_user=admin_user)
        changes.change(row, enabled=True, effect="read" if method == "GET" else "write", acting_user=admin_user)
        return row

    def retire(asset, scope):
        envelope = Bench(server.address, rows={"assets": scope}).run(tool_named(write.name), id=asset)
        return envelope.get("error", {}).get("code", "done")

    edit(listing := add("list"), **RESTRICTED)
    write, east = add_for_one("retire", "POST", "/assets/{id}/retire"), RowScope(regions=frozenset(["east"]))
    answers = {f"GET /assets/{one['id']}": one for one in ASSETS}
    answers |= {f"POST /assets/{one['id']}/retire": one for one in ASSETS}
    with json_server(answers) as server:
        assert retire(1, east) == "permission"
        add_for_one("get", "GET", "/assets/{id}")
        assert [retire(asset, east) for asset in (1, 2, 3)] == ["done", "not_found", "not_found"]
        assert [one.path for one in server.requests if one.method == "POST"] == ["/assets/1/retire"]
        assert retire(2, RowScope(everything=True)) == "done"
