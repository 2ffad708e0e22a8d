"""Plays the employee of one task: asks, answers the question, and decides each card."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import jmespath
from django.core.files.base import ContentFile
from django.utils import timezone

from agents.conversations import cards
from agents.conversations.tasks import cancel, reply, start_task
from agents.models import Task
from agents.models.commands import ToolCommand
from agents.prompt.shrinking import as_json
from agents.runtime.progress import Progress
from insights.evaluation.agent.cases import Case, Expected, Use, contains_fact, dates_from, fill_in
from permissions.models import User
from tools.models import Call, Connection
from tools.results.store import new_file

NO_PREFERENCE = "Use your best judgement."


class BadCase(Exception):
    """The task's own set-up or check does not work."""


@dataclass
class Played:
    case: Case
    progress: Progress = field(init=False)
    approved: set[UUID] = field(default_factory=set)
    is_stuck: bool = False


def fits(call: Call, expected: Expected) -> bool:
    shown = as_json([call.arguments, [card.preview for card in call.confirmations.all()], call.envelope.get("data")])
    return call.tool == expected.tool and all(contains_fact(shown, fact) for fact in expected.about)


def play(case: Case, timeout_seconds: float) -> Played:
    user = User.objects.get(username=case.user)
    values = dates_from(timezone.localdate(timezone=user.zone))
    for name, use in case.given.items():
        values[name] = run_and_pick(Use.model_validate(fill_in(use.model_dump(by_alias=True), values)), case.user)
        if values[name] is None:
            raise BadCase(f"{case.id}: `{name}` picks nothing.")
    case = case.filled_in(values)
    played = Played(case)
    message, unapproved = case.message, list(case.approve)
    for name, text in case.attach.items():
        (stored := new_file(name, ContentFile(text.encode()), user=user)).save()
        message += f" [{name}, {stored.pk}]"

    with _connections_down(case.down):
        task, deadline = start_task(message, acting_user=user), time.monotonic() + timeout_seconds
        while not (progress := _settled(task, deadline)).task.finished_at:
            if task.is_working or task.reason not in (Task.Reason.CARD, Task.Reason.QUESTION):
                played.is_stuck = task.is_working
                cancel(task, acting_user=user)
            elif task.reason == Task.Reason.QUESTION:
                reply(task.pk, case.reply or NO_PREFERENCE, acting_user=user)
            else:
                for card in (one for one in progress.cards if one.status == one.Status.PENDING):
                    if wanted := next((one for one in unapproved if fits(card.call, one)), None):
                        unapproved.remove(wanted)
                        played.approved.add(card.call_id)
                    cards.decide(card.pk, approve=bool(wanted), digest=card.digest, acting_user=user)
    played.progress = progress
    return played


def run_and_pick(use: Use, default_user: str) -> Any:
    user = User.objects.get(username=use.user or default_user)
    task = start_task(use.tool, command=ToolCommand(tool=use.tool, arguments=use.arguments), acting_user=user)
    for card in _settled(task, time.monotonic() + 120).cards:
        cards.decide(card.pk, approve=True, digest=card.digest, acting_user=user)
    calls = _settled(task, time.monotonic() + 120).calls
    if [call.status for call in calls] != [Call.Status.SUCCEEDED]:
        raise BadCase(
            f"{use.tool} failed for {user.username}: {calls[0].error.get('message') if calls else 'no answer'}"
        )
    return jmespath.search(use.pick, calls[0].envelope)


def _settled(task: Task, deadline: float) -> Progress:
    task.refresh_from_db()
    while task.is_working and time.monotonic() < deadline:
        time.sleep(0.05)
        task.refresh_from_db()
    return Progress.of(task)


@contextmanager
def _connections_down(names: list[str]) -> Iterator[None]:
    """Points the connections at a port of our own on which nothing listens."""
    connections = list(Connection.objects.filter(name__in=names))
    if len(connections) != len(names):
        raise BadCase(f"Not each of these is a connection: {', '.join(names)}.")
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        try:
            for one in connections:
                address = urlsplit(one.base_url)._replace(netloc=f"127.0.0.1:{closed_port.getsockname()[1]}").geturl()
                Connection.objects.filter(pk=one.pk).update(base_url=address)
            yield
        finally:
            Connection.objects.bulk_update(connections, ["base_url"])
