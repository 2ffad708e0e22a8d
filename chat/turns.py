"""One task as the page shows it. A live page and a reloaded one get the same HTML from here."""

from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from agents.answer_stream import joined
from agents.citations import without_invented
from agents.progress import Progress
from chat import markdown
from chat.forms import ActionForm, form_for
from permissions.models import User
from permissions.rights import rights_of
from tools.models import Call, Confirmation
from tools.registry import offers_to, title_of

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Card:
    confirmation: Confirmation
    before: Pairs
    after: Pairs


@dataclass(frozen=True)
class Action:
    key: str
    title: str
    arguments: Pairs
    call: Call | None  # None while it is being run.
    card: Card | None
    tables: list[Table]
    summary: str


def render_turns(progresses: list[Progress], user: User) -> list[SafeString]:
    tools = offers_to(rights_of(user)) if any(one.task.offers for one in progresses) else {}
    with timezone.override(ZoneInfo(user.zone_name)):
        return [
            _render(one, [form_for(tools[name], one.task.message) for name in one.task.offers if name in tools])
            for one in progresses
        ]


def _render(progress: Progress, forms: list[ActionForm]) -> SafeString:
    task, sources = progress.task, progress.sources.values()
    trusted = markdown.urls_in([task.message, *(source.text for source in sources)])
    surroundings = markdown.Surroundings(f"source-{task.pk}-", len(sources), trusted)

    def html(text: str) -> SafeString:
        return markdown.render(without_invented(text, len(sources))[0], surroundings)

    steps = []
    for step in progress.steps:
        calls = dict(enumerate(progress.calls_of(step)))
        actions = [
            _action(f"{task.pk}-{step.number}-{position}", request, calls.get(position))
            for position, request in enumerate(step.requests)
            if position in calls or task.is_working
        ]
        steps.append({"text": html(step.text) if step.text else "", "actions": actions})
    is_whole = progress.steps and not progress.steps[-1].requests
    unfinished_text = "" if is_whole else task.answer[len(joined([step.text for step in progress.steps])) :]
    context = {
        "task": task,
        "steps": steps,
        "tail": html(unfinished_text),
        "sources": progress.citations or (sources if is_whole else []),
        "is_uncited": not progress.citations,
        "forms": forms,
    }
    return render_to_string("chat/turn.html", context)


def _action(key: str, request: dict[str, Any], call: Call | None) -> Action:
    confirmations = list(call.confirmations.all()) if call else []
    card = None
    if confirmations:
        preview = confirmations[-1].preview
        card = Card(confirmations[-1], _pairs(preview["before"]), _pairs(preview["after"]))
    data = (call and call.envelope.get("data")) or {}
    tables = [_table(rows) for rows in data.values() if isinstance(rows, list) and rows]
    facts = _pairs({name: len(value) if isinstance(value, list) else value for name, value in data.items()})
    arguments = _pairs(call.arguments if call else request["arguments"])
    summary = ", ".join(f"{name}: {value}" for name, value in facts)
    return Action(key, title_of(request["name"]), arguments, call, card, tables, summary)


def _table(rows: list[Any]) -> Table:
    records = [row if isinstance(row, dict) else {"": row} for row in rows]
    names = list(dict.fromkeys(name for record in records for name in record))
    return Table([_label(name) for name in names], [[_plain(one.get(name)) for name in names] for one in records])


def _pairs(values: Any) -> Pairs:
    return [(_label(name), _plain(value)) for name, value in values.items()] if isinstance(values, dict) else []


def _label(name: str) -> str:
    return "ID" if name == "id" else name.replace("_", " ").capitalize()


def _plain(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case float():
            return f"{value:,.2f}" if value == round(value, 2) else f"{value:,}"
        case list():
            return ", ".join(map(_plain, value))
        case dict():
            return "; ".join(f"{name}: {text}" for name, text in _pairs(value))
    return str(value)
