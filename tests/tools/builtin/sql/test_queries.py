"""The database tools on real servers. Only the layer's storage is stood in for; test_sql_admin.py covers that."""

import re
import time
import tracemalloc
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings

from privacy.finding.names import Names
from privacy.masking import Masker
from privacy.placeholders import PLACEHOLDER
from tests.support import databases
from tests.support.databases import comparable
from tests.support.stack import free_port
from tests.tools.builtin.sql import statements
from tests.tools.builtin.sql.shop import LAYER, fill
from tools.builtin.sql import stored
from tools.builtin.sql.actions import describe_database, probe, query_database
from tools.builtin.sql.engines import engine_for
from tools.builtin.sql.guard.rewriting import checked
from tools.builtin.sql.guard.views import Policy
from tools.builtin.sql.inspecting import read_layer
from tools.builtin.sql.layer import Column, Table
from tools.plugin import RowScope, ToolError
from tools.testing import EVERYTHING, Bench

EAST, SOUTH = RowScope(regions=frozenset(["east"])), RowScope(regions=frozenset(["south"]))
MANY = "items a, items b, items c"


@pytest.fixture(scope="module")
def server_of():
    """Starts each kind of server once, in whatever order the tests ask for them."""
    with ExitStack() as running:

        @cache
        def start(kind):
            server = running.enter_context(getattr(databases, kind)())
            fill(server)
            return server

        yield start


@pytest.fixture(
    params=[
        pytest.param("postgresql", marks=pytest.mark.postgres),
        pytest.param("mysql", marks=pytest.mark.stack),
        "sqlite",
    ]
)
def server(request, server_of):
    if request.param == "mysql" and not databases.MARIADB:
        pytest.skip("MariaDB is not installed (Debian: mariadb-server)")
    return server_of(request.param)


@pytest.fixture(autouse=True)
def layer(monkeypatch):
    own = LAYER.model_copy(deep=True)
    monkeypatch.setattr(stored, "layer_of", lambda name: own)
    return own


def person(server, scope=EAST, **more):
    return Bench(server.address, rows={"sales": scope}, **server.account | more)


def ask(bench, sql):
    return bench.run(query_database, database="test", sql=sql)


def rows(bench, sql):
    answer = ask(bench, sql)
    assert "error" not in answer, (sql, answer["error"])
    return answer["data"]["rows"]


def on_east_copy(server, sql):
    return server.run(re.sub(r"\b(clients|invoices|items|products)\b", r"east_\1", sql))


def test_ordinary_and_prying_queries_answer_as_a_database_with_only_the_persons_data_would(server):
    for sql in (*statements.ORDINARY, *statements.ORDINARY_IN[server.kind], *statements.PRYING):
        expected = on_east_copy(server, sql)
        assert comparable(rows(person(server), sql)) == comparable(expected), sql
        assert expected or sql in statements.PRYING, sql


def test_with_every_right_queries_match_the_real_tables(server, layer):
    layer.tables["clients"].columns["note"].exposed = True
    bench = person(server, EVERYTHING, fields=[("sales", "cost"), ("sales", "iban")])
    for sql in (one for one in statements.ORDINARY if "price" not in one):
        assert comparable(rows(bench, sql)) == comparable(server.run(sql)), sql


def test_the_guard_refuses_what_writes_calls_unsafe_functions_or_names_the_forbidden(server):
    bench = person(server, username="writer")
    for sql in statements.REFUSED:
        error = ask(bench, sql).get("error", {})
        assert error.get("code") == "invalid_arguments", sql
        assert "The database did not accept" not in error["message"], sql
    assert server.run("SELECT count(*) FROM items") == [(84,)]


def test_the_connection_itself_cannot_write_even_with_an_account_that_could(server):
    context = person(server, username="writer").context(query_database)
    with closing(engine_for(server.address)(context.link, context.zone)) as engine, pytest.raises(ToolError):
        list(getattr(engine, "_stream", engine.select)(f"DELETE FROM {'public.' * (server.kind == 'postgresql')}items"))
    assert server.run("SELECT count(*) FROM items") == [(84,)]


