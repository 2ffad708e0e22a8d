"""Turns a person's SQL into the statement that runs. None of their text reaches the server unparsed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sqlglot import ErrorLevel, UnsupportedError, exp

from tools.builtin.sql.guard import allowed
from tools.builtin.sql.guard.columns import Lineage, branches, resolved
from tools.builtin.sql.guard.parsing import is_star, parse, refusal, too_complex
from tools.builtin.sql.guard.sources import bind_tables, expand_metrics
from tools.builtin.sql.guard.views import Policy, View

LONGEST_NAME_BYTES = 56  # PostgreSQL cuts names at 63.


@dataclass(frozen=True)
class Checked:
    sql: str
    views: dict[str, View]  # Those that it reads.
    spellings: dict[str, str]  # It runs with every name in lower case.
    lineage: Lineage


def checked(sql: str, policy: Policy) -> Checked:
    try:
        return _rewritten(parse(sql, policy.engine.dialect), policy)
    except RecursionError:
        raise too_complex() from None
    except UnsupportedError as error:
        raise refusal(
            "{engine} cannot run this: {error}.", engine=policy.engine.title, error=f"{error!s:.200}"
        ) from None


def _rewritten(tree: exp.Expr, policy: Policy) -> Checked:
    engine = policy.engine
    while isinstance(tree, exp.Subquery) and not any(value for key, value in tree.args.items() if key != "this"):
        tree = tree.this.pop()
    if not (selects := branches(tree)):
        raise refusal("Only a SELECT statement can be run. Nothing in the database can be changed.")
    _name_results(selects[0], engine.dialect)
    expand_metrics(tree, policy.views, allowed.functions_of(engine))
    allowed.check(tree, engine)

    aliases = {alias.alias.lower(): alias.alias for alias in tree.find_all(exp.Alias, bfs=False)}
    for identifier in tree.find_all(exp.Identifier):
        identifier.args.update(this=identifier.name.lower(), quoted=True)
    bound = bind_tables(tree, policy.views)
    views = {table.name: view for table, view in bound}
    lineage = Lineage(resolved(tree, views, engine.dialect), views)

    engine.adapt(tree)
    for table, view in bound:
        table.set("this", exp.Var(this=f"({view.sql})"))
    sql = tree.sql(engine.dialect, comments=False, unsupported_level=ErrorLevel.RAISE)
    spellings = {key: name for view in views.values() for key, name in view.names.items()}
    return Checked(sql, views, spellings | aliases, lineage)


def _name_results(select: exp.Select, dialect: str) -> None:
    """Servers would each name an expression in their own way, and the lineage goes by name."""
    values = [value for value in select.expressions if not is_star(value)]
    wanted = [_name_of(value, dialect) for value in values]
    for value, name in zip(values, unique_names(wanted), strict=True):
        if isinstance(value, exp.Alias):
            value.set("alias", exp.to_identifier(name))
        elif not (isinstance(value, exp.Column) and value.name == name):
            alias = value.replace(exp.Alias(alias=exp.to_identifier(name)))
            alias.set("this", value)


def _name_of(value: exp.Expr, dialect: str) -> str:
    if isinstance(value, exp.Alias | exp.Column) or (isinstance(value, exp.Anonymous) and not value.expressions):
        return value.alias_or_name
    text = value.sql(dialect, comments=False, unsupported_level=ErrorLevel.IGNORE).lower()
    if len(text.encode()) > LONGEST_NAME_BYTES:  # A cut through a literal would keep it from being masked.
        text = re.split(r"['\d]", text)[0]
    return text.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore").strip() or "value"


def unique_names(names: Iterable[str]) -> list[str]:
    """A repeated name gets a number, as in id and id_2."""
    names = list(names)
    taken, counts, distinct = {name.lower() for name in names}, dict[str, int](), []
    for name in names:
        key = name.lower()
        count = counts.get(key, 0) + 1
        while count > 1 and f"{key}_{count}" in taken:
            count += 1
        counts[key] = count
        distinct.append(name if count == 1 else f"{name}_{count}")
    return distinct
