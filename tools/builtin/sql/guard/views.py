"""Each table as one person sees it: a subquery with only their rows and columns."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from sqlglot import exp

from tools.builtin.sql.engines import engine_for
from tools.builtin.sql.guard.parsing import parse
from tools.builtin.sql.layer import Column, Layer, Metric, Table
from tools.builtin.sql.limits import DatabaseOptions
from tools.plugin import Link, Rights, RowScope, ToolError

ALWAYS, NEVER = "1 = 1", "1 = 0"


@dataclass(frozen=True)
class View:
    name: str
    table: Table
    columns: dict[str, Column]
    limited: frozenset[str]  # Columns that are masked or empty on some rows.
    is_restricted: bool
    sql: str
    dialect: str

    @cached_property
    def names(self) -> dict[str, str]:
        """Queries are matched in lower case."""
        return {name.lower(): name for name in self.columns}

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return {name.lower(): one for name, one in self.table.metrics.items() if self._can_compute(one)}

    def _can_compute(self, metric: Metric) -> bool:
        try:
            return all(one.name.lower() in self.names for one in parse(metric.sql, self.dialect).find_all(exp.Column))
        except ToolError:
            return False


class Policy:
    def __init__(self, layer: Layer, rights: Rights, link: Link) -> None:
        self.layer, self.rights, self.engine = layer, rights, engine_for(link.address)
        schema = cast(DatabaseOptions, link.options).schema_name
        self.prefix = f"{self._quoted(schema)}." if self.engine.dialect == "postgres" else ""

    @cached_property
    def views(self) -> dict[str, View]:
        """By name in lower case. A table of which the person could see nothing is left out."""
        found = (self._view(name, table) for name, table in self.layer.tables.items() if table.exposed)
        return {view.name.lower(): view for view in found if view}

    def reading(self, name: str) -> str:
        """A statement that needs all that queries on the table need, and gives no row."""
        table = self.layer.tables[name]
        needed = [key for key, one in table.columns.items() if one.exposed or one.places or key == table.follows]
        return f"SELECT {', '.join(self._column(name, key) for key in needed) or 1} FROM {self._source(name)} LIMIT 0"

    def _view(self, name: str, table: Table) -> View | None:
        if not (root := self.layer.root_of(name)) or not (root.domain or root.open_to_all):
            return None
        rows = self._within(name, self.rights.row_scope(root.domain)) if root.domain else ALWAYS
        values = {
            key: value
            for key, column in table.columns.items()
            if column.exposed and (value := self._value(name, key, root.domain, rows))
        }
        if rows == NEVER or not values:
            return None
        form, ending = (
            ("{0}", "") if rows == ALWAYS else (self.engine.fenced_column, f" WHERE {rows} {self.engine.fence}")
        )
        listed = ", ".join(f"{form.format(value)} AS {self._quoted(key.lower())}" for key, value in values.items())
        return View(
            name=name,
            table=table,
            columns={key: table.columns[key] for key in values},
            limited=frozenset(key for key, value in values.items() if value != self._column(name, key)),
            is_restricted=rows != ALWAYS,
            sql=f"SELECT {listed} FROM {self._source(name)}{ending}",
            dialect=self.engine.dialect,
        )

    def _value(self, name: str, key: str, domain: str, rows: str) -> str | None:
        column, value = self.layer.tables[name].columns[key], self._column(name, key)
        if not column.sensitive:
            return value
        policies = self.rights.policies(domain, key.lower())
        shown = _either([self._within(name, scope) for access, scope in policies if access == "show"])
        masked = _either([self._within(name, scope) for access, scope in policies if access != "show"])
        if shown in (ALWAYS, rows):
            return value
        cases = [f"WHEN {shown} THEN {value}"] if shown != NEVER else []
        # A column has one type, so where some numbers are shown, the masked ones are null.
        if masked != NEVER and (column.kind == "text" or not cases):
            stars = self.engine.masked.format(value) if column.kind == "text" else "'****'"
            cases.append(f"WHEN {masked} THEN {stars}")
        return f"CASE {' '.join(cases)} END" if cases else None

    def _within(self, name: str, scope: RowScope) -> str:
        table = self.layer.tables[name]
        if scope.everything:
            return ALWAYS
        if table.follows:
            parent, key = table.parent
            if (parents := self._within(parent, scope)) == NEVER:
                return NEVER
            kinds = {table.columns[table.follows].kind, self.layer.tables[parent].columns[key].kind}
            form = "{0}" if kinds == {"number"} else self.engine.exact
            own, theirs = form.format(self._column(name, table.follows)), form.format(self._column(parent, key))
            return f"{own} IN (SELECT {theirs} FROM {self._source(parent)} WHERE {parents})"
        granted = {"region": scope.regions, "department": scope.departments, "owner": scope.owners}
        return _either(
            [
                f"{self.engine.exact.format(self._column(name, key))} IN ({self._texts(values)})"
                for key, column in table.columns.items()
                if (values := granted.get(column.places))
            ]
        )

    def _texts(self, values: frozenset[str]) -> str:
        return ", ".join(exp.Literal.string(value).sql(self.engine.dialect) for value in sorted(values))

    def _source(self, name: str) -> str:
        return self.prefix + self._quoted(name)

    def _column(self, name: str, key: str) -> str:
        return f"{self._quoted(name)}.{self._quoted(key)}"

    def _quoted(self, name: str) -> str:
        mark = self.engine.quote
        return mark + name.replace(mark, mark * 2) + mark


def _either(conditions: list[str]) -> str:
    possible = [one for one in dict.fromkeys(conditions) if one != NEVER]
    return ALWAYS if ALWAYS in possible else " OR ".join(possible) or NEVER
