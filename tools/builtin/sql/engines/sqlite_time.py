"""SQLite knows only UTC and the server's own zone. This gives its date functions the person's."""

import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from functools import partial

from sqlglot import exp

_TIME_VALUE_AT = {"date": 0, "time": 0, "datetime": 0, "julianday": 0, "unixepoch": 0, "strftime": 1}
_KEYWORDS = {exp.CurrentDate: "date", exp.CurrentTime: "time", exp.CurrentTimestamp: "datetime"}
_CONVERSIONS = {"localtime": "to_persons_zone", "utc": "from_persons_zone"}


def add_conversions(connection: sqlite3.Connection, zone: tzinfo) -> None:
    connection.create_function(_CONVERSIONS["localtime"], 1, partial(_converted, UTC, zone), deterministic=True)
    connection.create_function(_CONVERSIONS["utc"], 1, partial(_converted, zone, UTC), deterministic=True)


def _converted(source: tzinfo, target: tzinfo, moment: str | None) -> str | None:
    try:
        converted = datetime.fromisoformat(moment or "").replace(tzinfo=source).astimezone(target)
    except (ValueError, OverflowError):
        return None
    return converted.replace(tzinfo=None).isoformat(" ", "milliseconds")


def use_persons_zone(tree: exp.Expr) -> None:
    """'now' is the time on the person's clock, and 'localtime' and 'utc' convert to and from it."""
    for keyword in list(tree.find_all(*_KEYWORDS)):
        keyword.replace(_call(_KEYWORDS[type(keyword)]))
    for call in _date_calls(tree):
        if len(call.expressions) == _TIME_VALUE_AT[call.name]:
            call.append("expressions", exp.Literal.string("now"))
    for now in [literal for literal in tree.find_all(exp.Literal) if _word(literal) == "now"]:
        _make_local(now)
    for call in reversed(_date_calls(tree)):
        _convert(call)


def _make_local(now: exp.Literal) -> None:
    around = list(_date_calls_around(now))
    if not around or any(_word(one) == "localtime" for call in around for one in call.expressions):
        return
    now.replace(_call("datetime", exp.Literal.string("now"), exp.Literal.string("localtime")))
    # Seconds since 1970 are the same in every zone.
    in_seconds = [call for call in around if call.name == "unixepoch" or _word(call.expressions[0]) == "%s"]
    if in_seconds and not any(_word(one) == "utc" for call in around for one in call.expressions):
        in_seconds[0].append("expressions", exp.Literal.string("utc"))


def _date_calls_around(node: exp.Expr) -> Iterator[exp.Expr]:
    """Those that its value can flow into, innermost first. In `status = 'now'` it is only a word."""
    while (parent := node.parent) and not isinstance(parent, exp.Predicate):
        if isinstance(parent, exp.If) and node is parent.this:
            return
        node = parent
        if _is_date_call(node):
            yield node


def _convert(call: exp.Expr) -> None:
    first = _TIME_VALUE_AT[call.name]
    moment = call.expressions[first : first + 1]
    for modifier in call.expressions[first + 1 :]:
        if conversion := _CONVERSIONS.get(_word(modifier)):
            moment = [_call(conversion, _call("strftime", exp.Literal.string("%Y-%m-%d %H:%M:%f"), *moment))]
        else:
            moment.append(modifier)
    call.set("expressions", [*call.expressions[:first], *moment])


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(arguments))


def _is_date_call(node: exp.Expr) -> bool:
    return isinstance(node, exp.Anonymous) and node.name in _TIME_VALUE_AT


def _date_calls(tree: exp.Expr) -> list[exp.Expr]:
    return list(filter(_is_date_call, tree.walk()))


def _word(node: exp.Expr) -> str:
    return node.name.lower() if node.is_string else ""