@pytest.mark.parametrize("sql", statements.STALLING)
def test_a_query_that_stalls_is_stopped_and_not_tried_again(server, sql):
    error = ask(person(server, options={"time_limit_seconds": 0.2}), sql)["error"]
    assert (error["code"], error["retryable"]) == ("timeout", False)


def test_comments_and_hints_never_reach_the_server(server):
    context = person(server).context(query_database)
    sql = "SELECT count(*) /*!50000 , (SELECT code FROM secrets) */ FROM clients -- canary"
    assert not re.search(r"secrets|canary|/\*", checked(sql, Policy(LAYER, context.rights, context.link)).sql)
    assert rows(person(server), sql) == [{"count(*)": 3}]


def test_text_cannot_break_out_of_a_name_a_string_or_an_interval(server):
    mark = "`" if server.kind == "mysql" else '"'
    name = f"x{mark}, code from secrets --\\"
    assert rows(person(server), f"SELECT 1 AS {mark}{name.replace(mark, mark * 2)}{mark}") == [{name: 1}]
    if server.kind == "postgresql":
        broken = ask(person(server), "SELECT interval '1'', (SELECT code FROM public.secrets), ''1' day")
        assert "not allowed" in broken["error"]["message"]
    quoting = RowScope(regions=frozenset(["x') OR 1=1 OR 'a' IN ('a", "\\", "{0}%s"]))
    assert rows(person(server, quoting), "SELECT id FROM clients") == []


def test_a_cte_cannot_stand_in_for_the_table_that_decides_who_sees_a_row(server):
    sql = "WITH clients AS (SELECT 4 AS id, 'east' AS region) SELECT DISTINCT client_id FROM invoices ORDER BY 1"
    assert comparable(rows(person(server), sql)) == [(1,), (2,), (3,)]
    sql = "WITH clients AS (SELECT id FROM clients) SELECT count(*) AS n FROM clients"
    assert rows(person(server), sql) == [{"n": 3}]


def test_an_error_tells_nothing_about_a_forbidden_row_and_quotes_no_value(server):
    # On PostgreSQL this pattern is an error only once it has matched up to the backslash.
    right, wrong = (f"SELECT id FROM clients WHERE rep LIKE '%{guess}\\'" for guess in ("de", "zz"))
    assert ask(person(server), right) == ask(person(server), wrong)
    assert "Ines" not in str(ask(person(server), "SELECT CAST(contact AS integer) + exp(9999 * id) FROM clients"))


@pytest.mark.parametrize(
    ("sql", "forbidden"),
    [("SELECT 1 FROM {}", "secrets"), ("SELECT 1 FROM {}", "salaries"), ("SELECT {} FROM invoices", "cost")],
)
def test_forbidden_looks_the_same_as_missing_and_the_valid_names_are_listed(server, sql, forbidden):
    real, missing = (str(ask(person(server), sql.format(name))) for name in (forbidden, "nothing"))
    assert real.replace(forbidden, "nothing") == missing
    assert "invoices" in missing and forbidden not in missing


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("SELECT id FROM clients WHERE AND id", "syntax error"),
        ("SELECT 'open", "left open"),
        ("SELECT id FROM clients, invoices", "table.column"),
        ("SELECT median(total) FROM invoices", "The functions are: abs"),
        ("SELECT id FROM invoices WHERE sum(total) > 1", "(?i)aggregate|group function"),
        ("SELECT revenue() FROM clients", "reads invoices exactly once"),
    ],
)
def test_a_mistake_is_explained(server, sql, words):
    assert re.search(words, ask(person(server), sql)["error"]["message"])


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT " + "abs(" * 2000 + "1" + ")" * 2000,
        "SELECT " + "date(" * 30 + "1" + ")" * 30,
        "SELECT " + "+".join(["id"] * 5000) + " FROM clients",
        "SELECT id a0, " + ", ".join(f"a{n} + a{n} a{n + 1}" for n in range(99)) + " FROM clients",
    ],
    ids=["deep", "backtracking", "long", "doubling"],
)
def test_a_query_that_would_stall_the_guard_itself_is_refused(sql):
    assert "too complex" in ask(Bench("sqlite:///unused", rows={"sales": EAST}), sql)["error"]["message"]


