"""Spares each step of a task a dozen queries for what seldom changes: tools, connections, models, names and the like.

Triggers give the set-up a new stamp in the transaction of any change, and `rights_of` reads it. So nothing kept here is
ever older than the rights that it is used with. The gateway does not use it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any

from django.db.models import QuerySet

from audit.prepared import RowT, prepared
from permissions.rights import Rights

_stamp = ContextVar("set_up_stamp", default="")


@contextmanager
def as_of(rights: Rights) -> Iterator[None]:
    earlier = _stamp.set(rights.set_up_stamp)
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
