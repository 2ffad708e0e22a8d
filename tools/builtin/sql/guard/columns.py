"""Checks that each column exists for this person, and traces which results come from personal ones."""

from collections.abc import Iterator

from sqlglot import exp
from sqlglot.errors import OptimizeError, ParseError
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

from common.translation.messages import Message
from tools.builtin.sql.guard.parsing import is_star, refusal, too_complex
from tools.builtin.sql.guard.sources import no_such
from tools.builtin.sql.guard.views import View

MAX_NODES = 20_000
_MEASURING = {"count", "length", "char_length"}


def resolved(tree: exp.Expr, views: dict[str, View], dialect: str) -> exp.Expr:
    """A copy in which every column names its source. It is only looked at, so it cannot change what a query means."""
    known = {name for view in views.values() for name in view.names}
    known |= {alias.alias for alias in tree.find_all(exp.Alias)}
    known |= {column.name for alias in tree.find_all(exp.TableAlias) for column in alias.columns}
    for column in tree.find_all(exp.Column):
        if not column.is_star and column.name not in known:
            valid = [f"{view.name}.{name}" for view in views.values() for name in view.columns]
            valid += [f"{name}()" for view in views.values() for name in view.metrics]
            raise no_such(Message("column"), column.name, valid, Message("Text goes in single quotes."))
    tables = {name: dict.fromkeys(view.names, "unknown") for name, view in views.items()}
    schema = MappingSchema(dict(tables), dialect=dialect, normalize=False)
    try:
        copy = qualify(tree.copy(), dialect, schema=schema, quote_identifiers=False, max_nodes=MAX_NODES)
    except ParseError:
        raise too_complex() from None
    except OptimizeError as error:
        said = str(error).partition(" Line:")[0].rstrip(".")
        listed = "; ".join(f"{view.name} has {', '.join(view.columns)}" for view in views.values())
        raise refusal(
            "{error}. Write table.column where two tables share a name: {columns}.",
            error=f"{said:.200}",
            columns=f"{listed:.1500}",
        ) from None
    if whole_row := copy.find(exp.TableColumn):
        raise refusal("{name} is a table. Name its columns.", name=whole_row.name)
    return copy


class Lineage:
    def __init__(self, tree: exp.Expr, views: dict[str, View]) -> None:
        self.tree = tree
        self.personal = {
            (key, name.lower()) for key, view in views.items() for name, one in view.columns.items() if one.personal
        }
        self.tables = views.keys()
        self.ctes = {cte.alias: cte.this for cte in tree.find_all(exp.CTE)}
        self.sources = {(id(one.parent_select), one.alias): one for one in tree.find_all(exp.Table, exp.Subquery)}

    def is_personal(self, name: str) -> bool:
        """Whether the result's column of this name may hold personal values. What cannot be traced may."""
        if not self.personal:
            return False
        unread, read = [(self.tree, name)], set()
        while unread:
            query, name = unread.pop()
            if (id(query), name) in read:
                continue
            read.add((id(query), name))
            if not (values := _outputs(query, name)):
                return True
            for column in (column for value in values for column in _flowing_into(value)):
                source = None if column.is_star else self._source_of(column)
                if source is None or (source.name, column.name) in self.personal or source.alias_column_names:
                    return True
                if isinstance(source, exp.Subquery):
                    unread.append((source, column.name))
                elif source.name not in self.tables:
                    unread.append((self.ctes[source.name], column.name))
        return False

    def _source_of(self, column: exp.Expr) -> exp.Expr | None:
        select = column.parent_select if (table := column.text("table")) else None
        while select and (id(select), table) not in self.sources:
            select = select.parent_select
        return self.sources[id(select), table] if select else None


def branches(query: exp.Expr) -> list[exp.Select]:
    """The SELECTs whose rows make up a query's, from the left."""
    found, unread = [], [query]
    while unread:
        one = unread.pop()
        if isinstance(one, exp.Select):
            found.append(one)
        elif isinstance(one, exp.Subquery | exp.SetOperation):
            unread += filter(None, [one.expression, one.this])
    return found


def _outputs(query: exp.Expr, name: str) -> list[exp.Expr]:
    selects = [select.expressions for select in branches(query)]
    if not selects or any(is_star(value) for values in selects for value in values):
        return []
    places = [place for place, value in enumerate(selects[0]) if value.alias_or_name == name]
    return [value for values in selects for place in places for value in values[place : place + 1]]


def _flowing_into(value: exp.Expr) -> Iterator[exp.Expr]:
    """The columns whose content can show in a value. Those that are only counted, compared or sorted by cannot."""
    unread = [value]
    while unread:
        match node := unread.pop():
            case exp.Column() | exp.Star():
                yield node
            case exp.Select():
                unread += node.expressions
            case exp.Window():
                unread.append(node.this)
            case exp.Anonymous() if node.name.lower() in _MEASURING:
                pass
            case _ if not isinstance(node, exp.Predicate):
                unread += node.iter_expressions()
