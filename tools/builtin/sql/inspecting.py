"""What administrators learn from a database itself: its tables, and what the connection's account can do."""

import re
from contextlib import closing
from typing import Any

from sqlglot import exp

from tools.builtin.sql import stored
from tools.builtin.sql.engines import engine_for
from tools.builtin.sql.guard import allowed
from tools.builtin.sql.guard.parsing import parse
from tools.builtin.sql.guard.views import Policy
from tools.builtin.sql.layer import Column, Layer, Table
from tools.plugin import Access, Context, ToolError

_KINDS = {
    "text": r"char|text|clob|enum",
    "date": r"date|timestamp",
    "boolean": r"bool",
    "number": r"int(eger|\d|\b)|numeric|decimal|real|double|float",
}


def read_layer(context: Context) -> Layer:
    """Every table and column, unexposed."""
    tables: dict[str, Table] = {}
    with closing(engine_for(context.link.address)(context.link, context.zone)) as engine:
        for table, name, declared, joins in engine.columns():
            column = Column(kind=_kind_of(declared), joins=joins or "", exposed=False)
            tables.setdefault(table, Table(exposed=False)).columns[name] = column
    return Layer(tables=tables)


def _kind_of(declared: str) -> Any:
    matching = (kind for kind, pattern in _KINDS.items() if re.search(pattern, declared, re.I))
    return "other" if "[" in declared or "point" in declared.lower() else next(matching, "other")


def access_of(context: Context) -> Access:
    layer = stored.layer_of(context.link.name)
    policy = Policy(layer, context.rights, context.link)
    exposed, unreadable = [name for name, table in layer.tables.items() if table.exposed], []
    with closing(policy.engine(context.link, context.zone)) as engine:
        engine.columns()  # SQLite opens any file, and fails only on reading it.
        can_write = engine.can_write()
        for name in exposed:
            try:
                list(engine.select(policy.reading(name)))
            except ToolError:
                unreadable.append(name)
    warnings = [f"The account cannot read {name}, or one of its exposed columns." for name in unreadable]
    warnings += ["The account could change data. Give it SELECT rights only."] * can_write
    note = f"Tables exposed: {len(exposed)}." if exposed else "No table is exposed yet. Describe them under Databases."
    return Access(can_read=not unreadable, can_write=can_write, notes=(note,), warnings=tuple(warnings))


def problems_of(layer: Layer, name: str, address: str) -> list[str]:
    """Mistakes that would keep a table or one of its metrics from everyone."""
    table, engine, problems = layer.tables[name], engine_for(address), []
    if table.follows and not ((root := layer.root_of(name)) and (root.domain or root.open_to_all)):
        problems.append(f"Following {table.follows} must lead to a table that has a data domain or is open to all.")
    exposed = {key.lower() for key, column in table.columns.items() if column.exposed}
    for key, metric in table.metrics.items():
        try:
            allowed.check(tree := parse(metric.sql, engine.dialect), engine)
        except ToolError as error:
            problems.append(f"Metric {key}: {error}")
            continue
        if tree.find(exp.Query, exp.Alias) or any(one.name.lower() not in exposed for one in tree.find_all(exp.Column)):
            problems.append(f"Metric {key}: write one expression on this table's exposed columns.")
        if key.lower() in allowed.functions_of(engine):
            problems.append(f"Metric {key}: a function has this name.")
    return problems
