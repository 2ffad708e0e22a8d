"""Spares each step of a task a dozen queries for what seldom changes: tools, connections, models, names and the like.

Triggers give the set-up a new stamp in the transaction of any change, and `rights_of` reads it. So nothing kept here is
ever older than the rights that it is used with. No decision of the gateway rests on it.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any

from django.db.models import QuerySet

from common.prepared import RowT, prepared, prepared_cursor
from permissions.rights import Rights

_stamp = ContextVar("set_up_stamp", default="")


def as_of(rights: Rights) -> AbstractContextManager[None]:
    return _under(rights.set_up_stamp)


def as_of_now() -> AbstractContextManager[None]:
    """For a costly query where no rights are at hand. Within `as_of`, that stamp stays."""
    if not (stamp := _stamp.get()):
        with prepared_cursor() as cursor:
            cursor.execute("SELECT string_agg(part::text, '') FROM set_up_stamp")
            [stamp] = cursor.fetchone()
    return _under(stamp)


@contextmanager
def _under(stamp: str) -> Iterator[None]:
    earlier = _stamp.set(stamp)
    try:
        yield
    finally:
        _stamp.reset(earlier)


def seldom_changed(build: Callable[..., "QuerySet[Any, RowT]"]) -> Callable[..., list[RowT]]:
    """A prepared query whose rows are shared within `as_of`. Each table that it reads needs the trigger `restamp`."""
    read = prepared(build)
    kept = lru_cache(maxsize=512)(lambda _, *arguments: read(*arguments))

    @wraps(build)
    def run(*arguments: Any) -> list[RowT]:
        return kept(stamp, *arguments) if (stamp := _stamp.get()) else read(*arguments)

    return run
