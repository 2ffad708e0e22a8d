from sqlglot import exp

from common.translation.messages import Message
from tools.builtin.sql.engines import engine_for
from tools.builtin.sql.guard import allowed
from tools.builtin.sql.guard.parsing import parse
from tools.builtin.sql.layer import Layer
from tools.plugin import ToolError


def problems_of(layer: Layer, name: str, address: str) -> list[str]:
    """Mistakes that would keep a table or one of its metrics from everyone."""
    table, engine = layer.tables[name], engine_for(address)
    problems: list[str] = []
    if table.follows and not ((root := layer.root_of(name)) and (root.domain or root.open_to_all)):
        problems.append(
            Message(
                "Following {name} must lead to a table that has a data domain or is open to all.", name=table.follows
            )
        )
    exposed = {key.lower() for key, column in table.columns.items() if column.exposed}
    for key, metric in table.metrics.items():
        try:
            tree = parse(metric.sql, engine.dialect)
            allowed.check(tree, engine)
        except ToolError as error:
            problems.append(Message("Metric {name}: {problem}", name=key, problem=error))
            continue
        if tree.find(exp.Query, exp.Alias) or any(one.name.lower() not in exposed for one in tree.find_all(exp.Column)):
            problems.append(Message("Metric {name}: write one expression on this table's exposed columns.", name=key))
        if key.lower() in allowed.functions_of(engine):
            problems.append(Message("Metric {name}: a function has this name.", name=key))
    return problems
