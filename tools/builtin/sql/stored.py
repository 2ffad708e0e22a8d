"""Moves a layer between plain data and WorkMate's own tables."""

from collections.abc import Iterable, Iterator

from django.apps import apps
from django.db import transaction
from django.db.models import Q

from tools.builtin.sql import layer
from tools.builtin.sql.models import Column, Database, Metric, Table
from tools.plugin import Mark, Marks
from tools.plugin.admin import declare_labels

_HAS_A_RULE = Q(domain__isnull=False) | Q(open_to_all=True) | ~Q(follows="")


def layer_of(connection_name: str, *, whole: bool = False) -> layer.Layer:
    """Leaves out the tables that nobody has set up, of which there may be thousands, unless asked for the whole."""
    tables = Table.objects.filter(Q() if whole else _HAS_A_RULE, database__connection__name=connection_name)
    found = tables.select_related("domain").prefetch_related("columns", "metrics")
    return layer.Layer(tables={one.name: as_data(one, one.columns.all(), one.metrics.all()) for one in found})


def as_data(table: Table, columns: Iterable[Column], metrics: Iterable[Metric]) -> layer.Table:
    return layer.Table(
        exposed=table.exposed,
        description=table.description,
        domain=str(table.domain or ""),
        open_to_all=table.open_to_all,
        follows=table.follows,
        columns={one.name: layer.Column.model_validate(one) for one in columns},
        metrics={one.name: layer.Metric.model_validate(one) for one in metrics},
    )


@transaction.atomic
def replace(database: Database, new: layer.Layer) -> None:
    domains = apps.get_model("permissions.DataDomain").objects
    database.tables.all().delete()
    for name, described in new.tables.items():
        domain = domains.get_or_create(name=described.domain)[0] if described.domain else None
        fields = described.model_dump(exclude={"domain", "columns", "metrics"})
        table = database.tables.create(name=name, domain=domain, **fields)
        Column.objects.bulk_create(Column(table=table, name=key, **dict(one)) for key, one in described.columns.items())
        Metric.objects.bulk_create(Metric(table=table, name=key, **dict(one)) for key, one in described.metrics.items())
    declare_labels()


@transaction.atomic
def add_missing(database: Database, found: layer.Layer) -> list[str]:
    """Keeps what administrators have written. Returns the exposed tables and columns that were not found."""
    Table.objects.bulk_create([Table(database=database, name=name) for name in found.tables], ignore_conflicts=True)
    tables = {table.name: table for table in database.tables.all()}
    columns = [
        Column(table=tables[name], name=key, kind=column.kind, joins=column.joins)
        for name, table in found.tables.items()
        for key, column in table.columns.items()
    ]
    Column.objects.bulk_create(
        columns, batch_size=2000, update_conflicts=True, unique_fields=["table", "name"], update_fields=["kind"]
    )
    exposed = Column.objects.filter(table__database=database, table__exposed=True, exposed=True)
    present = {(column.table.name, column.name) for column in columns}
    return [".".join(one) for one in exposed.values_list("table__name", "name") if one not in present]


def declared_fields() -> Iterator[Marks]:
    for connection_name in Database.objects.values_list("connection__name", flat=True):
        described = layer_of(connection_name)
        for name, table in described.tables.items():
            if (root := described.root_of(name)) and root.domain:
                keys = {
                    mark: [key.lower() for key, column in table.columns.items() if getattr(column, mark.value)]
                    for mark in (Mark.SENSITIVE, Mark.PERSONAL)
                }
                yield Marks(root.domain, keys)
