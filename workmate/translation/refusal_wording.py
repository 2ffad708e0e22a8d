"""Lists the sentences that our errors, cards and notices are given directly, so that `make messages` finds them."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGES = ("agents", "chat", "common", "insights", "knowledge", "permissions", "tools", "workmate")
# What is passed to these is translated when it is shown.
SHOWS_ITS_WORDS = re.compile(
    r"ToolError(\.\w+)?|Denied|OutcomeUnknown|refusal|Preview|Result|Access|Finding|Skipped|states\.(move|stop)|_stop"
    r"|(confirmations\.)?Conflict|ModelError|StepFailed|TooManyTasks|CannotErase|SourceError|Unreadable|TooMuchInside"
    r"|Unclear|Unsupported|ValidationError|PermissionDenied"
)


def calls_below(root: Path) -> Iterator[tuple[Path, ast.Call]]:
    for path in (path for package in PACKAGES for path in (root / package).rglob("*.py")):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))


def shown_arguments(call: ast.Call) -> Iterator[ast.expr]:
    unread = [*call.args, *(one.value for one in call.keywords)]
    while unread and SHOWS_ITS_WORDS.fullmatch(ast.unparse(call.func)):
        match node := unread.pop():
            case ast.List(items) | ast.Tuple(items):
                unread += items
            case ast.IfExp(_, one, other):
                unread += [one, other]
            case _:
                yield node


def sentences_below(root: Path) -> set[str]:
    given = (node for _, call in calls_below(root) for node in shown_arguments(call))
    values = (node.value for node in given if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str) and " " in value}
