"""What administrators learn from a database itself: its tables, and what the connection's account can do."""

import re
from contextlib import closing
from typing import Any

from common.translation.messages import Message
from tools.builtin.sql.engines import engine_for
from tools.builtin.sql.layer import Column, Layer, Table
from tools.builtin.sql.policies import policy_for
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
    policy = policy_for(context)
    exposed, unreadable = [name for name, table in policy.layer.tables.items() if table.exposed], []
    with closing(policy.engine(context.link, context.zone)) as engine:
        engine.columns()  # SQLite opens any file, and fails only on reading it.
        can_write = engine.can_write()
        for name in exposed:
            try:
                list(engine.select(policy.reading(name)))
            except ToolError:
                unreadable.append(name)
    warnings = [
        Message("The account cannot read {name}, or one of its exposed columns.", name=name) for name in unreadable
    ]
    if can_write:
        warnings.append(Message("The account could change data. Give it SELECT rights only."))
    note = (
        Message("Tables exposed: {count}.", count=len(exposed))
        if exposed
        else Message("No table is exposed yet. Describe them under Databases.")
    )
    return Access(can_read=not unreadable, can_write=can_write, notes=(note,), warnings=tuple(warnings))