def test_rows_are_granted_by_any_placing_column_and_never_by_default(server):
    mixed = RowScope(regions=frozenset(["south"]), owners=frozenset(["bob"]))
    assert comparable(rows(person(server, mixed), "SELECT id FROM clients ORDER BY id")) == [(2,), (4,)]
    for scope in (RowScope(), RowScope(departments=frozenset(["east"]))):
        assert "The tables are: products." in ask(person(server, scope), "SELECT * FROM items")["error"]["message"]


def test_a_field_is_shown_or_masked_only_on_the_rows_of_the_role_that_gives_it(server):
    bench = person(server, EVERYTHING)
    policies = [("show", SOUTH), ("mask", EAST)]
    bench.rights = replace(bench.rights, fields={("sales", "iban"): policies, ("sales", "cost"): policies})
    ibans = [row["iban"] for row in rows(bench, "SELECT iban FROM clients ORDER BY id")]
    assert ibans == ["****3333", "****", "****", "GB00444455556666", None, None, None]
    assert rows(bench, "SELECT id FROM clients WHERE iban LIKE 'DE%'") == []
    summed = ask(bench, "SELECT sum(cost) FROM invoices")
    assert comparable(summed["data"]["rows"]) == comparable(
        server.run("SELECT sum(cost) FROM invoices WHERE client_id = 4")
    )
    assert "invoices.cost" in summed["next_actions"][0]
    bench.rights = replace(bench.rights, fields={("sales", "cost"): [("mask", EVERYTHING)]})
    assert rows(bench, "SELECT DISTINCT cost FROM invoices") == [{"cost": "****"}]


def test_personal_values_are_reported_however_they_are_reached(server):
    one = "(SELECT * FROM clients WHERE id = 1)"
    expected = {
        f"SELECT * FROM {one} c": {"Ines Marlow"},
        f"SELECT upper(contact) AS who, name FROM {one} c": {"INES MARLOW"},
        f"WITH t (a, b) AS (SELECT name, contact FROM {one} c) SELECT a, b AS name FROM t": {"Ines Marlow"},
        f"SELECT 'x' AS name UNION SELECT contact FROM {one} c": {"x", "Ines Marlow"},
        f"SELECT (SELECT c.contact FROM products LIMIT 1), rep FROM {one} c": {"Ines Marlow"},
        f"WITH t (id, rep) AS (SELECT contact, id FROM {one} c UNION SELECT NULL, 0) SELECT id FROM t": {"Ines Marlow"},
        f"SELECT lag(contact, 0) OVER (ORDER BY id), rank() OVER (ORDER BY contact) FROM {one} c": {"Ines Marlow"},
        "SELECT count(contact), count(*), max(name) FROM clients WHERE contact <> ''": set(),
    }
    for sql, values in expected.items():
        bench = person(server)
        assert bench.result(ask(bench, sql)["reference"]).personal == values, sql


def test_personal_numbers_and_dates_keep_their_type_and_are_masked(server, layer):
    for name in ("total", "issued"):
        layer.tables["invoices"].columns[name].personal = True
    bench = person(server)
    answer = ask(bench, "SELECT id, issued, total, total - 106 AS rest FROM invoices WHERE id = 1")
    assert answer["data"]["rows"] == [{"id": 1, "issued": "2024-02-02", "total": 107, "rest": 1}]
    [masked] = Masker("scope", [Names(bench.result(answer["reference"]).personal)]).mask(answer["data"]["rows"])
    assert [name for name, value in masked.items() if not PLACEHOLDER.fullmatch(str(value))] == ["id"]


