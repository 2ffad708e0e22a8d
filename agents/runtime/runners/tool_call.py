"""Calls one tool, and then says what came of it."""

from django.utils.translation import gettext as _

from agents.models import Step, Task
from agents.models.commands import RequestedCall, ToolCommand
from agents.runtime.errors import require_done
from agents.runtime.runners.base import Runner
from agents.runtime.runners.wording import escaped, outcome_in_words, quoted
from agents.streaming.answer import paragraphs
from common.translation.sentences import label
from permissions.rights import Rights, rights_of
from tools.catalogue.registry import all_tools, offer_to, offers_to
from tools.gateway.constraints import Constraints
from tools.models import Call
from tools.plugin import Tool
from tools.plugin.inputs import KIND


class ToolRunner(Runner[ToolCommand]):
    @classmethod
    def constraints(cls, task: Task, command: ToolCommand) -> Constraints:
        if task.origin == Task.Origin.MCP:
            plain = (name for name, tool in all_tools().items() if not (tool.starts_a_task or tool.steers))
            return Constraints(tools=frozenset(plain))
        return Constraints(is_dry=task.is_dry, asked_by=command.asked_by)

    def step_without_model(self) -> Step:
        if self.progress.steps:
            self._report(self.progress.calls[0])
            return Step()
        command = self.command
        is_slash_command = self.task.message.startswith("/")
        offer = offer_to(self.lease.user, command.tool) if is_slash_command or command.is_form else None
        required = offer.schema.get("required", ()) if offer and is_slash_command else ()
        missing = [name for name in required if name not in command.arguments]
        if not (missing or command.is_form):
            return Step(requests=[RequestedCall.of(command.tool, command.arguments)])
        self.offer_forms([offer.tool] if offer else [])
        if missing:
            self.answer.write(escaped(_("Still needed: %s.") % ", ".join(map(label, missing))))
        return Step()

    def _report(self, call: Call) -> None:
        if subtask := self.progress.subtasks.get(call.pk):
            require_done(subtask.task)
            return
        user = self.lease.user
        is_worth_changing = call.status == Call.Status.FAILED or call.envelope["status"] == "empty"
        if is_worth_changing and self.task.can_be_retried and (offer := offer_to(user, self.command.tool)):
            self.offer_forms([offer.tool] if offer.schema["properties"] else [])
        if call.effect == "draft" and not call.error:
            self.offer_forms(_tools_that_submit(call, rights_of(user)))
        self.answer.write(paragraphs([outcome_in_words(call), *map(quoted, self.progress.passages)]))


def _tools_that_submit(draft: Call, rights: Rights) -> list[Tool]:
    """The writes that take a draft from this tool's group."""
    tools = {name: offer.tool for name, offer in offers_to(rights).items()}
    group = tools[draft.tool].group if draft.tool in tools else None
    return [
        tool
        for tool in tools.values()
        if (tool.effect, tool.group) == ("write", group)
        and any(argument.get(KIND) == "result" for argument in tool.schema["properties"].values())
    ]
