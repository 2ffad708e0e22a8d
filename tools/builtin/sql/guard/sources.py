"""Decides what each name in a FROM clause stands for, and each call of a metric."""

from collections.abc import Iterable
from difflib import get_close_matches

from sqlglot import exp

from common.translation.messages import Message, join
from tools.builtin.sql.guard.parsing import parse, refusal
from tools.builtin.sql.guard.views import View

MAX_SOURCES = 100
TABLE = Message("table")
NAMES_LISTED = 60


def no_such(kind: str, name: str, valid: Iterable[str], advice: str = "") -> Exception:
    """The same words for what is forbidden as for what is missing."""
    names = list(dict.fromkeys(valid))
    listed = names if len(names) <= NAMES_LISTED else [*get_close_matches(name[:60], names, 20, 0), "and more"]
    named = {"kind": kind, "name": name[:80], "names": ", ".join(listed) or "none"}
    return refusal(join(" ", [Message("There is no {kind} {name}. The {kind}s are: {names}.", **named), advice]))


def bind_tables(tree: exp.Expr, views: dict[str, View]) -> list[tuple[exp.Table, View]]:
    """Also renames each CTE. A server that scopes names differently then finds nothing, rather than a real table."""
    ctes, tables = list(tree.find_all(exp.CTE)), list(tree.find_all(exp.Table))
    if len(ctes) + len(tables) > MAX_SOURCES:
        raise refusal("A query may name at most {count} tables.", count=MAX_SOURCES)
    new_names = {id(cte): exp.to_identifier(f"workmate_cte_{place}", quoted=True) for place, cte in enumerate(ctes)}
    bound = []
    for table in tables:
        name = ".".join(part.name for part in table.parts)
        if not table.alias:
            table.set("alias", exp.TableAlias(this=table.this.copy()))
        if cte := None if table.db else _cte_meant_by(table):
            table.set("this", new_names[id(cte)].copy())
        elif name in views and not table.db:
            bound.append((table, views[name]))
        else:
            raise no_such(TABLE, name, (view.name for view in views.values()))
    for cte in ctes:
        cte.args["alias"].set("this", new_names[id(cte)])
    return bound


def _cte_meant_by(table: exp.Table) -> exp.CTE | None:
    inner: exp.Expr = table
    while outer := inner.parent:
        if isinstance(outer, exp.With):
            in_reach = outer.expressions if outer.recursive else outer.expressions[: inner.index]
        else:
            clause = outer.args.get("with_")
            in_reach = clause.expressions if clause and clause is not inner else []
        if found := next((cte for cte in in_reach if cte.alias == table.name), None):
            return found  # type: ignore[no-any-return]
        inner = outer
    return None


def expand_metrics(tree: exp.Expr, views: dict[str, View], functions: list[str]) -> None:
    for call in list(tree.find_all(exp.Anonymous)):
        name, select = call.name.lower(), call.parent_select
        if call.expressions or name in functions or not select:
            continue
        if not (owners := [key for key, view in views.items() if name in view.metrics]):
            continue
        tables = [one for one in select.find_all(exp.Table) if one.parent_select is select]
        tables = [one for one in tables if one.name.lower() in owners]
        if len(tables) != 1:
            raise refusal(
                "Use {metric}() in a SELECT that reads {tables} exactly once.", metric=name, tables=" or ".join(owners)
            )
        view = views[tables[0].name.lower()]
        definition = exp.Paren(this=parse(view.metrics[name].sql, view.dialect))
        for column in definition.find_all(exp.Column):
            column.set("table", exp.to_identifier(tables[0].alias_or_name))
        call.replace(definition)
