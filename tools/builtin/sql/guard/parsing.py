"""Reads SQL into a tree in which each call keeps its own name, so that it can be written back unchanged."""

from functools import cache
from typing import Any

from sqlglot import Dialect, ParseError, TokenError, exp
from sqlglot.parser import Parser

from common.translation.messages import Message
from tools.builtin.sql.engines.base import FIX_IT
from tools.plugin import ToolError

# Calls with keywords among their arguments. sqlglot would translate any other, and not always faithfully.
_OWN_SYNTAX = {"CAST", "EXTRACT", "GROUP_CONCAT", "POSITION", "STRING_AGG", "SUBSTRING", "TIMESTAMPDIFF", "TRIM"}
MAX_STEPS = 100_000
MAX_DEPTH = 150
MAX_COLUMNS = 500


def refusal(message: str, **values: Any) -> ToolError:
    return ToolError.argument(message, FIX_IT, **values)


def too_complex() -> ToolError:
    return refusal("The query is too complex. Nest less, use IN for many ORs, and give each JOIN an ON.")


class _Bounded:
    """The parser backtracks, which takes exponential time on some nested input."""

    steps = 0

    def _advance(self, times: int = 1) -> Any:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise too_complex()
        return super()._advance(times)  # type: ignore[misc]

    def _warn_unsupported(self) -> None:
        """It would log the person's text."""


@cache
def _parser_for(dialect: str) -> type[Parser]:
    usual = Dialect.get_or_raise(dialect).parser_class
    tables = {
        table: {name: build for name, build in getattr(usual, table).items() if name in _OWN_SYNTAX}
        for table in ("FUNCTIONS", "FUNCTION_PARSERS")
    }
    keywords = {name: build for name, build in usual.NO_PAREN_FUNCTION_PARSERS.items() if name in ("ANY", "CASE")}
    return type("PlainCalls", (_Bounded, usual), tables | {"NO_PAREN_FUNCTION_PARSERS": keywords})


def parse(sql: str, dialect: str) -> exp.Expr:
    try:
        trees = _parser_for(dialect)(dialect=dialect).parse(Dialect.get_or_raise(dialect).tokenize(sql), sql)
    except TokenError:
        raise refusal("The SQL cannot be read. Look for a quote or comment that is left open.") from None
    except ParseError as error:
        if isinstance(error.__cause__, RecursionError):
            raise too_complex() from None
        message = Message("The SQL has a syntax error.")
        if error.errors:
            text, line = repr(error.errors[0]["highlight"]), error.errors[0]["line"]
            message = Message("The SQL has a syntax error near {text} on line {line}.", text=text, line=line)
        raise refusal(message) from None
    statements = [tree for tree in trees if tree and not isinstance(tree, exp.Semicolon)]
    if len(statements) != 1:
        raise refusal("Send exactly one statement.")
    _check_size(statements[0])
    return statements[0]


def _check_size(tree: exp.Expr) -> None:
    """Later steps take time in proportion to width times depth."""
    level = [tree]
    for _ in range(MAX_DEPTH):
        for select in (node for node in level if isinstance(node, exp.Select)):
            stars = [value.text("table").lower() for value in select.expressions if is_star(value)]
            if len(select.expressions) > MAX_COLUMNS or len(stars) > len(set(stars)):
                raise refusal("A SELECT may list at most {count} columns, and each * once.", count=MAX_COLUMNS)
        level = [child for node in level for child in node.iter_expressions()]
    if level:
        raise too_complex()


def is_star(value: exp.Expr) -> bool:
    return isinstance(value, exp.Star | exp.Column) and value.is_star
