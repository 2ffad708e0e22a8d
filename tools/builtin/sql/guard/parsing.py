"""Reads SQL into a tree in which each call keeps its own name, so that it can be written back unchanged."""

from functools import cache

from sqlglot import Dialect, ParseError, TokenError, exp
from sqlglot.parser import Parser

from tools.builtin.sql.engines.base import FIX_IT
from tools.plugin import ToolError

# Calls with keywords among their arguments. sqlglot would translate any other, and not always faithfully.
_OWN_SYNTAX = {"CAST", "EXTRACT", "GROUP_CONCAT", "POSITION", "STRING_AGG", "SUBSTRING", "TIMESTAMPDIFF", "TRIM"}


def refusal(message: str) -> ToolError:
    return ToolError.argument(message, FIX_IT)


@cache
def _parser_for(dialect: str) -> type[Parser]:
    usual = Dialect.get_or_raise(dialect).parser_class
    tables = {
        table: {name: build for name, build in getattr(usual, table).items() if name in _OWN_SYNTAX}
        for table in ("FUNCTIONS", "FUNCTION_PARSERS")
    }
    keywords = {name: build for name, build in usual.NO_PAREN_FUNCTION_PARSERS.items() if name in ("ANY", "CASE")}
    quiet = {"_warn_unsupported": lambda _: None}  # It would log the person's text.
    return type("PlainCalls", (usual,), tables | {"NO_PAREN_FUNCTION_PARSERS": keywords} | quiet)


def parse(sql: str, dialect: str) -> exp.Expr:
    try:
        trees = _parser_for(dialect)(dialect=dialect).parse(Dialect.get_or_raise(dialect).tokenize(sql), sql)
    except TokenError:
        raise refusal("The SQL cannot be read. Look for a quote or comment that is left open.") from None
    except ParseError as error:
        where = "".join(f" near {one['highlight']!r:.60} on line {one['line']}" for one in error.errors[:1])
        raise refusal(f"The SQL has a syntax error{where}.") from None
    statements = [tree for tree in trees if tree and not isinstance(tree, exp.Semicolon)]
    if len(statements) != 1:
        raise refusal("Send exactly one statement.")
    return statements[0]
