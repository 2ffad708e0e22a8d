"""The demo warehouse in a running WorkMate, and a layer's way from a database through admin to a query."""

import pytest
from django.core.management import CommandError, call_command
from lxml import html

from audit.models import Payload
from permissions.models import DataDomain
from tests.support import databases
from tests.tools.builtin.sql.shop import fill
from tools.builtin.sql import stored
from tools.builtin.sql.actions import DATABASE, query_database
from tools.builtin.sql.models import Database, Table
from tools.connections.links import context_for
from tools.models import Connection

WAREHOUSE = "Sales warehouse"


def test_each_demo_person_gets_their_own_part_of_the_warehouse(stack):
    def ask(username, sql):
        return stack.api(username).use("query_database", database=WAREHOUSE, sql=sql)["calls"][0]["result"]

    sql = "SELECT region, {} FROM orders JOIN customers c ON c.id = customer_id GROUP BY region ORDER BY region"
    everywhere = ask("director", sql.format("revenue(), margin_percent()"))["data"]["rows"]
    assert [row["region"] for row in everywhere] == ["east", "north", "south", "west"]
    assert all(0 < row["margin_percent"] < 100 for row in everywhere)
    own = ask("east", sql.format("revenue()"))["data"]["rows"]
    assert own == [{"region": "east", "revenue": everywhere[0]["revenue"]}]
    assert "no column margin" in ask("east", sql.format("sum(margin)"))["error"]["message"]


@pytest.fixture
def shop(db, admin_client):
    with databases.sqlite() as server:
        fill(server)
        entered = {"name": "Shop", "base_url": server.address, "sign_in": "none"}
        admin_client.post("/admin/tools/connection/add/?kind=database", entered)
        connection = Connection.objects.get(name="Shop")
        admin_client.post("/admin/sql/database/add/", {"connection": connection.pk})
        server.database = Database.objects.get(connection=connection)
        server.read = lambda: admin_client.post(
            "/admin/sql/database/", {"action": "read_tables", "_selected_action": server.database.pk}, follow=True
        )
        server.read()
        yield server


def edit(client, name, changes, query=""):
    page = f"/admin/sql/table/{Table.objects.get(database__connection__name='Shop', name=name).pk}/change/"
    page += query
    [form] = html.fromstring(client.get(page).text).xpath("//form[@id='table_form']")
    return client.post(page, dict(form.form_values()) | changes)


def test_a_table_is_read_described_granted_and_queried(shop, admin_client, make_user):
    assert not shop.database.tables.filter(exposed=True).exists()
    described = {"exposed": "on", "new_domain": "shop", "columns-3-places": "region", "columns-5-sensitive": "on"}
    described |= {f"columns-{place}-exposed": "on" for place in (0, 3, 5)} | {"columns-3-meanings": "east = 华东"}
    assert edit(admin_client, "clients", described).status_code == 302
    assert DataDomain.objects.get(name="shop").sensitive_fields == ["iban"]
    assert any("iban, exposed, sensitive" in str(one) for one in Payload.objects.order_by("-pk").values()[:5])

    user = make_user(department="Sales South", rows=[("shop", "region")], fields=[("shop", "iban", "mask")])
    context = context_for(shop.database.connection, DATABASE, user)
    found = query_database.function(query_database.input(database="Shop", sql="SELECT * FROM clients"), context)
    assert found.data.rows == [{"id": 4, "region": "south", "iban": "****6666"}]

    shop.run("ALTER TABLE clients RENAME iban TO account")
    assert "no longer there: clients.iban" in shop.read().text
    assert edit(admin_client, "clients", {}).status_code == 302
    columns = stored.layer_of("Shop").tables["clients"].columns
    assert (columns["region"].meanings, columns["account"].exposed) == ({"east": "华东"}, False)


def test_a_wide_table_is_edited_in_pages_and_the_connection_test_counts_it(shop, admin_client):
    shop.run(f"CREATE TABLE wide ({', '.join(f'c{n} int' for n in range(300))})")
    shop.read()
    changes = {"exposed": "on", "open_to_all": "on", "columns-0-exposed": "on"}
    assert edit(admin_client, "wide", changes, "?columns-page=2").status_code == 302
    assert [name for name, one in stored.layer_of("Shop").tables["wide"].columns.items() if one.exposed] == ["c80"]
    tested = {"action": "test", "_selected_action": shop.database.connection_id}
    assert "Tables exposed: 1." in admin_client.post("/admin/tools/connection/", tested, follow=True).text


def test_a_table_without_a_sound_rule_is_not_saved(shop, admin_client):
    metric = {"open_to_all": "on", "metrics-TOTAL_FORMS": "1", "metrics-0-name": "slow", "metrics-0-sql": "sleep(9)"}
    for changes, words in [
        ({}, "Choose one of these"),
        ({"follows": "total"}, "must be a column that joins"),
        ({"follows": "client_id"}, "must lead to a table"),
        ({"open_to_all": "on", "columns-4-sensitive": "on"}, "needs a data domain"),
        (metric, "no function sleep"),
    ]:
        assert words in edit(admin_client, "invoices", {"exposed": "on"} | changes).text
    assert stored.layer_of("Shop").tables == {}


def test_a_layer_survives_a_dump_and_load_and_a_bad_file_changes_nothing(shop, tmp_path):
    file = tmp_path / "layer.yaml"
    call_command("sql_layer", "dump", WAREHOUSE, file)
    call_command("sql_layer", "load", "Shop", file)
    assert stored.layer_of("Shop", whole=True) == stored.layer_of(WAREHOUSE)
    file.write_text(file.read_text().replace("sensitive:", "sensitve:"))
    with pytest.raises(CommandError, match=r"tables\.orders\.columns\.cost\.sensitve"):
        call_command("sql_layer", "load", "Shop", file)
    assert stored.layer_of("Shop").tables["orders"].columns["cost"].sensitive