@pytest.mark.parametrize("zone", ["Pacific/Tongatapu", "Pacific/Pago_Pago"])
def test_today_is_the_persons_own(server, zone):
    """At any hour, one of these two zones is on another day than UTC."""
    spellings = ["CURRENT_DATE", "date(CURRENT_TIMESTAMP)"]
    if server.kind == "sqlite":
        spellings += ["date()", "date('NOW')", "date('now', 'localtime')", "strftime('%Y-%m-%d')"]
        spellings += ["date(coalesce(NULL, 'now'))", "date(datetime('now'), 'localtime')", "date(julianday('now'))"]
        spellings += ["date(CURRENT_TIMESTAMP, 'localtime')", "date(unixepoch(), 'unixepoch', 'localtime')"]
    before = str(datetime.now(ZoneInfo(zone)).date())
    [row] = rows(person(server, time_zone=zone), f"SELECT {', '.join(spellings)}")
    assert set(row.values()) <= {before, str(datetime.now(ZoneInfo(zone)).date())}, row


def test_a_zone_that_the_server_cannot_use_is_named_as_the_cause(server):
    answer = ask(person(server, time_zone="Pacific/Kiritimati"), "SELECT CURRENT_DATE")
    assert "13 hours ahead" in answer["error"]["message"] if server.kind == "mysql" else answer["status"] == "ok"


def test_sqlite_converts_times_with_the_persons_zone(server):
    if server.kind != "sqlite":
        pytest.skip("These functions are SQLite's")
    sql = """
        SELECT datetime('2030-07-01 12:00', 'localtime', '+1 day') AS summer, time('2030-01-01 12:00', 'utc') AS winter,
            datetime(NULL, 'localtime') AS never, strftime('%s', 'now') AS epoch, unixepoch(CURRENT_TIMESTAMP) AS again,
            date(CASE lower('NO' || 'W') WHEN 'now' THEN '2030-01-01' END) AS word,
            unixepoch('now', 'start of day') AS midnight
    """
    [row] = rows(person(server, time_zone="America/New_York"), sql)
    now = datetime.fromtimestamp(int(row.pop("epoch")), ZoneInfo("America/New_York"))
    assert abs(now.timestamp() - time.time()) < 600 and row.pop("again") == now.timestamp()
    midnight = now.replace(hour=0, minute=0, second=0).timestamp()
    assert list(row.values()) == ["2030-07-02 08:00:00", "17:00:00", None, "2030-01-01", midnight]


def test_results_keep_their_names_and_repeated_ones_apart(server):
    sql = "SELECT c.id, i.id, total AS Billed, i.* FROM clients c JOIN invoices i ON client_id = c.id WHERE i.id = 1"
    assert list(rows(person(server), sql)[0]) == ["id", "id_2", "Billed", "id_3", "client_id", "issued", "total"]
    assert rows(person(server), "SELECT * FROM PRODUCTS WHERE price < 5") == [{"name": "flask", "Price": 4.5}]


def test_neither_a_long_expressions_name_nor_a_syntax_error_holds_half_of_a_literal(server):
    number, bench = "13812345678", person(server)
    for padding in range(0, 60, 4):
        literal = f"'{'a' * padding} {number}'"
        for sql in (
            f"SELECT length({literal}) + length({literal})",
            f"SELECT 1 a b {literal}",
            f"SELECT 1 a {literal}",
        ):
            said = str(ask(bench, sql))
            assert number[:4] not in said.replace(number, "")


def test_a_metric_is_called_by_name(server):
    sql = "SELECT rep, {} FROM invoices i JOIN clients c ON c.id = client_id GROUP BY rep ORDER BY {} DESC"
    found = rows(person(server), sql.format("revenue()", "revenue()"))
    assert comparable(found) == comparable(on_east_copy(server, sql.format("sum(total)", "2")))
    assert list(found[0]) == ["rep", "revenue"]


def test_a_large_result_is_cut_and_says_so(server):
    bench = person(server, EVERYTHING)
    answer = ask(bench, f"SELECT a.quantity FROM {MANY}, items d")
    whole = bench.result(answer["reference"])
    assert (len(whole.rows), whole.is_partial, len(str(answer)) < 8000) == (50_000, True, True)
    assert "more rows than these 50,000" in answer["next_actions"][-1]


