"""One task as the page shows it. A live page and a reloaded one get the same HTML from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from agents.automation.playbooks.from_task import steps_worth_keeping
from agents.automation.playbooks.tools import run_playbook
from agents.models import Step, Task
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import ask_employee, set_plan
from agents.streaming.answer import unfinished_text
from chat.inbox.items import state_in_words
from chat.rendering import markdown
from chat.rendering.calls import action_view
from chat.rendering.cards import card_view
from chat.rendering.partial_answer import PartialAnswer, answer_html
from chat.rendering.related_tools import RelatedTools
from chat.rendering.tool_forms import form_for
from insights.models import Feedback
from permissions.models import User
from permissions.rights import rights_of
from tools.approvals import drafts
from tools.catalogue.registry import offers_to
from tools.gateway.outbound import Provenance, given_urls
from tools.results import attachments

TURNS_AT_FIRST, TURNS_AT_ONCE = 5, 20
_NOT_SHOWN_AS_CALLS = (set_plan.name, ask_employee.name)


@dataclass(frozen=True)
class Turn:
    task: Task
    html: SafeString
    partial_answer: PartialAnswer
    version: int  # Grows with each event of the task or of a subtask.


def render_turns(tasks: Sequence[Task], user: User) -> list[Turn]:
    if not tasks:
        return []
    related = RelatedTools(cache(lambda: offers_to(rights_of(user))))
    ended = [task.pk for task in tasks if task.finished_at]
    feedback = {one.task_id: one for one in Feedback.objects.filter(task__in=ended)}
    return [_render(one, related, feedback.get(one.task.pk)) for one in Progress.of_all(tasks)]


def trusted_urls(progress: Progress) -> frozenset[str]:
    return markdown.urls_in(given_urls(Provenance(progress.task.own_words, progress.work)))


def _render(progress: Progress, related: RelatedTools, feedback: Feedback | None) -> Turn:
    task = progress.task
    offers = related.offers() if task.offers else {}
    links = tuple(reverse("source", args=[task.pk, source.number]) for source in progress.sources.values())
    allowed_links = markdown.AllowedLinks(links, trusted_urls(progress))
    is_whole = progress.steps and progress.steps[-1].is_final
    unfinished = "" if is_whole else unfinished_text(task, progress.steps)
    words, files = attachments.split(task.message)
    version = sum(one.task.last_event for one in progress.family)
    context = {
        "task": task,
        "words": words,
        "attachments": files,
        "thumbnails": attachments.small_pictures(files),
        "steps": [_step(step, progress, related, allowed_links) for step in progress.steps],
        "partial_answer": answer_html(unfinished, allowed_links),
        "sources": progress.citations or (progress.passages if is_whole else []),
        "is_uncited": not progress.citations,
        "forms": [form_for(offers[name], progress) for name in task.offers if name in offers],
        "plan": progress.plan,
        "receipt": progress.receipt,
        "version": version,
        "is_busy": task.is_working or task.waits_only_for_subtasks,
        "open_cards": sum(card.status == card.Status.PENDING and not card.approver_role_id for card in progress.cards),
        "milliseconds": _milliseconds(progress),
        "is_typed": task.origin == Task.Origin.PERSON and (not task.command or words.startswith("/")),
        "can_be_saved": task.can_become_a_playbook
        and steps_worth_keeping(progress)
        and run_playbook.name in related.offers(),
        "is_unfolded": bool(task.command or progress.cards or progress.open_question or task.notice)
        or any("files" in call.envelope for call in progress.calls),
        "feedback": feedback,
        "announcement": state_in_words(_waiting_member(progress)),
    }
    html = render_to_string("chat/turn/subtask.html" if task.parent_id else "chat/turn/turn.html", context)
    return Turn(task, html, PartialAnswer(unfinished, allowed_links), version)


def _waiting_member(progress: Progress) -> Task:
    """The task or subtask that waits for a person, or else the task itself."""
    for member in progress.family:
        if member.task.state == Task.State.WAITING and member.task.reason != Task.Reason.SUBTASKS:
            return member.task
    return progress.task


def _milliseconds(progress: Progress) -> float:
    """The time spent working on the task and its subtasks."""
    own = 1000 * sum(step.seconds for step in progress.steps) + sum(call.duration_ms for call in progress.calls)
    return own + sum(map(_milliseconds, progress.subtasks.values()))


def _step(
    step: Step, progress: Progress, related: RelatedTools, allowed_links: markdown.AllowedLinks
) -> dict[str, Any]:
    task, calls = progress.task, dict(enumerate(progress.calls_of(step)))
    parts: list[dict[str, Any]] = []
    for position, request in enumerate(step.requests):
        call = calls.get(position)
        if call and call.pk in progress.subtasks:
            parts.append({"subtask": _render(progress.subtasks[call.pk], related, None).html})
        elif (call or task.is_working) and (task.is_one_call or request.name not in _NOT_SHOWN_AS_CALLS):
            cards = list(call.confirmations.all()) if call else []
            card = (
                card_view(cards[-1], dict if task.origin == Task.Origin.COLLEAGUE else related.offers)
                if cards
                else None
            )
            has_result = not card or (call and call.effect != "write" and call.status == call.Status.SUCCEEDED)
            if call and (call.effect, call.status) == ("draft", call.Status.SUCCEEDED):
                call = drafts.as_last_edited(call)
            key = f"{task.pk}-{step.number}-{position}"
            action = action_view(key, request.name, request.arguments, call, related) if has_result else None
            parts.append({"call": call, "card": card, "action": action})
    text = answer_html(step.shown_text, allowed_links)
    return {"text": text, "parts": parts, "question": progress.question_of(step), "reply": step.reply}
