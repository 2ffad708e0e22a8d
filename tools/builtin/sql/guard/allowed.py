"""All that a query may be made of. Whatever is not listed here is refused."""

import re

from sqlglot import ErrorLevel, exp

from tools.builtin.sql.engines.base import Engine
from tools.builtin.sql.guard.parsing import refusal

_FUNCTIONS = """
    abs avg ceil ceiling coalesce count cume_dist date dense_rank exp first_value floor lag last_value lead length ln
    log log10 lower ltrim max min mod nth_value ntile nullif percent_rank pow power rank replace round row_number
    rtrim sign sqrt substr substring sum trim upper
"""
_NODES = """
    Select Union Intersect Except With CTE Subquery From Join Table TableAlias Where Group Rollup Cube GroupingSets
    Having Order Ordered Limit Offset Fetch LimitOptions Distinct Alias Column Identifier Star Literal Null Boolean
    Paren Tuple And Or Not EQ NEQ GT GTE LT LTE NullSafeEQ NullSafeNEQ Is In Between Like ILike Escape Exists Any All
    Add Sub Mul Div IntDiv Mod Pow Neg DPipe Case If Cast DataType DataTypeParam Interval Var Extract AtTimeZone
    Window WindowSpec Filter WithinGroup CurrentDate CurrentTime CurrentTimestamp
    Anonymous GroupConcat StrPosition Substring TimestampDiff Trim
"""
_TYPES = """
    BIGINT BOOLEAN CHAR DATE DATETIME DECIMAL DOUBLE FLOAT INT INTERVAL SMALLINT TEXT TIME TIMESTAMP TIMESTAMPTZ
    UBIGINT UUID VARCHAR
"""
NODES = frozenset(getattr(exp, name) for name in _NODES.split())
TYPES = frozenset(exp.DataType.Type[name] for name in _TYPES.split())
_PARTS: dict[type[exp.Expr], set[str]] = {
    exp.Table: {"this", "db", "catalog", "alias", "joins"},
    exp.Column: {"this", "table"},
    exp.In: {"this", "expressions", "query"},  # SQLite reads `x IN name` as a table.
    exp.Star: set(),
    exp.CTE: {"this", "alias"},
    exp.DataType: {"this", "expressions", "nested"},
}
_NUMBER = re.compile(r"\d+\.?\d*(e[+-]?\d+)?", re.I | re.A)


def functions_of(engine: type[Engine]) -> list[str]:
    return sorted((_FUNCTIONS + engine.functions).split())


def check(tree: exp.Expr, engine: type[Engine]) -> None:
    functions = functions_of(engine)
    for node in tree.walk():
        if isinstance(node, exp.Anonymous):
            if node.name.lower() not in functions:
                raise refusal(
                    "There is no function {name}. The functions are: {names}.",
                    name=f"{node.name:.60}",
                    names=", ".join(functions),
                )
            node.set("this", node.name.lower())
        if type(node) not in NODES or not _is_plain(node, engine):
            shown = node.sql(engine.dialect, comments=False, unsupported_level=ErrorLevel.IGNORE)
            raise refusal(
                "This is not allowed in a query: {part}. Use plain SELECT syntax.", part=f"{shown or node.key:.80}"
            )


def _is_plain(node: exp.Expr, engine: type[Engine]) -> bool:
    """sqlglot writes some parts of a node back without quoting them, so those must be harmless as they stand."""
    if type(node) in _PARTS and any(value for part, value in node.args.items() if part not in _PARTS[type(node)]):
        return False
    match node:
        case exp.Table():
            return isinstance(node.this, exp.Identifier)
        case exp.Join():
            return node.kind in ("", "INNER", "OUTER", "CROSS") and node.method in ("", "NATURAL")
        case exp.DataType():
            return node.this in TYPES
        case exp.Literal():
            return node.is_string or bool(_NUMBER.fullmatch(node.name))
        case exp.Var():
            is_unit = isinstance(node.parent, exp.Extract | exp.Interval | exp.TimestampDiff)
            return is_unit and bool(re.fullmatch(r"[A-Za-z_]+", node.name))
        case exp.Interval() if engine.dialect == "postgres":
            return isinstance(node.this, exp.Literal) and bool(re.fullmatch(r"[\w .:+-]+", node.this.name))
        case exp.Trim():
            return _is_short(node.expression)
        case exp.Anonymous() if node.name.endswith("trim"):
            return all(map(_is_short, node.expressions[1:]))
        case exp.Anonymous() if node.name.endswith("pad"):
            return all(width.is_number and re.fullmatch(r"\d{1,3}", width.name) for width in node.expressions[1:2])
    return True


def _is_short(characters: exp.Expr | None) -> bool:
    """Trimming takes the product of two lengths, and SQLite cannot be interrupted within a call."""
    return characters is None or (isinstance(characters, exp.Literal) and len(characters.name) <= 40)
