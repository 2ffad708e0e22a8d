"""Finds the English that an employee can be shown: in the tools' declarations, and in the source."""

import ast
import re
from functools import cache
from itertools import product
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("agents", "tools", "knowledge", "permissions", "workmate", "insights")
VALUE = "§"  # Stands for whatever an f-string puts in.
NOT_FOR_EMPLOYEES = re.compile(
    r"admin|insights/(?!feedback)|management/|migrations/|launcher/|configuration/|testing/|forms\.py|/system\.py|sql/(layer|inspecting)|mail/composing"
    r"|models/(setup|content|single_sign_on)|(sql|imported)/models"
)
# For the model, or covered by `declared`.
_DECLARATIONS = {"use_when", "not_for", "cannot", "description", "examples", "changes"}

# What shows its text to an employee, with the positions and keywords that hold it.
FIRST, ANY = (0,), (0, 1, "message", "way_forward")
SHOWN = {
    "ToolError": (1, "way_forward"),
    "ToolError.argument": ANY,
    "ToolError.permission": ANY,
    "ToolError.upstream": ANY,
    "cls": (1, "way_forward"),
    "Preview": ("action", "affects", "undo_note"),
    "Result": ("next_actions",),
    "move": (3, "notice"),
    "_stop": (3, "notice"),
    "refusal": FIRST,
    "ParseError": FIRST,
    "ModelError": FIRST,
    "RateLimited": FIRST,
    "PromptTooLong": FIRST,
    "Stopped": FIRST,
    "tell": (1,),
    "pause": (1,),
    "Conflict": FIRST,
    "TooManyTasks": FIRST,
    "ValidationError": FIRST,
    "PermissionDenied": FIRST,
    "Unclear": FIRST,
    "Unreadable": FIRST,
    "InferenceUnavailable": FIRST,
}


@cache
def all_modules():
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text()) for path in paths}


def modules():
    return {name: module for name, module in all_modules().items() if not NOT_FOR_EMPLOYEES.search(name)}


def shown_in(module, shown=SHOWN):
    """Each wording that the module can pass to something in `shown`."""
    for statement in module.body:
        for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
            name = ast.unparse(call.func) if isinstance(call.func, ast.Name | ast.Attribute) else ""
            places = shown.get(name) or shown.get(name.rpartition(".")[2], ())
            given = dict(enumerate(call.args)) | {keyword.arg: keyword.value for keyword in call.keywords}
            for node in filter(None, map(given.get, places)):
                yield from (text for text in _wordings(node, statement, module) if re.search("[a-z]{2}", text))


def sentences_in(module):
    """Whole sentences, wherever they stand. A tool passes many of its own through tables and helpers."""
    return [text for text in wordings_in(module) if re.fullmatch(r"[A-Z][a-z]* .*\.", text)]


def wordings_in(module):
    return [
        text for statement in module.body for node in _texts(statement) for text in _wordings(node, statement, module)
    ]


def _texts(node):
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.keyword(name) if name in _DECLARATIONS:
            return
        case ast.JoinedStr() | ast.Constant(str()):
            yield node
            return
        case ast.BinOp(ast.Constant(str()), ast.Add()):
            yield node
            return
    for child in ast.iter_child_nodes(node):
        yield from _texts(child)


def _wordings(node, function, module, followed=()):
    def of(*nodes, through=()):
        return [text for one in nodes for text in _wordings(one, function, module, (*followed, *through))]

    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return ["".join(texts) for texts in product(*map(of, parts))]
        case ast.FormattedValue(ast.IfExp() | ast.Name() | ast.BinOp(ast.Constant(str())) as inner):
            return of(inner)
        case ast.BinOp(left, ast.Add(), right) if not isinstance(left, ast.List):
            return ["".join(texts) for texts in product(of(left), of(right))]
        case ast.BinOp(left, ast.Add(), right) | ast.IfExp(_, left, right):
            return of(left, right)
        case ast.BinOp(ast.Constant(str()) | ast.List() as left, ast.Mult()):
            return ["", *of(left)]
        case ast.List(items) | ast.Tuple(items) | ast.BoolOp(_, items):
            return of(*items)
        case ast.Starred(inner) | ast.ListComp(inner) | ast.GeneratorExp(inner):
            return of(inner)
        case ast.Call(ast.Attribute(ast.JoinedStr() as inner, "strip")):
            return [text.strip() for text in of(inner)]
        case ast.Call(ast.Attribute(ast.Constant(""), "join"), [ast.GeneratorExp(ast.JoinedStr() as inner)]):
            return ["", *of(inner)]
        case ast.Name(name) if name not in followed:
            values = _assigned(name, ast.walk(function)) or _assigned(name, module.body)
            return of(*values, through=[name]) or [VALUE]
    return [VALUE]


def _assigned(name, nodes):
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Assign | ast.AugAssign)
        and name in map(ast.unparse, getattr(node, "targets", None) or [node.target])
    ]


def catalogue_entries():
    """Every pair in every file, so that an entry written twice is seen twice."""
    paths = sorted((ROOT / "locale" / "zh_Hans" / "sentences").glob("*.yaml"))
    pairs = (pair for path in paths for pair in yaml.compose(path.read_bytes(), yaml.CSafeLoader).value)
    return [(english.value, chinese.value) for english, chinese in pairs]
