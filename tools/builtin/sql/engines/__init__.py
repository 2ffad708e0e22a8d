"""One module for each kind of database, named after its address scheme."""

from importlib import import_module
from urllib.parse import urlsplit

from tools.builtin.sql.engines.base import Engine
from tools.plugin import ToolError

SCHEMES = ("postgresql", "mysql", "sqlite")


def engine_for(address: str) -> type[Engine]:
    if (scheme := urlsplit(address).scheme) not in SCHEMES:
        raise ToolError.upstream(
            "The database's address must begin with one of: {schemes}.", schemes=", ".join(SCHEMES)
        )
    engine: type[Engine] = import_module(f"{__name__}.{scheme}").ENGINE
    return engine
