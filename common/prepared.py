"""For the queries that every message waits for. Building and planning one takes far longer than running it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.db import connections
from django.db.backends.postgresql.base import ServerBindingCursor
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.expressions import RawSQL

RowT = TypeVar("RowT")


def prepared_cursor() -> CursorWrapper:
    """The server keeps the plan of each statement that it runs. Django's own sends the values inside the text."""
    (database := connections["default"]).ensure_connection()
    database.connection.prepare_threshold = 0
    wrapped = database.make_debug_cursor if database.queries_logged else database.make_cursor
    return wrapped(ServerBindingCursor(database.connection))  # type: ignore[arg-type, call-arg]


class _Argument(Expression):
    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def each_of(ids: list[UUID]) -> RawSQL:
    """For `__in`, whose statement would otherwise change with the list's length."""
    return RawSQL("SELECT unnest(%s::uuid[])", [ids])


def prepared(build: Callable[..., "QuerySet[Any, RowT]"]) -> Callable[..., list[RowT]]:
    """Calls `build` once, with a stand-in for each argument. So it may only put them in filters, and never branch."""

    @cache
    def compiled(count: int) -> tuple[Any, Any, str, Sequence[Any]]:
        rows = build(*map(_Argument, range(count)))
        compiler = rows.query.get_compiler(using="default")
        sql, values = compiler.as_sql()
        return rows, compiler, sql, values

    @wraps(build)
    def run(*arguments: Any) -> list[RowT]:
        rows, compiler, sql, values = compiled(len(arguments))
        with prepared_cursor() as cursor:
            cursor.execute(sql, [arguments[one.place] if isinstance(one, _Argument) else one for one in values])
            found = cursor.fetchall()
        return list(_as_django_gives_them(rows, compiler, found)) if found else []

    return run


def _as_django_gives_them(rows: Any, compiler: Any, found: list[Any]) -> Iterable[Any]:
    rows, compiler = _copied(rows), _copied(compiler)
    rows._query = _copied(rows.query)
    compiler.connection, compiler.execute_sql = connections["default"], lambda *_, **__: [found]
    rows.query.get_compiler = lambda *_, **__: compiler
    return rows._iterable_class(rows)  # type: ignore[no-any-return]


def _copied(original: Any) -> Any:
    """`copy.copy` would run a queryset."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin


@cache
def _statement_for(model: type[Model], is_new: bool) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.fields if field is not meta.auto_field and (is_new or not field.primary_key)]
    names = [f'"{field.column}"' for field in fields]
    if is_new:
        return f"INSERT INTO {meta.db_table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})", fields
    changes = ", ".join(f"{name} = %s" for name in names)
    return f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %s", [*fields, meta.pk]


def store(*rows: Model, also: tuple[str, Sequence[Any]] = ("", ())) -> None:
    """As `save`, but in one statement, with no signal, and without learning a serial key. `also` is SQL with values."""
    database, statements, values = connections["default"], [also[0]] if also[0] else [], [*also[1]]
    for row in rows:
        statement, fields = _statement_for(type(row), is_new := row._state.adding)
        statements.append(statement)
        values += [field.get_db_prep_save(field.pre_save(row, is_new), database) for field in fields]
    *earlier, last = statements
    together = ", ".join(f"row_{place} AS ({statement})" for place, statement in enumerate(earlier))
    with prepared_cursor() as cursor:
        cursor.execute(f"WITH {together} {last}" if earlier else last, values)
    for row in rows:
        row._state.adding, row._state.db = False, "default"