def test_wide_rows_are_cut_by_size_and_a_huge_one_is_never_taken_in(server):
    wide = f"replace('{'e' * 100}', 'e', '{'e' * 100}')"
    bench = person(server, EVERYTHING)
    whole = bench.result(ask(bench, f"SELECT {wide} FROM {MANY}")["reference"])
    assert whole.is_partial and 1900 < len(whole.rows) < 2000
    tracemalloc.start()
    error = ask(bench, f"SELECT replace('{'e' * 1000}', 'e', {wide})")["error"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "larger than 100 KB" in error["message"] and peak < 5_000_000


def test_the_description_holds_only_what_the_person_may_see(server):
    data = person(server).run(describe_database, database="test")["data"]
    assert data["dialect"].lower() == server.kind
    assert [one["table"] for one in data["tables"]] == ["clients", "invoices", "items", "products"]
    assert all(words in str(data) for words in ("'east' = 华东", "joins clients.id", "revenue() = SUM(total)"))
    assert not re.search("cost|profit|iban|note|salar|secret", str(data))


def test_a_large_layer_is_listed_briefly_and_can_be_searched(layer):
    columns = {f"column_{n}": Column(description="Some words") for n in range(30)}
    layer.tables |= {f"table_{n}": Table(open_to_all=True, columns=columns) for n in range(500)}
    bench = Bench("sqlite:///unused", rows={"sales": EAST})
    listed = bench.run(describe_database, database="test")
    assert "of 504 tables" in listed["next_actions"][0] and "counts" not in listed
    for asked in ({"search": "客户"}, {"table": "Clients"}):
        [found] = bench.run(describe_database, database="test", **asked)["data"]["tables"]
        assert found["table"] == "clients" and found["columns"]
    assert bench.run(describe_database, database="test", search="salary")["status"] == "empty"


def test_tables_are_read_unexposed_with_their_kinds_and_keys(server):
    invoices = read_layer(person(server).context(query_database)).tables["invoices"]
    found = [(name, one.kind, one.joins) for name, one in invoices.columns.items()]
    assert found[:3] == [("id", "number", ""), ("client_id", "number", "clients.id"), ("issued", "date", "")]
    assert not invoices.exposed and not any(one.exposed for one in invoices.columns.values())


def test_the_probe_tells_of_an_account_that_can_write_or_cannot_read(server, layer):
    access = probe(person(server).context(query_database))
    assert (access.can_read, access.can_write, access.warnings) == (True, False, ())
    layer.tables["items"].columns["dropped"] = Column()
    access = probe(person(server, username="writer").context(query_database))
    assert (access.can_read, access.can_write) == (False, server.kind != "sqlite")
    assert "cannot read items" in access.warnings[0]


def test_a_failure_to_connect_is_classed(server, monkeypatch):
    monkeypatch.setattr("tools.gateway.stages.RETRY_PAUSES_SECONDS", ())
    closed = replace(server, address=re.sub(r":\d+/", f":{free_port()}/", server.address) + "x")
    assert ask(person(closed), "SELECT 1")["error"]["code"] == "upstream"
    if server.account:
        assert ask(person(server, secret="wrong"), "SELECT 1")["error"]["code"] == "permission"
        assert "error" in ask(person(server, options={"verify_tls": True}), "SELECT 1")
        inline = replace(server, address=server.address.replace("//", f"//reader:{databases.PASSWORD}@"))
        assert "own fields" in ask(person(inline), "SELECT 1")["error"]["message"]


def test_workmates_own_files_cannot_be_opened(tmp_path):
    (own := settings.HOME.folder("files") / "uploaded.db").touch()
    (tmp_path / "link.db").symlink_to(own)
    for path in (own, tmp_path / "link.db", settings.HOME.folder("databases") / "../files/uploaded.db"):
        assert "own files" in ask(Bench(f"sqlite://{path}"), "SELECT 1")["error"]["message"]
