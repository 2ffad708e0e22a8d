"""The database tools. The modules that do their work load sqlglot, so they are imported on first use."""

from typing import Any

from pydantic import BaseModel, Field

from tools.builtin.sql.engines import SCHEMES
from tools.builtin.sql.limits import MAX_ROWS, DatabaseOptions
from tools.plugin import Access, Arguments, Context, Result, SignIn, System, tool
from tools.plugin.cutting import Cutter
from tools.plugin.inputs import KIND


def probe(context: Context) -> Access:
    from tools.builtin.sql.inspecting import access_of

    return access_of(context)


DATABASE = System(
    name="database",
    title="SQL database",
    address_example="postgresql://db.example.com:5432/sales",
    schemes=SCHEMES,
    sign_ins=(SignIn.PASSWORD, SignIn.NONE),
    options=DatabaseOptions,
    probe=probe,
)
SHARED: dict[str, Any] = {
    "group": "data",
    "version": 1,
    "label": "data.query",
    "effect": "read",
    "system": DATABASE,
    "connection_argument": "database",
}


class InDatabase(Arguments):
    database: str = Field(max_length=60, description="Which database.")


class Topic(InDatabase):
    table: str = Field("", max_length=200, description="Only this table.")
    search: str = Field("", max_length=200, description="Only tables that mention one of these words.")


class Query(InDatabase):
    sql: str = Field(
        max_length=20_000,
        description="One SELECT in its dialect. Call a metric by name, as name().",
        json_schema_extra={KIND: "code"},
    )


class Description(BaseModel):
    dialect: str = ""
    tables: list[dict[str, Any]] = []


class Rows(BaseModel):
    rows: list[dict[str, Any]]


@tool(
    title="Describe a database",
    suggestion="Which figures can you get from our databases?",
    use_when="you are about to write SQL, or someone asks what data there is or how a metric is defined.",
    not_for="the data itself (query_database).",
    cannot="show tables or columns that the person may not see.",
    aliases=("database schema", "list tables", "metric definition", "数据库结构", "有哪些表", "指标口径"),
    if_empty="No table that you may see matches. Leave out the search, or ask an administrator for access.",
    **SHARED,
)
def describe_database(arguments: Topic, context: Context) -> Result[Description]:
    """Gives a database's SQL dialect, tables, columns, value meanings, joins and metrics."""
    from tools.builtin.sql.describing import describe
    from tools.builtin.sql.policies import policy_for

    policy = policy_for(context)
    tables, more = describe(policy.views, arguments.table, arguments.search, Cutter(context))
    description = Description(dialect=policy.engine.title, tables=tables) if tables else Description()
    return Result(description, truncated=bool(more), next_actions=(more,) if more else ())


@tool(
    title="Query a database",
    use_when="a question needs totals, rankings, trends or lists from a database. Call describe_database first.",
    not_for="policies and documents (search_knowledge).",
    cannot=f"change data, read beyond the person's own rows and columns, or return over {MAX_ROWS:,} rows.",
    aliases=(
        "run SQL",
        "sales by region",
        "top customers",
        "margin by product",
        "查询数据库",
        "数据统计",
        "销售额汇总",
        "毛利率",
        "排名",
        "取数",
    ),
    if_empty="No row that you may see matches. Check the filters against the values in describe_database.",
    shaped=True,
    **SHARED,
)
def query_database(arguments: Query, context: Context) -> Result[Rows]:
    """Runs one read-only SQL query."""
    from tools.builtin.sql.policies import policy_for
    from tools.builtin.sql.querying import run

    found = run(arguments.sql, policy_for(context), context.link, context.zone)
    rows = Rows.model_construct(rows=found.rows)
    return Result(rows, truncated=found.truncated, next_actions=tuple(found.notes), personal=found.personal)
