"""One task as the page shows it. A live page and a reloaded one get the same HTML from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from agents.answer_stream import joined
from agents.citations import without_invented
from agents.models import Task
from agents.own_tools import ask_employee, set_plan
from agents.progress import Progress
from chat import markdown
from chat.cards import Card, card_view
from chat.forms import form_for
from chat.values import Pairs, Table, label, pairs, table
from permissions.models import User
from permissions.rights import rights_of
from tools.models import Call
from tools.outbound import History, given_urls
from tools.registry import Offer, offers_to, title_of

_SHOWN_OTHERWISE = (set_plan.name, ask_employee.name)


@dataclass(frozen=True)
class Action:
    key: str
    title: str
    arguments: Pairs
    call: Call | None  # None while it is being run.
    card: Card | None
    tables: list[Table]
    facts: Pairs
    summary: str


def render_turns(progresses: list[Progress], user: User) -> list[SafeString]:
    needs_forms = any(one.task.offers or one.task.reason == Task.Reason.CARD for one in progresses)
    offers = offers_to(rights_of(user)) if needs_forms else {}
    with timezone.override(ZoneInfo(user.zone_name)):
        return [_render(one, offers) for one in progresses]


def _render(progress: Progress, offers: Mapping[str, Offer]) -> SafeString:
    task, sources = progress.task, progress.sources.values()
    trusted = markdown.urls_in(given_urls(History([task.message], progress.calls)))
    surroundings = markdown.Surroundings(f"source-{task.pk}-", len(sources), trusted)

    def html(text: str) -> SafeString:
        return markdown.render(without_invented(text, len(sources))[0], surroundings)

    steps = []
    for step in progress.steps:
        calls = dict(enumerate(progress.calls_of(step)))
        actions = [
            _action(f"{task.pk}-{step.number}-{position}", request, calls.get(position), offers)
            for position, request in enumerate(step.requests)
            if (position in calls or task.is_working) and (task.command or request["name"] not in _SHOWN_OTHERWISE)
        ]
        question = progress.question_of(step)
        steps.append({"text": html(step.shown_text), "actions": actions, "question": question, "reply": step.reply})
    is_whole = progress.steps and not (progress.steps[-1].requests or progress.steps[-1].objection)
    unfinished_text = "" if is_whole else task.answer[len(joined([step.shown_text for step in progress.steps])) :]
    context = {
        "task": task,
        "steps": steps,
        "tail": html(unfinished_text),
        "sources": progress.citations or (progress.passages if is_whole else []),
        "is_uncited": not progress.citations,
        "forms": [form_for(offers[name], progress) for name in task.offers if name in offers],
        "plan": progress.plan,
        "receipt": progress.receipt if task.finished_at and not task.command else None,
        "open_cards": sum(card.status == card.Status.PENDING and not card.approver_role_id for card in progress.cards),
    }
    return render_to_string("chat/turn.html", context)


def _action(key: str, request: dict[str, Any], call: Call | None, offers: Mapping[str, Offer]) -> Action:
    confirmations = list(call.confirmations.all()) if call else []
    card = card_view(confirmations[-1], offers) if confirmations else None
    data = (call and call.envelope.get("data")) or {}
    lists = {name: rows for name, rows in data.items() if isinstance(rows, list) and rows and isinstance(rows[0], dict)}
    facts = pairs({name: value for name, value in data.items() if name not in lists and value not in (None, "", [])})
    counts = call.envelope.get("counts", {}) if call else {}
    sizes = [(label(name), f"{counts.get(name, {}).get('total', len(rows)):,}") for name, rows in lists.items()]
    arguments = pairs(call.arguments if call else request["arguments"])
    summary = ", ".join(f"{name}: {value}" for name, value in (*sizes, *facts))
    tables = [table(rows) for rows in lists.values()]
    return Action(key, title_of(request["name"]), arguments, call, card, tables, facts, summary)
